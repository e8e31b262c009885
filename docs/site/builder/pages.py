"""The site's pages, before their links and formulas are finished."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

import nbformat
from bs4 import BeautifulSoup
from nbformat import NotebookNode

from hogcourse._support.storage import data_folder
from hogcourse.datasets.samples import CREDITS

from . import ROOT
from .lessons import page_cells
from .live import Trial
from .markup import code, markdown, templates
from .outputs import BLOOD_CELLS
from .reference import reference_pages
from .runtime import SAMPLES

_HIGHLIGHTS = {
    "explore_cells": ("Watch the pixels vote", "Pick a cell, and see its edges become a star."),
    "explore_two_stages": ("Find faces in your photo", "Follow a real detector, stage by stage."),
    "explore_inversion": ("See what HOG sees", "Turn its numbers back into a picture."),
}


@dataclass
class Page:
    """A page's place in the site and its contents.

    The site mirrors the repository, so a link is written as it would be there, or from ``/``.
    """

    path: str
    body: BeautifulSoup
    title: str = ""
    """By default, its first heading."""
    exercises: list[str] = field(default_factory=list)
    """The keys under which a browser keeps its answers."""
    searchable: bool = True

    def __post_init__(self) -> None:
        self.title = self.title or self.body.select("h1")[0].get_text()


def page_path(source: str) -> str:
    """Where a file of the repository is shown.

    Examples
    --------
    >>> page_path("docs/faces.md"), page_path("README.md"), page_path("hogcourse/images.py")
    ('docs/faces.html', 'install.html', 'hogcourse/images.py.html')
    """
    if source == "README.md":
        return "install.html"
    return source.removesuffix(".md").removesuffix(".ipynb") + ".html"


def lesson_page(name: str, notebook: NotebookNode, trials: dict[str, Trial], out: Path) -> Page:
    """A lesson's page. Its notebook, without outputs, is written beside it."""
    cells = page_cells(notebook, trials, out)
    source = ROOT / "notebooks" / f"{name}.ipynb"
    plain = nbformat.read(source, as_version=4)
    plain.cells = [
        NotebookNode(cell | {"outputs": [], "execution_count": None}) if "outputs" in cell else cell
        for cell in notebook.cells
    ]
    (out / "notebooks").mkdir(exist_ok=True)
    nbformat.write(plain, out / "notebooks" / source.name)
    opened = notebook.metadata.get("opened", [])
    shows_blood = BLOOD_CELLS in opened
    body = _render(
        "lesson.html",
        name=name,
        cells=cells,
        was_run="opened" in notebook.metadata,
        uses_data=bool(opened),
        credits={sample: CREDITS[sample] for sample in SAMPLES},
        licence=shows_blood and (data_folder() / BLOOD_CELLS / "LICENSE").read_text("utf-8"),
    )
    keys = [f"{name}:{cell.name}" for cell in cells if cell.kind == "exercise" and cell.live]
    return Page(f"notebooks/{name}.html", body, exercises=keys)


def front_page(
    name: str,
    notebook: NotebookNode,
    trials: dict[str, Trial],
    lessons: Mapping[str, list[Page]],
    out: Path,
) -> Page:
    """The front page, which opens on the first explorer of the lesson `name`."""
    explorers = [cell for cell in page_cells(notebook, trials, out) if cell.kind == "explorer"]
    highlights = [
        (f"{page.path}#{anchor}", still, *words)
        for anchor, words in _HIGHLIGHTS.items()
        for page in chain(*lessons.values())
        for still in page.body.select(f"#{anchor} img", limit=1)
    ]
    explorer = next(iter(explorers), None)
    body = _render(
        "front.html", first=name, explorer=explorer, highlights=highlights, lessons=lessons
    )
    return Page("index.html", body, "hogcourse", searchable=False)


def search_page() -> Page:
    """The page that searches the others."""
    return Page("search.html", _render("search.html"), searchable=False)


def file_page(source: str, title: str = "") -> Page:
    """The page for Markdown, a notebook of text or a file of code, by its path in the project."""
    text = (ROOT / source).read_text("utf-8")
    if source.endswith(".ipynb"):
        text = "\n\n".join(cell.source for cell in nbformat.reads(text, as_version=4).cells)
    if source.endswith((".md", ".ipynb")):
        return Page(page_path(source), _parse(markdown(text)), title)
    language = "python" if source.endswith(".py") else "text"
    body = _parse(markdown(f"# `{source}`") + code(text, language))
    return Page(page_path(source), body, searchable=False)


def manual_pages() -> list[Page]:
    """The README, the glossary, the manual in the order that the README gives, and the changes."""
    readme = (ROOT / "README.md").read_text("utf-8")
    manual = [f"docs/{path.name}" for path in sorted(ROOT.glob("docs/*.md"))]
    manual.sort(key=lambda source: readme.rfind(f"({source})") % len(readme))
    glossary = [f"notebooks/{path.name}" for path in ROOT.glob("notebooks/glossary.ipynb")]
    sources = [*glossary, *manual, "CHANGELOG.md"]
    return [file_page("README.md", "Install the course"), *map(file_page, sources)]


def api_pages() -> list[Page]:
    """The API reference."""
    texts = reference_pages()
    return [Page(f"api/{title}.html", _parse(markdown(text))) for title, text in texts.items()]


def _render(template: str, **values: object) -> BeautifulSoup:
    return _parse(templates.get_template(template).render(values))


def _parse(html: str) -> BeautifulSoup:
    return BeautifulSoup(str(html), "html.parser")
