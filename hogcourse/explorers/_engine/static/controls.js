// Sliders, menus, tick boxes and buttons, all made of the browser's own elements.

/** @import {Control, Reply} from "./types.js" */
/** @import {Link} from "./link.js" */
import { make, makeButton, setOptions, setText } from "./dom.js";

/** @typedef {{element: HTMLElement, show: (control: Control, playing: boolean) => void}} Widget */

export class Controls {
  element = make("div", { class: "hog-controls" });
  #buttons = make("div", { class: "hog-buttons" });
  /** @type {Map<string, Widget>} */
  #widgets = new Map();

  /** @param {Link} link */
  constructor(link) {
    this.link = link;
  }

  /** @param {Reply} reply */
  show({ controls, playing }) {
    for (const control of controls) {
      let widget = this.#widgets.get(control.name);
      if (!widget) this.#widgets.set(control.name, (widget = this.#add(control)));
      // The reply is older than input that still waits, and would pull the control back.
      if (!this.link.isWaiting(`set ${control.name}`)) {
        widget.show(control, playing?.name === control.name);
      }
    }
  }

  /**
   * @param {Control} control
   * @returns {Widget}
   */
  #add({ kind, name, label }) {
    const { link } = this;
    /** @param {number | boolean} value */
    const set = (value) => void link.post({ type: "set", name, value }, { topic: `set ${name}` });
    if (kind === "button") {
      const element = makeButton(label, () => void link.post({ type: "press", name }));
      this.#buttons.append(element);
      this.element.append(this.#buttons);
      return { element, show: (now, playing) => setText(element, playing ? "Stop" : now.label) };
    }
    const widget =
      kind === "switch"
        ? tickBox(label, set)
        : kind === "choice"
          ? menuOf(label, set)
          : sliderOf(label, set, (text) => void link.post({ type: "typed", name, text }));
    this.element.append(widget.element);
    return widget;
  }
}

/**
 * @param {string} label
 * @param {(value: boolean) => void} set
 * @returns {Widget}
 */
function tickBox(label, set) {
  const box = make("input", { type: "checkbox" });
  box.addEventListener("change", () => set(box.checked));
  return {
    element: make("label", { class: "hog-switch" }, box, label),
    show: ({ value }) => (box.checked = Boolean(value)),
  };
}

/**
 * @param {string} label
 * @param {(index: number) => void} set
 * @returns {Widget}
 */
function menuOf(label, set) {
  const menu = make("select", { "aria-label": label });
  menu.addEventListener("change", () => set(menu.selectedIndex));
  return {
    element: make("label", { class: "hog-control" }, make("span", {}, label), menu),
    show({ options, value }) {
      setOptions(menu, options);
      if (menu.selectedIndex !== value) menu.selectedIndex = value;
    },
  };
}

/**
 * @param {string} label
 * @param {(value: number) => void} set
 * @param {(text: string) => void} type
 * @returns {Widget}
 */
function sliderOf(label, set, type) {
  const track = make("input", { type: "range", "aria-label": label });
  const box = make("input", { type: "text", "aria-label": `${label}, typed`, spellcheck: "false" });
  let isTyping = false;
  track.addEventListener("input", () => set(track.valueAsNumber));
  box.addEventListener("focus", () => box.select());
  box.addEventListener("input", () => (isTyping = true));
  const finish = () => {
    if (isTyping) type(box.value);
    isTyping = false;
  };
  box.addEventListener("blur", finish);
  box.addEventListener("keydown", ({ key }) => key === "Enter" && finish());
  return {
    element: make("div", { class: "hog-control" }, make("span", {}, label), track, box),
    show({ options, low, high, step, value }) {
      const limits = options.length ? [0, options.length - 1, 1] : [low, high, step];
      [track.min, track.max, track.step] = limits.map(String);
      track.valueAsNumber = value;
      const text = options[value] ?? String(value).replace("-", "−");
      track.setAttribute("aria-valuetext", text);
      const longest = Math.max(4, ...options.map((name) => name.length));
      box.style.width = `${Math.min(longest, 13) + 1.5}ch`;
      if (!isTyping) box.value = text;
    },
  };
}
