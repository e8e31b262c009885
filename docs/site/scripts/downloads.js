/**
 * Fetching Python's files once. The browser's own cache is not enough, because in a private
 * window it refuses a file as large as Pyodide's. A file's name changes with its contents.
 */

const plainFetch = fetch.bind(globalThis);

export class Downloads {
  #received = 0;
  /** @type {Set<string>} */
  #used = new Set();

  /**
   * @param {string} site The site's address, since sites under one host share their storage.
   * @param {(bytes: number) => void} report Is told how much has arrived so far.
   */
  constructor(site, report) {
    // There is no such storage over plain http, or if the reader has switched it off.
    this.cache = (async () => caches.open(`hogcourse:${site}`))().catch(() => undefined);
    this.report = report;
  }

  /** @param {string} address */
  async fetch(address) {
    this.#used.add(address);
    const cache = await this.cache;
    const kept = await cache?.match(address).catch(() => undefined);
    const response = kept ?? (await plainFetch(address));
    const count = new WritableStream({
      write: (chunk) => this.report((this.#received += chunk.length)),
    });
    // Neither copy matters if it fails. Whoever reads the original reports a broken download.
    void Promise.allSettled([
      response.clone().body?.pipeTo(count),
      !kept && response.ok && cache?.put(address, response.clone()),
    ]);
    return response;
  }

  /** Drop the files of the site's earlier editions. */
  async forgetUnused() {
    const cache = await this.cache;
    for (const request of (await cache?.keys()) ?? []) {
      if (!this.#used.has(request.url)) await cache?.delete(request);
    }
  }

  forgetAll() {
    this.#used.clear();
    return this.forgetUnused();
  }
}
