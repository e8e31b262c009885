/** The site's host for explorers: it joins the course's front end to a Python worker. */

import { mount } from "../../../hogcourse/explorers/_engine/static/explorer.js";
import { find, fromHtml, make, makeButton, say } from "./dom.js";
import { runCell } from "./notebook.js";
import { Stopped } from "./python.js";

/**
 * @param {HTMLElement} section
 * @param {import("./python.js").Python} python
 */
export function startExplorer(section, python) {
  const { cell = "" } = section.dataset;
  const [host, still, run, stop] = [".host", ".outputs", ".run", ".stop"].map((name) =>
    find(section, name),
  );
  /** @type {(() => void) | undefined} */
  let unmount;

  /** @type {Parameters<typeof mount>[1]} */
  const send = (message, buffers) => python.ask({ explorer: cell, message }, buffers);

  function showStill() {
    unmount?.();
    unmount = undefined;
    host.replaceChildren();
    still.hidden = false;
    if (stop) stop.hidden = true;
  }

  /** @param {unknown} error */
  function fail(error) {
    showStill();
    if (error instanceof Stopped) return say(section, "Stopped.");
    say(section, `The controls could not load (${error}), so this is a still picture. `, true);
    find(section, ".status").append(makeButton("Try again", start));
  }

  async function start() {
    showStill();
    if (stop) stop.hidden = false;
    if (run) run.disabled = true;
    try {
      await python.start(section);
      say(section, "Preparing the controls…");
      const result = await runCell(python, cell);
      if (!result.is_explorer) {
        if (!run) throw new Error(result.error);
        showStill();
        host.append(
          fromHtml(result.html ?? ""),
          make("pre", { class: "error" }, result.error ?? ""),
        );
        return say(section, result.printed + (result.text ?? ""));
      }
      const { ready, close } = mount(host, send, { decodes: true });
      unmount = close;
      await ready;
      still.hidden = true;
      say(section, "");
    } catch (error) {
      fail(error);
    } finally {
      if (run) run.disabled = false;
    }
  }

  python.addEventListener("stop", (event) => {
    if (unmount) fail(/** @type {CustomEvent} */ (event).detail);
  });
  // An explorer that runs the reader's code waits to be asked, because that code may never end.
  run?.addEventListener("click", start);
  stop?.addEventListener("click", () => python.stop());
  return run ? undefined : start();
}
