/** The search page. Pagefind made the index when the site was built. */

import { find, fromHtml, make, say } from "./dom.js";
import { root } from "./storage.js";

const MOST_RESULTS = 20;

/** @param {HTMLFormElement} form */
export async function startSearch(form) {
  const [input, list] = [find(form, "input"), find(document, ".results")];
  input.value ||= new URLSearchParams(location.search).get("q") ?? "";
  form.addEventListener("submit", (event) => event.preventDefault());
  const pagefind = await import(new URL("pagefind/pagefind.js", root).href);
  await pagefind.options({ baseUrl: root.pathname });

  async function search() {
    const query = input.value;
    list.ariaBusy = "true";
    history.replaceState(null, "", `?${new URLSearchParams({ q: query })}`);
    const { results } = await pagefind.search(query);
    const best = results.slice(0, MOST_RESULTS);
    const pages = await Promise.all(best.map((/** @type {any} */ result) => result.data()));
    if (query !== input.value) return;
    const count = ["No page matches.", "One page matches."][results.length];
    say(document, query.trim() ? (count ?? `${results.length} pages match.`) : "");
    list.replaceChildren(...pages.map(listItem));
    list.ariaBusy = "false";
  }

  input.addEventListener("input", search);
  await search();
}

/**
 * A link to the section of a page with the most matches, above its excerpt.
 * @param {{meta: {title: string}, sub_results: any[]}} page
 */
function listItem({ meta, sub_results: sections }) {
  const best = sections.reduce((a, b) => (b.locations.length > a.locations.length ? b : a));
  const title = best.title === meta.title ? meta.title : `${meta.title} › ${best.title}`;
  // Pagefind escapes the excerpt, and adds only <mark>.
  return make("li", {}, make("a", { href: best.url }, title), fromHtml(best.excerpt));
}
