"""What a graded notebook shows: each test's name and outcome, and the slips that cost points."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader.utils import compute_checksum, is_grade, is_solution

from .layouts import is_notebook, is_receipt
from .mending import WRONG_ASSIGNMENT, fingerprint, functions_of, grade_id, is_test

_PASSED = "The visible tests passed."
_PLAIN_WORDS = {
    "CellTimeoutError": "a cell ran out of time",
    "KeyboardInterrupt": "a cell ran out of time",
    "SyntaxError": "syntax error",
    "IndentationError": "syntax error",
    "TabError": "syntax error",
    "MemoryError": "a cell ran out of memory",
    "ImportError": "an import failed",
    "ModuleNotFoundError": "an import failed",
}


def errors(cell: NotebookNode) -> list[NotebookNode]:
    """The errors among a cell's outputs."""
    return [output for output in cell.get("outputs", []) if output.output_type == "error"]


def printed(cell: NotebookNode) -> str:
    """The text among a cell's outputs."""
    return "".join(output.get("text", "") for output in cell.get("outputs", []))


def titles(notebook: NotebookNode) -> dict[str, str]:
    """A name that a student will recognise for each cell that earns points."""
    names, part, question = {}, "", ""
    for cell in notebook.cells:
        name = grade_id(cell)
        if name and is_test(cell):
            comment = re.match(r"# (.+?)(?: \([\d.]+ points?\))?$", cell.source, re.MULTILINE)
            lead = f"{part}:" if part and not part.endswith("?") else part
            names[name] = f"{lead} {comment[1] if comment else name}".strip()
        elif name and is_grade(cell):
            names[name], question = question or name, ""
        elif cell.cell_type == "markdown":
            parts = re.findall(r"^## (\d+\. .+)", cell.source, re.MULTILINE)
            asked = re.findall(r"^\*\*([A-Z]\. .+?) \(\d+ points?\)", cell.source, re.MULTILINE)
            part = parts[-1] if parts else part
            question = asked[-1] if asked else question
    return names


def obstacle(submitted: Path, graded: Path) -> str | None:
    """Why a notebook has no valid score, or None if it has one."""
    if not submitted.exists():
        return f"not graded: {submitted.name} is missing"
    if not graded.exists():
        try:
            nbformat.read(submitted, as_version=4)
        except Exception:  # nbformat raises many kinds, depending on the damage.
            return "not graded: the file is not a readable notebook"
        return "not graded: it crashed or could not be stopped, or autograde has not been run"
    record = nbformat.read(graded, as_version=4).metadata.get("hogcourse", {})
    if record.get("fingerprint") != fingerprint(submitted):
        return "not graded: changed since it was graded, so run autograde with --force"
    return None


def slips(submitted: NotebookNode, graded: NotebookNode, files: Iterable[str] = ()) -> list[str]:
    """Notes on the repairs to a notebook, and on each task that lost points to a slip.

    A failed assertion is an ordinary wrong answer, and a task that was never started is an
    ordinary gap. Neither gets a note. `files` names whatever else was handed in.
    """
    repairs = graded.metadata.hogcourse.notes
    if WRONG_ASSIGNMENT in repairs:
        return repairs
    code = "\n".join(cell.source for cell in submitted.cells if cell.cell_type == "code")
    passed_at_home = {grade_id(cell) for cell in submitted.cells if _PASSED in printed(cell)}
    answers = [cell for cell in graded.cells if is_solution(cell)]
    untouched = [c for c in answers if c.metadata.nbgrader.get("checksum") == compute_checksum(c)]
    blank = [cell for cell in untouched if not _is_redefined(cell, code)]

    tasks, task = defaultdict(list), None
    for place, cell in enumerate(graded.cells):
        if cell.cell_type == "code" and is_solution(cell):
            task = cell
        if not is_test(cell) or not errors(cell):
            continue
        name, error = str(grade_id(task or cell)), errors(cell)[0]
        is_gap = task in blank and error.ename == "NotImplementedError"
        if error.ename != "AssertionError" and not is_gap:
            tasks[_cause(error, graded.cells[:place])].append(name)
        if task and _is_redefined(task, code):
            tasks["defined more than once"].append(name)
        if grade_id(cell) in passed_at_home and _PASSED not in printed(cell):
            tasks["passed when the student last ran it, but not from a fresh start"].append(name)
    if blank and not all(is_notebook(name) or is_receipt(name) for name in files):
        tasks["left blank, but other files were handed in"] = [str(grade_id(c)) for c in blank]

    notes = [f"{slip} ({', '.join(dict.fromkeys(names))})" for slip, names in tasks.items()]
    if answers and blank == answers:
        notes.append("no answers at all, so this may be the wrong file")
    return [*repairs, *notes]


def _cause(error: NotebookNode, earlier: list[NotebookNode]) -> str:
    """An error in plain words. A name may be missing because the cell that defines it failed."""
    missing = re.match(r"name '(\w+)' is not defined", error.evalue)
    if not missing:
        return _PLAIN_WORDS.get(error.ename, error.ename)
    definition = re.compile(rf"\b(def|import.*) {missing[1]}\b|^{missing[1]} *=", re.MULTILINE)
    for place, cell in enumerate(earlier):
        if errors(cell) and definition.search(cell.source):
            return _cause(errors(cell)[0], earlier[:place])
    return f"{missing[1]} is not defined"


def _is_redefined(answer: NotebookNode, code: str) -> bool:
    """Whether an answer's function is also written elsewhere, where it may be the better one."""
    definitions = (rf"^def {name}\b|^{name} *=" for name in functions_of(answer))
    return any(len(re.findall(pattern, code, re.MULTILINE)) > 1 for pattern in definitions)
