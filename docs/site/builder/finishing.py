"""Finishing the pages: anchors, links, formulas, and the frame round each."""

import posixpath
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup
from markupsafe import Markup

from . import ROOT
from .markup import slug, templates
from .pages import Page, file_page, page_path
from .tools import ask_script


def write_pages(
    contents: Mapping[str, list[Page]], others: list[Page], version: str, out: Path
) -> list[str]:
    """Write the pages and the files that they link to. Return the links that lead nowhere."""
    pages = {page.path: page for group in [*contents.values(), others] for page in group}
    sections = {path: _anchor_headings(page.body) for path, page in pages.items()}
    broken = [link for page in list(pages.values()) for link in _resolve_links(page, pages, out)]
    _typeset(list(pages.values()))
    for path, page in pages.items():
        for entry in page.body.select("td > a"):
            entry["data-pagefind-ignore"] = ""  # a table of links is a menu
        for wide in page.body.select("table, [data-tex=block]"):
            holder = "div" if wide.name == "table" else "span"
            wide.wrap(page.body.new_tag(holder, attrs={"class": "wide", "tabindex": "0"}))
        html = templates.get_template("base.html").render(
            vars(page),
            body=Markup(page.body.decode()),
            root="../" * path.count("/"),
            sections=sections.get(path),
            contents=contents,
            version=version,
        )
        (out / path).parent.mkdir(parents=True, exist_ok=True)
        (out / path).write_text(html, "utf-8")
    return broken


def _anchor_headings(body: BeautifulSoup) -> dict[str, str]:
    """Give each heading an anchor of its own, and return the main ones with their texts."""
    taken = {"content", "contents", "theme"}  # the frame's own
    for heading in body.select("h1, h2, h3, h4"):
        anchor = name = slug(heading.get_text())
        repeats = 0
        while anchor in taken:
            repeats += 1
            anchor = f"{name}-{repeats}"
        heading["id"] = anchor
        taken.add(anchor)
    return {str(heading["id"]): heading.get_text() for heading in body.select("h2")}


def _resolve_links(page: Page, pages: dict[str, Page], out: Path) -> Iterator[str]:
    """Turn links into the repository into links into the site, and yield any that fail."""
    folder = posixpath.dirname(page.path)
    for tag in page.body.select("a[href]:not([download]), img[src]"):
        attribute = "href" if tag.name == "a" else "src"
        link = urlsplit(str(tag[attribute]))
        if link.scheme or link.netloc:
            continue
        target = posixpath.normpath(posixpath.join("/", folder, unquote(link.path))).lstrip("/")
        target = _publish(target, pages, out) if link.path else page.path
        # JupyterLab keeps the capitals and the punctuation in an anchor, and GitHub does not.
        anchor = slug(unquote(link.fragment))
        if not target or (anchor and not pages[target].body.find(id=anchor)):
            yield f"{page.path}: {tag[attribute]}"
        if target:
            tag[attribute] = posixpath.relpath(f"/{target}", f"/{folder}") + (
                anchor and f"#{anchor}"
            )
        else:
            tag.unwrap()


def _publish(source: str, pages: dict[str, Page], out: Path) -> str:
    """A file's path in the site, after adding it if need be; empty if there is no such file."""
    if source in pages or source.startswith("pictures/"):
        return source
    if page_path(source) in pages:
        return page_path(source)
    if not (ROOT / source).is_file() or source.endswith(".ipynb"):
        return ""  # a notebook that is no lesson is an assignment, with its solutions
    if source.startswith("docs/images/"):
        (out / source).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / source, out / source)
        return source
    pages[page_path(source)] = file_page(source)
    return page_path(source)


def _typeset(pages: list[Page]) -> None:
    """Set the formulas now, so that they need no JavaScript and no TeX reaches the search."""
    spans = [span for page in pages for span in page.body.select("[data-tex]")]
    formulas = [(span.get_text(), span["data-tex"] == "block") for span in spans]
    for span, html in zip(spans, ask_script("typeset.js", formulas), strict=True):
        span.clear()
        span.append(BeautifulSoup(html, "html.parser"))
