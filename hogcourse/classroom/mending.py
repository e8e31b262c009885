"""Repairs to a submission before nbgrader runs it.

Left alone, nbgrader gives no marks for a deleted test cell, and a copied cell stops it from
grading the rest of the class.
"""

import hashlib
from collections import defaultdict
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader.preprocessors import NbGraderPreprocessor


def fingerprint(path: Path) -> str:
    """Tells whether a submission is still the one that was graded."""
    return hashlib.sha256(path.read_bytes()).hexdigest()


def grade_id(cell: NotebookNode) -> str | None:
    """The name by which nbgrader knows a cell, or None for an ordinary cell."""
    return cell.metadata.get("nbgrader", {}).get("grade_id")


class MendCells(NbGraderPreprocessor):
    """Give a submission each cell of the released notebook exactly once, and note the repairs."""

    def preprocess(self, nb: NotebookNode, resources: dict) -> tuple[NotebookNode, dict]:
        """Mend the copy that will be graded. The student's own file is not changed."""
        course, names = self.parent.parent.coursedir, resources["nbgrader"]
        released, submitted = (
            Path(
                course.format_path(step, student, names["assignment"]), f"{names['notebook']}.ipynb"
            )
            for step, student in [
                (course.release_directory, "."),
                (course.submitted_directory, names["student"]),
            ]
        )
        notes = mend(nb, nbformat.read(released, as_version=4))
        for note in notes:
            self.log.warning("%s: %s", names["student"], note)
        nb.metadata["hogcourse"] = {"notes": notes, "fingerprint": fingerprint(submitted)}
        return nb, resources


def mend(notebook: NotebookNode, released: NotebookNode) -> list[str]:
    """Change `notebook` in place, and return a note for each kind of damage found."""
    originals = {name: cell for cell in released.cells if (name := grade_id(cell))}
    copies = defaultdict(list)
    for index, cell in enumerate(notebook.cells):
        copies[grade_id(cell)].append(index)
        cell.metadata = {}  # a tag on a test cell could otherwise have it skipped, and so passed

    # Backwards, so that a lost cell can go just before its successor, after the student's code.
    place, lost = len(notebook.cells), []
    for name, original in reversed(originals.items()):
        if copies[name]:
            edited = [i for i in copies[name] if notebook.cells[i].source != original.source]
            is_answer = original.metadata.nbgrader.solution
            place = (edited if is_answer and edited else copies[name])[-1]
            notebook.cells[place].metadata = original.metadata
        else:
            lost.append((place, _stand_in(original)))
    for place, cell in sorted(lost, key=lambda item: -item[0]):
        notebook.cells.insert(place, cell)

    notebook.nbformat_minor = released.nbformat_minor
    for index, cell in enumerate(notebook.cells):
        cell["id"] = f"cell-{index}"

    damage = {
        "deleted cells put back": [name for name in originals if not copies[name]],
        "duplicated cells": [name for name in originals if len(copies[name]) > 1],
    }
    notes = [f"{kind} ({', '.join(names)})" for kind, names in damage.items() if names]
    if any("### BEGIN SOLUTION" in cell.source for cell in notebook.cells):
        notes.append("holds text from the instructor's version")
    return notes


def _stand_in(original: NotebookNode) -> NotebookNode:
    cell = nbformat.from_dict(original)
    if cell.cell_type == "code" and cell.metadata.nbgrader.solution:
        # The empty function would replace one that the student wrote in a cell of their own.
        cell.source = "# This answer cell was missing from the submission."
    return cell
