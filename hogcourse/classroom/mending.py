"""Repairs to a submission before nbgrader runs it.

Left alone, nbgrader gives no marks for a deleted test cell or for an answer that is typed beside
its cell, and a copied cell stops it from grading the rest of the class.
"""

import hashlib
from collections import defaultdict
from itertools import takewhile
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader.preprocessors import NbGraderPreprocessor
from nbgrader.utils import is_grade, is_solution


def fingerprint(path: Path) -> str:
    """A digest of a file, which tells whether a submission is still the one that was graded."""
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
    by_id = {cell.id: name for name, cell in originals.items() if "id" in cell}
    # Some editors drop every cell's metadata as they save, but keep its id.
    has_names = any(map(grade_id, notebook.cells))
    copies = defaultdict(list)
    for index, cell in enumerate(notebook.cells):
        copies[grade_id(cell) if has_names else by_id.get(cell.get("id"))].append(index)
        cell.metadata = {}  # A tag on a test cell could otherwise have it skipped, and so passed.
        cell.source = cell.source.replace("\r\n", "\n")  # Windows line ends are not an edit.

    # We work backwards, so that a lost cell goes before its successor and after the student's code.
    place, lost = len(notebook.cells), []
    for name, original in reversed(originals.items()):
        if copies[name]:
            edited = [i for i in copies[name] if notebook.cells[i].source != original.source]
            is_answer = original.metadata.nbgrader.solution
            place = (edited if is_answer and edited else copies[name])[-1]
            notebook.cells[place].metadata = original.metadata
        else:
            # A written answer goes back under its question, where the student's text will be.
            question = released.cells[released.cells.index(original) - 1].source
            under = [i + 1 for i, cell in enumerate(notebook.cells) if cell.source == question]
            is_under = _is_written(original) and under
            lost.append((under[0] if is_under else place, _stand_in(original)))
    for place, cell in sorted(lost, key=lambda item: -item[0]):
        notebook.cells.insert(place, cell)

    stray_text = _gather_written_answers(notebook, released)
    notebook.nbformat_minor = released.nbformat_minor
    for index, cell in enumerate(notebook.cells):
        cell["id"] = f"cell-{index}"

    damage = {
        "deleted cells put back": [name for name in originals if not copies[name]],
        "duplicated cells": [name for name in originals if len(copies[name]) > 1],
        "left blank, but there is added text elsewhere": stray_text,
    }
    notes = [f"{kind} ({', '.join(names)})" for kind, names in damage.items() if names]
    if any("### BEGIN SOLUTION" in cell.source for cell in notebook.cells):
        notes.append("holds text from the instructor's version")
    tests = [
        cell
        for cell in notebook.cells
        if cell.cell_type == "code" and grade_id(cell) and is_grade(cell)
    ]
    changed = [
        cell for cell in tests if _squeezed(cell) != _squeezed(originals[str(grade_id(cell))])
    ]
    if 2 * len(changed) > len(tests):
        notes.append(
            "most tests differ from those released, so this may be another class's notebook"
        )
    return notes


def _gather_written_answers(notebook: NotebookNode, released: NotebookNode) -> list[str]:
    """Move text that stands beside an untouched answer cell into it, so that it gets marked.

    Returns the names of the answers that stay blank, if the student added text anywhere else.
    """
    given = {_squeezed(cell) for cell in released.cells}
    given_ids = {cell.get("id") for cell in released.cells} - {None}
    blanks = {grade_id(cell): _squeezed(cell) for cell in released.cells if _is_written(cell)}

    def is_own(cell: NotebookNode) -> bool:
        return not grade_id(cell) and _squeezed(cell) not in given

    def is_added(cell: NotebookNode) -> bool:
        return is_own(cell) and cell.get("id") not in given_ids

    cells, blank = notebook.cells, []
    # Text after the last answer cell may answer several questions.
    is_last_shared = False
    for answer in [cell for cell in cells if _is_written(cell)]:
        if _squeezed(answer) not in (blanks[grade_id(answer)], ""):
            continue
        place = next(index for index, cell in enumerate(cells) if cell is answer)
        above = list(takewhile(is_added, reversed(cells[:place])))[::-1]
        below = list(takewhile(is_added, cells[place + 1 :]))
        question = cells[max(place - len(above) - 1, 0)]
        beside = [cell for cell in [*above, *below] if cell.source.strip()]
        texts = [cell for cell in beside if cell.cell_type != "code"]
        if texts:
            answer.source = "\n\n".join(cell.source for cell in texts)
            if pictures := {k: v for cell in texts for k, v in cell.get("attachments", {}).items()}:
                answer["attachments"] = pictures
            is_last_shared = place + len(below) == len(cells) - 1
            cells[:] = [cell for cell in cells if not any(cell is text for text in texts)]
        elif beside or is_own(question):
            answer.source = "*This cell was left empty, but the cells beside it were changed.*"
        else:
            blank.append(str(grade_id(answer)))
    has_stray_text = any(is_own(c) and c.cell_type != "code" and c.source.strip() for c in cells)
    return blank if has_stray_text or is_last_shared else []


def _is_written(cell: NotebookNode) -> bool:
    return cell.cell_type == "markdown" and is_solution(cell)


def _squeezed(cell: NotebookNode) -> str:
    return "".join(cell.source.split())


def _stand_in(original: NotebookNode) -> NotebookNode:
    cell = nbformat.from_dict(original)
    if cell.cell_type == "code" and cell.metadata.nbgrader.solution:
        # The empty function would replace one that the student wrote in a cell of their own.
        cell.source = "# This answer cell was missing from the submission."
    return cell
