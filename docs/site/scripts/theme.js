/** Runs before the page is painted, so that the chosen theme never flashes. */

import { recall, remember } from "./storage.js";

const html = document.documentElement;
const device = matchMedia("(prefers-color-scheme: dark)");

function applyTheme(theme = recall("theme") ?? (device.matches ? "dark" : "light")) {
  html.dataset.theme = theme;
  document.querySelector("#theme")?.setAttribute("aria-pressed", String(theme === "dark"));
}

html.classList.add("has-script");
applyTheme();
device.addEventListener("change", () => applyTheme());
addEventListener("DOMContentLoaded", () => {
  applyTheme();
  document.querySelector("#theme")?.addEventListener("click", () => {
    const other = html.dataset.theme === "dark" ? "light" : "dark";
    remember("theme", other);
    applyTheme(other);
  });
});
