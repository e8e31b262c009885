// The line to Python. One request is in flight at a time, and stale input is dropped.

/** @import {Input, Reply, Send} from "./types.js" */

/**
 * @typedef {object} Posting
 * @property {string} [topic] A later event on the same topic replaces this one, if it still waits.
 * @property {() => ArrayBuffer} [bytes] Called as the request leaves, so that a frame is fresh.
 */

export class Link {
  /** @type {(Posting & {event: Input | null, done: () => void})[]} */
  #waiting = [];
  #isBusy = false;
  /** The pixels of the view on show, by key. @type {Map<string, Uint8Array>} */
  pixels = new Map();

  /**
   * @param {Send} send
   * @param {{reply: (reply: Reply) => void, busy: (busy: boolean) => void,
   *   fail: (sentence: string) => void}} listener
   */
  constructor(send, listener) {
    this.send = send;
    this.listener = listener;
  }

  /**
   * Report an event, or with null just ask for the view. Resolves once it is drawn or dropped.
   * @param {Input | null} event
   * @param {Posting} [posting]
   * @returns {Promise<void>}
   */
  post(event, posting = {}) {
    // An event without a topic, such as a click, may depend on those before it, so they stay.
    const barrier = this.#waiting.findLastIndex(({ topic }) => !topic);
    const stale = this.#waiting.findLastIndex(({ topic }) => topic === posting.topic);
    if (stale > barrier) this.#waiting.splice(stale, 1)[0].done();
    return new Promise((done) => {
      this.#waiting.push({ ...posting, event, done });
      if (!this.#isBusy) void this.#work();
    });
  }

  /** @param {string} topic */
  isWaiting(topic) {
    return this.#waiting.some((each) => each.topic === topic);
  }

  async #work() {
    this.#isBusy = true;
    while (this.#waiting.length) {
      const batch = this.#waiting.splice(0);
      this.listener.busy(true);
      try {
        /** @type {ArrayBuffer[]} */
        const buffers = [];
        const events = batch.flatMap(({ event, bytes }) => {
          if (!event) return [];
          return bytes ? { ...event, buffer: buffers.push(bytes()) - 1 } : event;
        });
        const answer = await this.send({ events, have: [...this.pixels.keys()] }, buffers);
        this.#keepPixels(answer.message, answer.buffers, buffers);
        this.listener.reply(answer.message);
      } catch (error) {
        this.listener.fail(error instanceof Error ? error.message : String(error));
      }
      for (const { done } of batch) done();
    }
    this.#isBusy = false;
    this.listener.busy(false);
  }

  /**
   * @param {Reply} reply
   * @param {(ArrayBuffer | ArrayBufferView)[]} buffers
   * @param {ArrayBuffer[]} sent The buffers of the request.
   */
  #keepPixels(reply, buffers, sent) {
    if (!reply.panels) return;
    for (const [key, index] of Object.entries(reply.echoes)) {
      this.pixels.set(key, new Uint8Array(sent[index]));
    }
    buffers.forEach((data, index) => {
      const bytes = ArrayBuffer.isView(data)
        ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
        : new Uint8Array(data);
      this.pixels.set(reply.keys[index], bytes);
    });
    const marks = reply.panels.flatMap((panel) => panel.marks);
    const used = new Set(marks.map((mark) => mark.kind === "Raster" && mark.key));
    for (const key of this.pixels.keys()) if (!used.has(key)) this.pixels.delete(key);
  }
}
