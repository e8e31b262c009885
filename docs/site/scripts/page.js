/** Brings a page to life. Its text and its stills are there without this. */

import { find, findAll, say } from "./dom.js";
import { downloadWithAnswers } from "./notebook.js";
import { offerToResume, showProgress } from "./progress.js";
import { Python } from "./python.js";
import { startSearch } from "./search.js";

const contents = find(document, "#contents");
contents.addEventListener("click", (/** @type {any} */ event) => {
  if (event.target.closest("a")) contents.togglePopover(false);
});
const here = contents.querySelector("[aria-current]");
contents.scrollTop = here ? here.offsetTop - contents.clientHeight / 3 : 0;
showProgress();
offerToResume();

const form = find(document, "form[role=search]");
if (form) startSearch(form).catch(() => say(document, "The search could not load.", true));
const download = find(document, "footer a[download]");
if (download) downloadWithAnswers(download);

// The reader's code has a worker of its own, so that stopping it leaves the explorers running.
const [ourCode, readersCode] = [new Python(), new Python()];

/**
 * Load the module that a kind of section needs, if the page has any such section.
 * @param {string} selector
 * @param {() => Promise<(section: HTMLElement) => unknown>} load
 */
async function enliven(selector, load) {
  const sections = findAll(selector);
  if (!sections.length) return;
  try {
    sections.forEach(await load());
  } catch {
    for (const section of sections) say(section, "This could not load. Reload the page.", true);
  }
}

enliven(".explorer", async () => {
  const { startExplorer } = await import("./explorers.js");
  return (section) =>
    startExplorer(section, "usesAnswers" in section.dataset ? readersCode : ourCode);
});
enliven(".exercise", async () => {
  const { startExercise } = await import("./exercises.js");
  return (section) => startExercise(section, readersCode);
});
