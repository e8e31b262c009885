/**
 * For the build: answer a list of requests with the site's own Python, as its worker would.
 * Reads {site, runtime, requests} as JSON on standard input, and prints the replies.
 */

import process from "node:process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { loadPyodide } from "pyodide";

import { boot } from "../scripts/boot.js";

const { site, runtime, requests } = /** @type {any} */ (await json(process.stdin));
const read = (/** @type {string} */ path) => new Uint8Array(readFileSync(join(site, path)));
const loading = loadPyodide({ stdout: console.error });
const answer = await boot(loading, runtime, async (path) => read(path), read);
console.log(JSON.stringify(requests.map((/** @type {object} */ each) => answer(each).message)));
