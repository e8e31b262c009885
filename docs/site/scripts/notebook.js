/** The page's notebook, with the reader's answers in place of the exercises' stubs. */

import { find, say } from "./dom.js";

/** The reader's text for each exercise, by its cell's id. @type {Map<string, string>} */
export const answers = new Map();

/** @type {Promise<any> | undefined} */
let loading;

async function load() {
  const response = await fetch(find(document, "[data-notebook]").dataset.notebook, {
    cache: "no-cache",
  });
  if (!response.ok) throw new Error(`the notebook gave status ${response.status}`);
  return response.json();
}

async function answeredNotebook() {
  loading ??= load().catch((error) => {
    loading = undefined;
    throw error;
  });
  const notebook = await loading;
  const cells = notebook.cells.map((/** @type {any} */ cell) => ({
    ...cell,
    source: answers.get(cell.id) ?? [cell.source].flat().join(""),
  }));
  return { ...notebook, cells };
}

/**
 * Run one cell, and return what `run_cell` in `in_browser/session.py` gives.
 * @param {import("./python.js").Python} python
 * @param {string} cellId
 */
export async function runCell(python, cellId) {
  /** @type {any[]} */
  const all = (await answeredNotebook()).cells;
  const cells = all
    .slice(0, all.findIndex((cell) => cell.id === cellId) + 1)
    .filter((cell) => cell.cell_type === "code")
    .map(({ id, source, metadata }) => ({
      id,
      source,
      is_answer: metadata.tags?.includes("exercise") ?? false,
    }));
  return (await python.ask({ cells })).message;
}

/**
 * Make the link that downloads the plain notebook give the answered one.
 * @param {HTMLAnchorElement} link
 */
export function downloadWithAnswers(link) {
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    const notebook = await answeredNotebook().catch(() => null);
    const trouble = notebook
      ? ""
      : "The notebook could not load. Your answers are safe; try again.";
    say(find(document, "footer"), trouble, true);
    if (!notebook) return;
    const text = JSON.stringify(notebook, null, 1);
    const copy = document.createElement("a");
    copy.href = URL.createObjectURL(new Blob([text], { type: "application/x-ipynb+json" }));
    copy.download = link.pathname.split("/").at(-1) ?? "";
    copy.click();
  });
}
