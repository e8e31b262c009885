/** Small helpers for finding and filling the page's elements. */

export { make, makeButton } from "../../../hogcourse/explorers/_engine/static/dom.js";

/**
 * An element that the templates always write.
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {any}
 */
export const find = (parent, selector) => parent.querySelector(selector);

/**
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
export const findAll = (selector) => /** @type {any} */ ([...document.querySelectorAll(selector)]);

/**
 * An element made from HTML that the site's own tools wrote.
 * @param {string} innerHTML
 */
export const fromHtml = (innerHTML) => Object.assign(document.createElement("div"), { innerHTML });

/**
 * Write in a section's status line.
 * @param {ParentNode} section
 * @param {string} text
 */
export function say(section, text, failed = false) {
  const status = find(section, ".status");
  status.textContent = text;
  status.classList.toggle("failed", failed);
}
