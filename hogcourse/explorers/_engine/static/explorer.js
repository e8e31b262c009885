// The front end of every explorer. It draws the views that Python sends, and reports input.
// It knows nothing of HOG, nor of its host: `send` may lead to a kernel or to a worker.

/** @import {Reply, Send} from "./types.js" */
import { Controls } from "./controls.js";
import { make, makeButton, setText } from "./dom.js";
import { Link } from "./link.js";
import { Panels } from "./panels.js";
import { Sources } from "./sources.js";

const TALLEST = 548; // fits in JupyterLab on a screen 720 pixels high
const NARROW = 520;
const NARROW_PANELS = 470;
const FONT_SIZE = 13; // as in explorer.css

/**
 * Put an explorer into an element, as soon as its first view has come.
 *
 * The root gets a "hog-drawn" event after each view, and has `aria-busy` while it waits for one.
 * @param {HTMLElement} element
 * @param {Send} send
 * @param {{decodes?: boolean}} [options] With `decodes`, the browser decodes uploaded files.
 * @returns {{ready: Promise<void>, close: () => void}} `ready` rejects if no view comes.
 */
export function mount(element, send, { decodes = false } = {}) {
  const frame = new Frame(element, send, decodes);
  const ready = frame.link.post(null).then(() => {
    if (!frame.root.parentNode) throw new Error(frame.complaint);
  });
  return { ready, close: () => frame.close() };
}

class Frame {
  #title = make("div", { class: "hog-title" });
  #fullScreen = makeButton("Full screen", () => this.#toggleFullScreen());
  #note = make("div", { class: "hog-note", role: "status" });
  #status = make("span", { class: "hog-status" });
  #credit = make("span", { class: "hog-credit" });
  root = make("div", { class: "hog-explorer", role: "group", tabindex: "-1" });
  complaint = "";
  #keys = "";
  #closing = new AbortController();
  #timers = { waiting: 0, playing: 0 };
  /** @type {Reply | undefined} */
  #reply;
  /** @type {Sources | undefined} */
  #sources;
  /** @type {{colours: Record<string, string>, zoom: number, room: [number, number]} | undefined} */
  #measured;

