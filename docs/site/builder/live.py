"""Finding out which cells can run in a browser, by running them in the site's own Python."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from hogcourse._support.syllabus import key_of
from hogcourse.exercises._engine.catalogue import find_exercise
from hogcourse.exercises._engine.markup import Html
from hogcourse.exercises._engine.source import source_of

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


def solved(name: str, source: str) -> str:
    """An exercise's cell in the notebook `name`, with its solution just above its check."""
    check = re.search(r"^.*check\([^,]+, (\w+)", source, re.MULTILINE)
    key = key_of(name)
    if check is None or key is None:
        raise ValueError(f"An exercise in {name} does not call check:\n{source}")
    solution = source_of(find_exercise(key, check[1])[1].solution, annotations=False)
    return f"{source[: check.start()]}\n{solution}\n\n{source[check.start() :]}"


def request_for(name: str, notebook: NotebookNode, cell: NotebookNode) -> dict[str, Any]:
    """The request that a page sends to run a cell, for a reader who has solved every exercise.

    An empty exercise would prove nothing, because its check stops before it needs a library.
    """
    cells = [each for each in notebook.cells if each.cell_type == "code"]
    return {
        "cells": [
            {
                "id": each.id,
                "source": solved(name, each.source) if is_exercise(each) else each.source,
                "is_answer": is_exercise(each),
            }
            for each in cells[: cells.index(cell) + 1]
        ]
    }


def try_cells(
    notebooks: Mapping[str, NotebookNode], out: Path, runtime: Mapping[str, Any]
) -> dict[str, dict[str, Trial]]:
    """Run every exercise and explorer. The results are by notebook, and then by cell id."""
    requests = {
        (name, cell.id): request_for(name, notebook, cell)
        for name, notebook in notebooks.items()
        for cell in notebook.cells
        if is_exercise(cell) or is_explorer(cell)
    }
    question = {"site": str(out), "runtime": runtime, "requests": list(requests.values())}
    trials: dict[str, dict[str, Trial]] = {name: {} for name in notebooks}
    for (name, cell_id), trial in zip(requests, ask_script("try_cells.js", question), strict=True):
        if trial.get("status") not in (None, "right"):
            trial["error"] = repr(Html(trial["html"]))
        trials[name][cell_id] = trial
    return trials
