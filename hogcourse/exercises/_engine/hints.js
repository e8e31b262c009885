// Each check replaces its output, so the page remembers which hints were open.
{
  const hints = /** @type {HTMLElement} */ (document.currentScript?.parentElement);
  const page = /** @type {Window & {openHints?: Map<string, boolean>}} */ (window);
  const open = (page.openHints ??= new Map());
  hints.querySelectorAll("details").forEach((fold, depth) => {
    const name = `${hints.dataset.exercise} ${depth}`;
    fold.open = open.get(name) ?? false;
    fold.addEventListener("toggle", () => open.set(name, fold.open));
  });
}
