// Small helpers for building the page. Text always goes in as text, never as HTML.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => void} press
 */
export function makeButton(label, press) {
  const button = make("button", { type: "button" }, label);
  button.addEventListener("click", press);
  return button;
}

/**
 * Change an element's text only if it differs, which spares the browser a layout.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {HTMLSelectElement} menu
 * @param {string[]} names
 */
export function setOptions(menu, names) {
  if (JSON.stringify([...menu.options].map((option) => option.value)) !== JSON.stringify(names)) {
    menu.replaceChildren(...names.map((name) => new Option(name, name)));
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
export function penOf(canvas, settings) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", settings));
}
