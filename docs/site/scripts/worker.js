/** Python, on a thread of its own, so that the page stays alive and can end it. */

import { boot } from "./boot.js";
import { Downloads } from "./downloads.js";

/* global RUNTIME */
/** @type {import("./boot.js").Runtime} */
// @ts-expect-error The bundler fills this in.
const runtime = RUNTIME;
const address = (/** @type {string} */ path) => new URL(`../${path}`, import.meta.url).href;

// Pyodide makes its own requests, so this is the one place to keep them and to count them.
const downloads = new Downloads(address(""), (bytes) => postMessage(bytes / runtime.bytes));
globalThis.fetch = (/** @type {unknown} */ request) => downloads.fetch(String(request));

/** @param {string} path */
async function read(path) {
  const response = await fetch(address(path));
  if (!response.ok) throw new Error(`${path} gave status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** @param {string} path */
function readNow(path) {
  const request = new XMLHttpRequest();
  request.open("GET", address(path), false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${path} gave status ${request.status}`);
  return new Uint8Array(request.response);
}

// If its WebAssembly file is missing or damaged, Pyodide only logs a warning and waits for ever.
/** @type {Promise<never>} */
const broken = new Promise((_, reject) => {
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (source, imports) => {
    const instance = instantiateStreaming(source, imports);
    instance.catch(reject);
    return instance;
  };
});
const loading = import(address(`${runtime.pyodide}/pyodide.mjs`)).then(({ loadPyodide }) =>
  loadPyodide({ indexURL: address(`${runtime.pyodide}/`) }),
);
const ready = boot(Promise.race([loading, broken]), runtime, read, readNow);
ready.then(
  () => downloads.forgetUnused(),
  () => downloads.forgetAll(), // one of the files may be the cause
);

onmessage = async ({ data: { message, buffers }, ports: [port] }) => {
  try {
    const answer = await ready;
    const reply = message ? answer(message, buffers) : { buffers: [] };
    port.postMessage(
      reply,
      reply.buffers.map((bytes) => bytes.buffer),
    );
  } catch (error) {
    port.postMessage({ failure: String(error).trim().split("\n").at(-1) });
  }
};
