/** Python, on a thread of its own, so that the page stays alive and can end it. */

import { boot } from "./boot.js";

/* global RUNTIME */
/** @type {import("./boot.js").Runtime} */
// @ts-expect-error The bundler fills this in.
const runtime = RUNTIME;
const address = (/** @type {string} */ path) => new URL(`../${path}`, import.meta.url).href;

// Pyodide reports no progress, so the worker counts the bytes in a copy of every reply.
let received = 0;
const plainFetch = fetch;
/** @type {typeof fetch} */
const countingFetch = async (...request) => {
  const response = await plainFetch(...request);
  const count = new WritableStream({
    write: (chunk) => postMessage((received += chunk.length) / runtime.bytes),
  });
  // Whoever reads the original reports a failure.
  response
    .clone()
    .body?.pipeTo(count)
    .catch(() => {});
  return response;
};
globalThis.fetch = countingFetch;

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

const loading = import(address(`${runtime.pyodide}/pyodide.mjs`)).then(({ loadPyodide }) =>
  loadPyodide({ indexURL: address(`${runtime.pyodide}/`) }),
);
const ready = boot(loading, runtime, read, readNow);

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
