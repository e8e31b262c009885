"""What a graded notebook shows: each test's name and outcome, and the slips that cost points."""

import re
from collections import defaultdict
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader.utils import compute_checksum, is_grade, is_solution

from .mending import fingerprint, grade_id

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


def is_test(cell: NotebookNode) -> bool:
    """Whether nbgrader gives a cell its points by running it."""
    return cell.cell_type == "code" and is_grade(cell) and not is_solution(cell)


def errors(cell: NotebookNode) -> list[NotebookNode]:
    """The errors among a cell's outputs."""
    return [output for output in cell.get("outputs", []) if output.output_type == "error"]


def titles(notebook: NotebookNode) -> dict[str, str]:
    """A name that a student will recognise for each cell that earns points."""
    names, part, question = {}, "", ""
    for cell in notebook.cells:
        name = grade_id(cell)
        if name and is_test(cell):
            comment = re.match(r"# (.+?)(?: \([\d.]+ points?\))?$", cell.source, re.MULTILINE)
            lead = part if part[-1:] in ("", "?") else f"{part}:"
            names[name] = f"{lead} {comment[1] if comment else name}".strip()
        elif name and is_grade(cell):
            names[name], question = question or name, ""
        elif cell.cell_type == "markdown":
            part = [part, *re.findall(r"^## (\d+\. .+)", cell.source, re.MULTILINE)][-1]
            asked = re.findall(r"^\*\*([A-Z]\. .+?) \(\d+ points?\)", cell.source, re.MULTILINE)
            question = [question, *asked][-1]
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


def slips(submitted: NotebookNode, graded: NotebookNode) -> list[str]:
    """Notes on the repairs to a notebook, and on each task that lost points to an error.

    A failed assertion is an ordinary wrong answer, and a task that was never started is an
    ordinary gap. Neither gets a note.
    """
    code = "\n".join(cell.source for cell in submitted.cells)
    tasks: dict[str, dict[str | None, None]] = defaultdict(dict)
    task, earlier = None, []
    for cell in graded.cells:
        raised = [error.ename for error in errors(cell)]
        if cell.cell_type == "code" and is_solution(cell):
            task = cell
        if not is_test(cell):
            earlier += raised
        elif raised and not (task and _is_skipped(task, code) and "NotImplementedError" in raised):
            # A name is often undefined because the cell that should have defined it failed.
            causes = [*(earlier[-1:] if "NameError" in raised else []), *raised]
            if cause := next((name for name in causes if name != "AssertionError"), None):
                tasks[_PLAIN_WORDS.get(cause, cause)][grade_id(task or cell)] = None
        elif not raised:
            earlier = []

    notes = [f"{cause} ({', '.join(map(str, names))})" for cause, names in tasks.items()]
    answers = [cell for cell in graded.cells if is_solution(cell)]
    if answers and all(_is_skipped(cell, code) for cell in answers):
        notes.append("no answers at all, so this may be the wrong file")
    return [*graded.metadata.hogcourse.notes, *notes]


def _is_skipped(answer: NotebookNode, code: str) -> bool:
    """Whether an answer cell is untouched, and its function was not written elsewhere either."""
    return answer.metadata.nbgrader.get("checksum") == compute_checksum(answer) and all(
        len(re.findall(rf"\bdef {name}\b|^{name} *=", code, re.MULTILINE)) <= 1
        for name in re.findall(r"^def (\w+)", answer.source, re.MULTILINE)
    )
