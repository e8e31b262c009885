/** The page's handle on a Python worker. */

import { find, make, say } from "./dom.js";
import { root } from "./storage.js";

/** @typedef {import("./boot.js").Reply} Reply */

export class Stopped extends Error {}

/** Starts its worker on first use, and a new one after `stop`. It fires "stop" when it stops. */
export class Python extends EventTarget {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Set<(error: Error) => void>} */
  #waiting = new Set();
  #downloaded = 0;
  #isReady = false;

  /**
   * Resolves once Python has loaded. Until then, a section's status line shows how far it is.
   * @param {HTMLElement} [section]
   */
  async start(section) {
    if (this.#isReady) return;
    const bar = make("progress", { "aria-label": "Python's download" });
    const update = () => {
      // A bar without a value keeps moving, which suits the last second or two of unpacking.
      if (this.#downloaded < 1) bar.setAttribute("value", `${this.#downloaded}`);
      else bar.removeAttribute("value");
    };
    if (section) {
      say(section, "Starting Python. Your first visit downloads about 19 MB. ");
      find(section, ".status").append(bar);
    }
    update();
    this.addEventListener("progress", update);
    await this.ask(null).finally(() => this.removeEventListener("progress", update));
    this.#isReady = true;
  }

  /**
   * @param {object | null} message
   * @param {ArrayBuffer[]} buffers
   * @returns {Promise<Reply>}
   */
  ask(message, buffers = []) {
    return new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      this.#waiting.add(reject);
      port1.onmessage = ({ data }) => {
        port1.close();
        // After a failure outside Python's own error handling, its state cannot be trusted.
        if (data.failure) this.stop(new Error(data.failure));
        this.#waiting.delete(reject);
        resolve(data);
      };
      this.#worker ??= this.#newWorker();
      this.#worker.postMessage({ message, buffers }, [port2]);
    });
  }

  /** End whatever is running. Every request that is still waiting fails with `reason`. */
  stop(reason = new Stopped()) {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#isReady = false;
    this.#downloaded = 0;
    for (const reject of this.#waiting) reject(reason);
    this.#waiting.clear();
    this.dispatchEvent(new CustomEvent("stop", { detail: reason }));
  }

  #newWorker() {
    // The query is the site's version, which keeps an old worker out of a new page.
    const { version } = document.documentElement.dataset;
    const worker = new Worker(new URL(`assets/worker.js?${version}`, root), { type: "module" });
    worker.onmessage = ({ data }) => {
      this.#downloaded = data;
      this.dispatchEvent(new Event("progress"));
    };
    worker.onerror = () => this.stop(new Error("its worker did not start"));
    return worker;
  }
}
