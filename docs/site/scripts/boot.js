/** Starting Python. The page's worker does this, and so does the build, under Node. */

/**
 * @typedef {object} Runtime The files that `builder/runtime.py` wrote, relative to the site.
 * @property {string} pyodide
 * @property {string[]} archives
 * @property {number} bytes How much the worker fetches before Python can start.
 * @property {Record<string, string>} samples
 *
 * @typedef {{message: any, buffers: Uint8Array<ArrayBuffer>[]}} Reply
 */

/**
 * @param {Promise<import("pyodide").PyodideAPI>} loading
 * @param {Runtime} runtime
 * @param {(path: string) => Promise<Uint8Array>} read
 * @param {(path: string) => Uint8Array} readNow For the samples, because Python cannot wait.
 * @returns {Promise<(message: object, buffers?: ArrayBuffer[]) => Reply>}
 */
export async function boot(loading, runtime, read, readNow) {
  const [pyodide, archives] = await Promise.all([loading, Promise.all(runtime.archives.map(read))]);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
  pyodide.setStdin({ error: true });

  const session = pyodide.pyimport("in_browser.session");
  const readSample = (/** @type {string} */ name) => pyodide.toPy(readNow(runtime.samples[name]));
  session.serve_samples(pyodide.toPy(Object.keys(runtime.samples)), readSample);
  const answer = session.answer;

  return (message, buffers = []) => {
    const sent = pyodide.toPy(buffers);
    const result = answer(JSON.stringify(message), sent);
    const [reply, pixels] = result.toJs();
    // Python's objects stay in memory until their JavaScript handles are destroyed.
    sent.destroy();
    result.destroy();
    return { message: JSON.parse(reply), buffers: pixels };
  };
}
