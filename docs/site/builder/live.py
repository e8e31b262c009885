"""Finding out which cells can run in a browser, by running them in the site's own Python."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from .outputs import EXPLORER
from .tools import ask_script

Trial = dict[str, Any]
"""What ``in_browser.session.run_cell`` returns."""


def is_exercise(cell: NotebookNode) -> bool:
    """Whether the learner writes in this cell."""
    return "exercise" in cell.metadata.get("tags", [])


def is_explorer(cell: NotebookNode) -> bool:
    """Whether this cell showed an explorer or, if it has not been run, whether it calls for one."""
    if cell.cell_type == "code" and cell.execution_count is None:
        return bool(re.search(r"^explore_\w+\(", cell.source, re.MULTILINE))
    return any(EXPLORER in output.get("data", {}) for output in cell.get("outputs", []))


def request_for(notebook: NotebookNode, cell: NotebookNode) -> dict[str, Any]:
    """The request that a page sends to run a cell."""
    cells = [each for each in notebook.cells if each.cell_type == "code"]
    return {
        "cells": [
            {"id": each.id, "source": each.source, "is_answer": is_exercise(each)}
            for each in cells[: cells.index(cell) + 1]
        ]
    }


def try_cells(
    notebooks: Mapping[str, NotebookNode], out: Path, runtime: Mapping[str, Any]
) -> dict[str, dict[str, Trial]]:
    """Run every exercise and explorer. The results are by notebook, and then by cell id."""
    requests = {
        (name, cell.id): request_for(notebook, cell)
        for name, notebook in notebooks.items()
        for cell in notebook.cells
        if is_exercise(cell) or is_explorer(cell)
    }
    question = {"site": str(out), "runtime": runtime, "requests": list(requests.values())}
    trials: dict[str, dict[str, Trial]] = {name: {} for name in notebooks}
    for (name, cell_id), trial in zip(requests, ask_script("try_cells.js", question), strict=True):
        trials[name][cell_id] = trial
    return trials
