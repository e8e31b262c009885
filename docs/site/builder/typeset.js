/** For the build: reads a JSON list of [TeX, whether it is a block], and prints their HTML. */

import process from "node:process";
import { json } from "node:stream/consumers";
import katex from "katex";

const formulas = /** @type {[string, boolean][]} */ (await json(process.stdin));
const typeset = formulas.map(([tex, displayMode]) =>
  katex.renderToString(tex, { displayMode, strict: false }),
);
console.log(JSON.stringify(typeset));