  /**
   * @param {HTMLElement} host
   * @param {Send} send
   * @param {boolean} decodes
   */
  constructor(host, send, decodes) {
    this.host = host;
    this.decodes = decodes;
    this.link = new Link(send, {
      reply: (reply) => this.#show(reply),
      busy: (busy) => this.#showBusy(busy),
      fail: (sentence) => {
        this.#sources?.stopCamera();
        this.#complain(sentence);
      },
    });
    this.controls = new Controls(this.link);
    this.panels = new Panels(this.link, (keys) => setText(this.#status, (this.#keys = keys)));
    this.root.append(
      make("div", { class: "hog-head" }, this.#title, this.#fullScreen),
      this.controls.element,
      this.panels.element,
      this.#note,
      make("div", { class: "hog-foot" }, this.#status, this.#credit),
    );
    this.#fullScreen.hidden = !document.fullscreenEnabled;
    this.#watchThePage();
    this.#takeFiles();
  }

  close() {
    this.#closing.abort();
    this.#sources?.camera.stop();
    Object.values(this.#timers).forEach(clearTimeout);
    this.root.remove();
  }

  /** @param {Reply} reply */
  #show(reply) {
    if (this.#closing.signal.aborted) return;
    if (!this.#reply) this.#open(reply);
    this.#reply = reply;
    this.controls.show(reply);
    this.#sources?.show(reply);
    if (reply.panels) this.panels.describe(reply.panels);
    this.panels.element.classList.toggle("hog-stale", Boolean(reply.problem));
    this.#note.setAttribute("aria-live", reply.source === "camera" ? "off" : "polite");
    setText(this.#credit, reply.credit);
    this.#complain(reply.refusal || this.complaint);
    this.#paint();
    if (reply.playing && !this.#timers.playing) {
      const advance = () => {
        this.#timers.playing = 0;
        void this.link.post({ type: "advance" }, { topic: "advance" });
      };
      this.#timers.playing = setTimeout(advance, 1000 * reply.playing.pause);
    }
    this.root.dispatchEvent(new Event("hog-drawn", { bubbles: true }));
  }

  /** @param {Reply} reply */
  #open({ title, source, frameSize }) {
    this.#title.textContent = title;
    this.root.setAttribute("aria-label", title);
    if (source) {
      this.#sources = new Sources(this.link, frameSize, this.decodes, (s) => this.#complain(s));
      this.#title.after(this.#sources.element);
    }
    this.host.append(this.root);
  }

  /**
   * Show a sentence in place of the note, until the learner next does something.
   * @param {string} sentence
   */
  #complain(sentence) {
    this.complaint = sentence;
    const problem = sentence || this.#reply?.problem;
    this.#note.classList.toggle("hog-problem", Boolean(problem));
    setText(this.#note, problem || (this.#reply?.note ?? ""));
  }

  /** @param {boolean} busy */
  #showBusy(busy) {
    const since = performance.now();
    const tell = () => `Working… ${Math.round((performance.now() - since) / 1000)} s`;
    this.root.setAttribute("aria-busy", `${busy}`);
    clearInterval(this.#timers.waiting);
    setText(this.#status, this.#keys);
    if (busy) this.#timers.waiting = setInterval(() => setText(this.#status, tell()), 1000);
  }

  #paint() {
    if (!this.#reply) return;
    this.#measured ??= this.#measure(this.#reply);
    const { room, ...look } = this.#measured;
    if (room[0]) this.panels.show(look, room, this.#reply.source, this.#sources?.tiles ?? []);
  }

  /**
   * Find the theme from the colour of the page's text, and the room that the panels may take.
   * @param {Reply} reply
   */
  #measure({ colours }) {
    const { root } = this;
    const { color, fontSize } = getComputedStyle(root);
    const isDark = Number(color.match(/[\d.]+/g)?.[1]) > 128;
    root.dataset.theme = isDark ? "dark" : "light";
    const area = this.panels.element.getBoundingClientRect();
    const isFull = root.matches(":fullscreen");
    const rest = root.getBoundingClientRect().height - area.height;
    const used = [...root.children].reduce((sum, child) => sum + child.clientHeight, 0);
    const zoom = parseFloat(fontSize) / FONT_SIZE;
    const usual = area.width < NARROW ? NARROW_PANELS : TALLEST - rest;
    const most = isFull ? innerHeight - (used - area.height) - 56 * zoom : usual;
    const [ink, paper] = isDark ? ["#e6e8ec", "#15181e"] : ["#1f2430", "#ffffff"];
    /** @type {[number, number]} */
    const room = [Math.floor(area.width), Math.max(most, 180)];
    return {
      colours: { ...colours, ink, paper, ...(isDark && { blue: colours.sky }) },
      zoom,
      room,
    };
  }

  #watchThePage() {
    const { signal } = this.#closing;
    const afresh = () => {
      this.#measured = undefined;
      this.#paint();
    };
    let [width, noteHeight] = [0, 0];
    const resized = () => {
      const note = this.#note;
      if (width !== this.root.clientWidth) note.style.minHeight = "";
      else if (note.offsetHeight <= noteHeight) return;
      // A sentence that has once needed more room keeps it, so that the page cannot jitter.
      [width, noteHeight] = [this.root.clientWidth, note.offsetHeight];
      note.style.minHeight = width ? `${note.getBoundingClientRect().height}px` : "";
      afresh();
    };
    // Changing a size from inside the observer would set it off again.
    const resizing = new ResizeObserver(() => requestAnimationFrame(resized));
    resizing.observe(this.root);
    resizing.observe(this.#note);
    // A theme's style sheet may arrive a moment after the page announces it.
    const theming = new MutationObserver(() =>
      [0, 500].forEach((wait) => setTimeout(afresh, wait)),
    );
    for (const node of [document.documentElement, document.body]) {
      theming.observe(node, { attributes: true });
    }
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", afresh, { signal });
    const fullScreenChanged = () => {
      setText(
        this.#fullScreen,
        this.root.matches(":fullscreen") ? "Leave full screen" : "Full screen",
      );
      afresh();
    };
    this.root.addEventListener("fullscreenchange", fullScreenChanged);
    addEventListener("resize", afresh, { signal });
    // A camera that cannot be seen could be forgotten.
    const hiding = new IntersectionObserver((entries) => {
      if (!entries.at(-1)?.isIntersecting && !this.root.matches(":fullscreen"))
        this.#sources?.stopCamera();
    });
    hiding.observe(this.root);
    signal.addEventListener("abort", () =>
      [resizing, theming, hiding].forEach((o) => o.disconnect()),
    );
    for (const type of ["pointerdown", "keydown", "input", "drop"]) {
      this.root.addEventListener(type, () => (this.complaint = ""), { capture: true });
    }
  }

  #takeFiles() {
    const { root } = this;
    /** @type {(event: Event, data: DataTransfer | null) => boolean} */
    const takes = (event, data) => {
      if (!this.#sources || !data?.types.includes("Files")) return false;
      event.preventDefault();
      event.stopPropagation();
      this.#sources.open([...data.files]);
      return true;
    };
    root.addEventListener("dragover", (event) => {
      root.classList.toggle("hog-dropping", takes(event, event.dataTransfer));
    });
    root.addEventListener("dragleave", () => root.classList.remove("hog-dropping"));
    root.addEventListener("drop", (event) => {
      root.classList.remove("hog-dropping");
      takes(event, event.dataTransfer);
    });
    // A paste goes to the selection, which need not be where the focus is.
    const paste = (/** @type {ClipboardEvent} */ event) => {
      if (!root.matches(":focus-within") || !takes(event, event.clipboardData)) return;
      this.complaint = "";
    };
    addEventListener("paste", paste, { capture: true, signal: this.#closing.signal });
  }

  #toggleFullScreen() {
    const change = this.root.matches(":fullscreen")
      ? document.exitFullscreen()
      : this.root.requestFullscreen();
    change.catch(() => this.#complain("This page does not allow full screen."));
  }
}
