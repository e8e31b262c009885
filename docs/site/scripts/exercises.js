/** An exercise: its editor, its buttons and the verdict. */

import { find, fromHtml, make, say } from "./dom.js";
import { createEditor } from "./editor.js";
import { answers, runCell } from "./notebook.js";
import { recordPass } from "./progress.js";
import { Stopped } from "./python.js";
import { recall, remember } from "./storage.js";

/**
 * @param {HTMLElement} section
 * @param {import("./python.js").Python} python
 */
export function startExercise(section, python) {
  const { cell = "", key = "" } = section.dataset;
  const [run, stop, reset] = [".run", ".stop", ".reset"].map((name) => find(section, name));
  const stub = find(section, ".editor code").textContent;
  const text = recall(`answer:${key}`) ?? stub;
  answers.set(cell, text);
  if (recall(`passed:${key}`)) say(section, "✓ You have passed this exercise.");
  else if (text !== stub) say(section, "Your answer was kept. Run it to check it.");
  // The verdict on the page is for the empty stub.
  section.classList.toggle("answered", text !== stub);

  /** @param {string} typed */
  function onChange(typed) {
    answers.set(cell, typed);
    if (!remember(`answer:${key}`, typed === stub ? null : typed)) {
      say(section, "This browser cannot save your answer. Download the notebook to keep it.", true);
    }
  }

  async function onRun() {
    if (!stop.hidden) return;
    stop.hidden = false;
    try {
      await python.start(section);
      say(section, "Running your code…");
      const result = await runCell(python, cell);
      show(section, result);
      say(section, "");
      if (result.status === "right") recordPass(key);
    } catch (error) {
      if (error instanceof Stopped) say(section, "Stopped. Your code is as you left it.");
      else say(section, `Python could not run (${error}). Your code is safe; try again.`, true);
    } finally {
      if (document.activeElement === stop) run.focus();
      stop.hidden = true;
    }
  }

  const label = `Your code for ${key.split(":").at(-1)}`;
  const setText = createEditor(find(section, ".editor"), { text, label, onChange, onRun });
  // Python loads while the reader types. If that fails, a run tries again and reports it.
  section.addEventListener("focusin", () => python.start().catch(() => {}), { once: true });
  run.addEventListener("click", onRun);
  stop.addEventListener("click", () => python.stop());
  reset.addEventListener("click", () => {
    if (answers.get(cell) !== stub && confirm("Replace your answer with the empty exercise?")) {
      setText(stub);
    }
  });
  run.disabled = reset.disabled = false;
}

/**
 * Show a run's outputs. The hints stay through an error, and those that were open stay open.
 * @param {HTMLElement} section
 * @param {{printed: string, error?: string, html?: string, text?: string}} result
 */
function show(section, { printed, error, html, text }) {
  const outputs = find(section, ".outputs");
  const wasOpen = [...outputs.querySelectorAll("details")].map((fold) => fold.open);
  const report = html ? fromHtml(html) : outputs.querySelector(":scope > div");
  const block = (/** @type {string | undefined} */ words, className = "") =>
    words ? [make("pre", { class: className, tabindex: "0" }, words)] : [];
  outputs.replaceChildren(...block(printed), ...block(error, "error"), ...block(text));
  if (report) outputs.append(report);
  [...outputs.querySelectorAll("details")].forEach((fold, index) => (fold.open = wasOpen[index]));
  section.classList.toggle("answered", !html);
}
