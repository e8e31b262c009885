"""Repairs to a submission before nbgrader runs it.

Left alone, nbgrader gives no marks for a deleted test cell or for an answer that is typed beside
its cell, and a copied cell stops it from grading the rest of the class.
"""

import hashlib
import re
from collections import defaultdict
from itertools import takewhile
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from nbgrader.preprocessors import NbGraderPreprocessor
from nbgrader.utils import is_grade, is_locked, is_solution

WRONG_ASSIGNMENT = "the wrong assignment: this notebook holds none of the tasks"

_IMPORT = re.compile(r"^(?:import .+|from \S+ import (?:\([^)]*\)|.+))", re.MULTILINE)
_COMMENT_STRING_OR_SENTENCE = re.compile(r"""[#"']|(\w+,? ){5}""")
_ANSWER_LABEL = re.compile(r"\W*(Question )?[A-Z]\**[.):]\**( |$)")


def fingerprint(path: Path) -> str:
    """A digest of a file, which tells whether a submission is still the one that was graded."""
    return hashlib.sha256(path.read_bytes()).hexdigest()


def grade_id(cell: NotebookNode) -> str | None:
    """The name by which nbgrader knows a cell, or None for an ordinary cell."""
    return cell.metadata.get("nbgrader", {}).get("grade_id")


def is_test(cell: NotebookNode) -> bool:
    """Whether nbgrader gives a cell its points by running it."""
    return cell.cell_type == "code" and is_grade(cell) and not is_solution(cell)


def functions_of(answer: NotebookNode) -> list[str]:
    """The names of the functions that an answer cell defines."""
    return re.findall(r"^def (\w+)", answer.source, re.MULTILINE)


class MendCells(NbGraderPreprocessor):
    """Give a submission each cell of the released notebook exactly once, and note the repairs."""

    def preprocess(self, nb: NotebookNode, resources: dict) -> tuple[NotebookNode, dict]:
        """Mend the copy that will be graded. The student's own file is not changed."""
        course, names = self.parent.parent.coursedir, resources["nbgrader"]
        assignment, name = names["assignment"], f"{names['notebook']}.ipynb"
        released = Path(course.format_path(course.release_directory, ".", assignment), name)
        folder = course.format_path(course.submitted_directory, names["student"], assignment)
        notes = mend(nb, nbformat.read(released, as_version=4))
        for note in notes:
            self.log.warning("%s: %s", names["student"], note)
        nb.metadata["hogcourse"] = {"notes": notes, "fingerprint": fingerprint(Path(folder, name))}
        return nb, resources


def mend(notebook: NotebookNode, released: NotebookNode) -> list[str]:
    """Change `notebook` in place, and return a note for each kind of damage found."""
    originals = {name: cell for cell in released.cells if (name := grade_id(cell))}
    is_wrong = _is_another_assignment(notebook, originals)
    counts = _name_each_cell_once(notebook, released, originals)
    stray_text = [] if is_wrong else _gather_written_answers(notebook, released)
    edited = _keep_added_imports(notebook, originals)
    notebook.nbformat_minor = released.nbformat_minor
    for index, cell in enumerate(notebook.cells):
        cell["id"] = f"cell-{index}"
    if is_wrong:
        return [WRONG_ASSIGNMENT]

    damage = {
        "deleted cells put back": [name for name in originals if counts[name] == 0],
        "duplicated cells": [name for name in originals if counts[name] > 1],
        "changes to given cells were undone": edited,
        "left blank, but there is added text elsewhere": stray_text,
    }
    notes = [f"{kind} ({', '.join(names)})" for kind, names in damage.items() if names]
    if any("### BEGIN SOLUTION" in cell.source for cell in notebook.cells):
        notes.append("holds text from the instructor's version")
    tests = {name for name, cell in originals.items() if is_test(cell)}
    if 2 * len(tests.intersection(edited)) > len(tests):
        notes.append("most tests differ, so this may be another class's notebook")
    return notes


def _is_another_assignment(notebook: NotebookNode, originals: dict[str, NotebookNode]) -> bool:
    answers = {name: cell for name, cell in originals.items() if is_solution(cell)}
    wanted = {function for cell in answers.values() for function in functions_of(cell)}
    return bool(wanted) and not any(
        grade_id(cell) in answers or wanted.intersection(functions_of(cell))
        for cell in notebook.cells
    )


