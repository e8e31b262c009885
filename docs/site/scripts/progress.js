/** Which exercises are passed, shown beside each link to a lesson. */

import { findAll, make } from "./dom.js";
import { recall, remember } from "./storage.js";

/** @param {string} key */
export function recordPass(key) {
  remember(`passed:${key}`, "yes");
  showProgress();
}

export function showProgress() {
  for (const link of findAll("a[data-exercises]")) {
    const keys = link.dataset.exercises?.split(" ") ?? [];
    const passed = keys.filter((key) => recall(`passed:${key}`)).length;
    link.querySelector(".progress")?.remove();
    if (!passed) continue;
    const label = `${passed} of ${keys.length} exercises passed`;
    const text = passed === keys.length ? "✓" : `${passed}/${keys.length}`;
    link.append(make("span", { class: "progress", role: "img", "aria-label": label }, text));
  }
}

/** On a lesson, note the visit. On the front page, offer the lesson that was last visited. */
export function offerToResume() {
  const resume = /** @type {HTMLAnchorElement | null} */ (document.querySelector(".resume"));
  if (!resume) {
    if (document.querySelector("[data-notebook]")) remember("lesson", location.pathname);
    return;
  }
  const links = /** @type {HTMLAnchorElement[]} */ (findAll(".parts a"));
  const last = links.slice(1).find((link) => link.pathname === recall("lesson"));
  if (!last) return;
  resume.href = last.href;
  resume.textContent = `Continue with ${last.firstChild?.textContent}`;
  resume.hidden = false;
}
