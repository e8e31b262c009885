"""Running a notebook, and keeping of its outputs only what may be published."""

import re
import sys
import tempfile
from pathlib import Path

import nbclient
import nbformat
from bs4 import BeautifulSoup
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_output
from traitlets.config import Config

from hogcourse._support.storage import cache_folder, data_folder

from . import ROOT, SITE
from .outputs import EXPLORER, FIGURE, WITHHELD, unlicensed

CLEARED_TAG = "no-dataset-photos"
_MEDIA_TAGS = ["img", "svg", "picture", "video", "canvas", "object", "embed", "iframe"]


def run_notebook(path: Path) -> NotebookNode:
    """Run every cell under the watch of ``kernel.Watch``, and return the screened notebook."""
    notebook = nbformat.read(path, as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    reports = [new_code_cell("_watch.report()") for _ in cells]
    start = f"__import__('sys').path.append({str(SITE)!r})\n"
    start += "from builder.kernel import Watch as _Watch\n_watch = _Watch()"
    steps = [new_code_cell(start)]
    for cell, report in zip(cells, reports, strict=True):
        steps += [new_code_cell(f"_watch.cleared = {is_cleared(cell)}"), cell, report]
    with tempfile.TemporaryDirectory() as folder:
        watched = NotebookNode(notebook | {"cells": steps})
        quiet = ["--IPKernelApp.log_level=ERROR"]
        # Kernels that start side by side can pick the same TCP port, so use files where we can.
        files = {"transport": "ipc", "ip": f"{folder}/.kernel"}
        config = Config(KernelManager={} if sys.platform == "win32" else files)
        nbclient.execute(
            watched, cwd=folder, store_widget_state=False, extra_arguments=quiet, config=config
        )
        for cell, report in zip(cells, reports, strict=True):
            notebook.metadata.opened = report.outputs[-1].data["application/json"]["opened"]
            guarded = [] if is_cleared(cell) else unlicensed(notebook.metadata.opened)
            screened = (_screen(output, guarded) for output in cell.outputs)
            cell.outputs = [_hide_folders(output, Path(folder)) for output in screened if output]
    return notebook


def is_cleared(cell: NotebookNode) -> bool:
    """Whether a cell's author says that it shows no photo from a set without a licence."""
    return CLEARED_TAG in cell.metadata.get("tags", [])


def _screen(output: NotebookNode, guarded: list[str]) -> NotebookNode | None:
    """Keep one form of an output. If `guarded` names data sets, no unchecked picture passes."""
    if output.output_type == "stream":
        if output.name == "stderr":  # a warning is for whoever builds the site
            print(output.text, end="", file=sys.stderr)
            return None
        return output
    if "application/vnd.jupyter.widget-view+json" in output.data:
        return None
    kinds = [FIGURE, EXPLORER, "image/png", "image/jpeg", "text/html", "text/markdown"]
    kind = next((kind for kind in [*kinds, "text/plain"] if kind in output.data), None)
    if kind is None:
        return None
    content = output.data[kind]
    if kind == "text/html":  # the site runs no scripts but its own
        content = re.sub(r"<script\b.*?</script>", "", content, flags=re.DOTALL)
    # The kernel has screened the figures. Any other picture cannot be taken apart, so it goes.
    if guarded and kind not in (FIGURE, EXPLORER) and _may_show_picture(kind, content):
        kind, content = WITHHELD, {"sets": guarded}
    return new_output("display_data", {kind: content})


def _may_show_picture(kind: str, content: str) -> bool:
    return (
        kind.startswith("image/")
        or bool(re.search(r"data:\w+/|!\[[^]]*\][(\[]|url\(", content))
        or ("<" in content and bool(BeautifulSoup(content, "html.parser").find(_MEDIA_TAGS)))
    )


def _hide_folders(output: NotebookNode, lessons: Path) -> NotebookNode:
    """Replace the building machine's folders, which mean nothing to a reader."""
    names = {
        lessons: "hogcourse-lessons",
        data_folder(): "$HOGCOURSE_DATA",
        cache_folder(): "$HOGCOURSE_CACHE",
        Path(sys.prefix): ".venv",
        ROOT: ".",
        Path(tempfile.gettempdir()): "$TMPDIR",
        Path.home(): "~",
    }
    texts = output if output.output_type == "stream" else output.data
    for key in [key for key in texts if key.startswith("text")]:
        for folder in sorted(names, key=lambda folder: -len(folder.parts)):
            texts[key] = re.sub(rf"(?<![\w<]){re.escape(str(folder))}\b", names[folder], texts[key])
    return output
