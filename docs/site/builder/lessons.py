"""A notebook that has been run, as the cells of a page."""

import ast
import base64
import io
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from markupsafe import Markup
from nbformat import NotebookNode
from PIL import Image

from hogcourse.datasets.catalogue import DATASETS

from .live import Trial, is_exercise, is_explorer
from .markup import markdown, slug, templates
from .outputs import EXPLORER, FIGURE, PRACTICE_FACES, WITHHELD
from .runtime import digest

LOCAL_TAG = "local-only"
# A cell that is only such a call teaches nothing, so a page shows its result alone.
_BARE_CALL = re.compile(r"show_source\([^()]*\)|explore_\w+\(\)")

_CREDITS = {name: f"{dataset.title} ({dataset.credit})" for name, dataset in DATASETS.items()}
_CREDITS[PRACTICE_FACES] = (
    "Labeled Faces in the Wild (Huang, Ramesh, Berg and Learned-Miller, 2007)"
)


@dataclass(frozen=True)
class Cell:
    """What ``templates/lesson.html`` needs to know of a cell."""

    kind: str
    """One of text, imports, code, explorer, exercise and local, which is for JupyterLab alone."""
    id: str
    source: str
    outputs: Markup
    live: Trial | None
    """Its trial in the browser's Python, if it ran there."""
    name: str
    """The function that it asks for or calls. An answer is stored under this name, so that it
    stays with its exercise when a new edition moves the cells."""

    @property
    def shows_code(self) -> bool:
        """Whether the source is worth a reader's time."""
        return not _BARE_CALL.fullmatch(self.source.strip())


def page_cells(notebook: NotebookNode, trials: dict[str, Trial], out: Path) -> list[Cell]:
    """Describe a notebook's cells, and write their pictures into the site."""
    cells, heading = [], ""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            heading = [heading, *re.findall(r"^#+ (.+)", cell.source, re.MULTILINE)][-1]
        elif cell.cell_type != "code" or not cell.source.strip():
            continue
        kind = _kind(cell)
        outputs = Markup("\n").join(
            _output(output, cell.metadata.get("alt"), heading, out)
            for output in _merge_streams([] if kind == "local" else cell.get("outputs", []))
        )
        trial = trials.get(cell.id)
        live = trial if trial and "error" not in trial else None
        cells.append(Cell(kind, cell.id, cell.source, outputs, live, _name(cell)))
    return cells


def _kind(cell: NotebookNode) -> str:
    if LOCAL_TAG in cell.metadata.get("tags", []):
        return "local"
    if cell.cell_type == "markdown":
        return "text"
    if is_exercise(cell):
        return "exercise"
    if is_explorer(cell):
        return "explorer"
    try:
        body = ast.parse(cell.source).body
    except SyntaxError:  # one of IPython's own commands
        return "code"
    imports = sum(isinstance(statement, ast.Import | ast.ImportFrom) for statement in body)
    # A later lesson also opens its data set here, in a line or two.
    return "imports" if imports > 2 and len(body) - imports <= 2 else "code"


def _name(cell: NotebookNode) -> str:
    names = re.findall(r"^(?:def |(?=explore))(\w+)", cell.source, re.MULTILINE)
    return names[-1] if names else slug(cell.id)


def _merge_streams(outputs: list[NotebookNode]) -> list[dict[str, Any]]:
    """Each output's one form, by its kind. What was printed in a row becomes one output."""
    merged: list[dict[str, Any]] = []
    for output in outputs:
        if output.output_type != "stream":
            merged.append(output.data)
        elif merged and "stream" in merged[-1]:
            merged[-1]["stream"] += output.text
        else:
            merged.append({"stream": output.text})
    return merged


def _output(data: dict[str, Any], alt: str | None, heading: str, out: Path) -> Markup:
    [(kind, content)] = data.items()
    parts: Any = templates.get_template("cells.html").module
    if kind == "text/html":
        return Markup(f"<div>{content}</div>")
    if kind == "text/markdown":
        return markdown(content)
    if kind == WITHHELD:
        return parts.withheld([_CREDITS.get(name, name) for name in content["sets"]])
    if kind in (FIGURE, EXPLORER):
        picture, suffix, shown = base64.b64decode(content["webp"]), "webp", content
    elif kind.startswith("image/"):
        picture, suffix = base64.b64decode(content), kind.removeprefix("image/")
        shown = dict(zip(["width", "height"], Image.open(io.BytesIO(picture)).size, strict=True))
    else:
        return _printed(content.rstrip())
    path = f"pictures/{digest(picture)}.{suffix}"
    (out / path).write_bytes(picture)
    alt = alt or shown.get("alt") or f"The figure for “{heading}”."
    sets = [_CREDITS.get(name, name) for name in shown.get("withheld", [])]
    alt += " Its photos are withheld." if sets else ""
    return parts.figure(f"/{path}", alt, shown["width"], shown["height"], sets)


def _printed(text: str) -> Markup:
    """Printed text. Sentences wrap on a narrow screen, but columns and arrays keep their shape."""
    has_columns = "\n" in text and re.search(r"  |^ ?\[", text, re.MULTILINE)
    tag = '<pre tabindex="0">{}</pre>' if has_columns else '<pre class="sentences">{}</pre>'
    return Markup(tag).format(text)
