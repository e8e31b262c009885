// The host in a notebook: anywidget's messages as a `send` function.

/** @import {Send} from "./types.js" */
import { make } from "./dom.js";
import { mount } from "./explorer.js";

/**
 * @typedef {object} Model The part of anywidget's model that is used here.
 * @property {(name: string) => string} get
 * @property {(content: object, callbacks: undefined, buffers: ArrayBuffer[]) => void} send
 * @property {(event: string, listener: (...values: never[]) => void) => void} on
 * @property {(event: string, listener: (...values: never[]) => void) => void} off
 */

/** @param {{model: Model, el: HTMLElement}} widget */
function render({ model, el }) {
  // Every view of a widget hears every reply, and must pick out its own.
  const id = Math.random();
  /** @type {(answer: Awaited<ReturnType<Send>>) => void} */
  let answered = () => {};
  /** @type {(content: {id: number, reply: string}, buffers: DataView[]) => void} */
  const hear = (content, buffers) => {
    if (content.id === id) answered({ message: JSON.parse(content.reply), buffers });
  };
  model.on("msg:custom", hear);
  /** @type {Send} */
  const send = (request, buffers) =>
    new Promise((resolve, reject) => {
      answered = resolve;
      try {
        model.send({ id, request }, undefined, buffers);
      } catch {
        reject(new Error("The kernel has stopped. Run this cell again to use the controls."));
      }
    });
  const explorer = mount(el, send);

  const still = `.${model.get("still")}`;
  const hider = make("style", {}, `${still}, .jp-OutputArea-child:has(${still}) { display: none }`);
  explorer.ready.then(() => el.append(hider), close);

  // JupyterLab takes keys such as Down, R and X for itself, unless the focused element forbids it.
  /** @param {KeyboardEvent} event */
  const shield = ({ target, key, ctrlKey, metaKey, shiftKey }) => {
    if (!(target instanceof Element) || !el.contains(target)) return;
    const isCommand = ctrlKey || metaKey;
    const isTheNotebooks = key === "Enter" ? isCommand || shiftKey : key === "s" && isCommand;
    target.toggleAttribute("data-lm-suppress-shortcuts", !isTheNotebooks);
  };
  addEventListener("keydown", shield, { capture: true });

  // When the kernel has gone, the still comes back.
  function close() {
    explorer.close();
    hider.remove();
    removeEventListener("keydown", shield, { capture: true });
    model.off("msg:custom", hear);
  }
  model.on("comm_live_update", close);
  return close;
}

export default { render };