def _name_each_cell_once(
    notebook: NotebookNode, released: NotebookNode, originals: dict[str, NotebookNode]
) -> dict[str, int]:
    """Choose among copies and put back what is lost. Returns how many of each cell there were."""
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
            return_to = under[0] if under and _is_written(original) else place
            lost.append((return_to, _stand_in(original)))
    for place, cell in sorted(lost, key=lambda item: -item[0]):
        notebook.cells.insert(place, cell)
    return {name: len(copies[name]) for name in originals}


def _keep_added_imports(notebook: NotebookNode, originals: dict[str, NotebookNode]) -> list[str]:
    """Save the imports that were added to given cells, and name those cells with other changes."""
    cells, edited = [], []
    for cell in notebook.cells:
        imports = []
        if is_locked(cell):
            original = originals[name := str(grade_id(cell))]
            given = _IMPORT.findall(original.source)
            imports = [new_code_cell(i) for i in _IMPORT.findall(cell.source) if i not in given]
            if _IMPORT.sub("", cell.source).split() != _IMPORT.sub("", original.source).split():
                edited.append(name)
        # The set-up cell switches some libraries off, so it has to come before the imports.
        cells += [*imports, cell] if is_test(cell) else [cell, *imports]
    notebook.cells = cells
    return edited


def _gather_written_answers(notebook: NotebookNode, released: NotebookNode) -> list[str]:
    """Move text that stands beside an untouched answer cell into it, so that it gets marked.

    Text anywhere else is quoted in each answer that is still blank. Returns the names of those.
    """
    given = {line.strip() for cell in released.cells for line in cell.source.splitlines()} | {""}
    given_ids = {cell.get("id") for cell in released.cells} - {None}

    def own_lines(cell: NotebookNode) -> list[str]:
        return [line for line in cell.source.splitlines() if line.strip() not in given]

    def is_added(cell: NotebookNode) -> bool:
        is_given = grade_id(cell) or cell.get("id") in given_ids
        return not is_given and bool(own_lines(cell) or not cell.source.strip())

    cells, blank, stray = notebook.cells, [], []
    for answer in [cell for cell in cells if _is_written(cell) and not own_lines(cell)]:
        place = cells.index(answer)
        above = list(takewhile(is_added, reversed(cells[:place])))[::-1]
        below = list(takewhile(is_added, cells[place + 1 :]))
        texts = [cell for cell in [*above, *below] if cell.cell_type != "code" and own_lines(cell)]
        if not texts:
            blank.append(answer)
            stray += [line for cell in [*above, *below] for line in own_lines(cell)]
            continue
        answer.source = "\n\n".join(cell.source for cell in texts)
        if pictures := {k: v for cell in texts for k, v in cell.get("attachments", {}).items()}:
            answer["attachments"] = pictures
        if place + len(below) == len(cells) - 1:  # Text at the end may answer several questions.
            stray += own_lines(answer)
        cells[:] = [cell for cell in cells if not any(cell is text for text in texts)]

    stray += [line for c in cells if _may_hold_answers(c, own_lines(c)) for line in own_lines(c)]
    if not stray:
        return []
    quoted = "\n".join(f"    {line}" for line in dict.fromkeys(stray))
    for answer in blank:
        answer.source = f"*This cell was left blank, but the student wrote elsewhere:*\n\n{quoted}"
    return [str(grade_id(answer)) for answer in blank]


def _may_hold_answers(cell: NotebookNode, own_lines: list[str]) -> bool:
    """Whether what a student wrote in a cell could be meant for a question that they left blank."""
    if is_solution(cell):
        return sum(bool(_ANSWER_LABEL.match(line)) for line in own_lines) > 1
    return cell.cell_type != "code" or any(map(_COMMENT_STRING_OR_SENTENCE.search, own_lines))


def _is_written(cell: NotebookNode) -> bool:
    return cell.cell_type == "markdown" and is_solution(cell)


def _stand_in(original: NotebookNode) -> NotebookNode:
    cell = nbformat.from_dict(original)
    if cell.cell_type == "code" and cell.metadata.nbgrader.solution:
        # The empty function would replace one that the student wrote in a cell of their own.
        cell.source = "# This answer cell was missing from the submission."
    return cell
