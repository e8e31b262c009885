"""The plugin for ``nbgrader export``: a CSV that is safe to open and says what needs a look."""

import csv
import re
from pathlib import Path
from typing import Any

import nbformat
from nbgrader.api import Assignment, Gradebook
from nbgrader.plugins import ExportPlugin

from .._support.storage import atomic_path
from .collecting import EXTRA
from .mending import fingerprint

COLUMNS = (
    *("assignment", "duedate", "timestamp", "student_id", "last_name", "first_name", "email"),
    *("raw_score", "late_submission_penalty", "score", "max_score"),
    *("answers_to_mark", "needs_a_look"),
)

# One slip of these kinds can cost a whole task that is otherwise right.
_SUSPICIOUS_ERRORS = {
    "CellTimeoutError": "a cell ran out of time",
    "SyntaxError": "syntax error",
    "IndentationError": "syntax error",
    "TabError": "syntax error",
    "MemoryError": "a cell ran out of memory",
    "ImportError": "an import failed",
    "ModuleNotFoundError": "an import failed",
}


class SpreadsheetExport(ExportPlugin):
    """nbgrader's columns and two more. Work that could not be graded gets no score, not a zero."""

    def export(self, gradebook: Gradebook) -> None:
        """Write a row for each student and each assignment that anyone has handed in."""
        folders = {
            assignment: self._submitted(assignment.name)
            for assignment in gradebook.assignments
            if not self.assignment or assignment.name in map(str, self.assignment)
        }
        people = {student.id: student for student in gradebook.students}
        everyone = sorted(set(people).union(*folders.values()))
        rows = [
            {key: getattr(people.get(student), key, "") for key in COLUMNS[4:7]}
            | self._result(assignment, student, submitted.get(student))
            for assignment, submitted in folders.items()
            for student in everyone
            if (submitted or assignment.submissions)
            and (not self.student or student in map(str, self.student))
        ]
        target = self.to or "grades.csv"
        # Without the byte order mark of utf-8-sig, Excel garbles accents.
        with atomic_path(target) as path, path.open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.DictWriter(file, COLUMNS, quoting=csv.QUOTE_NONNUMERIC)
            writer.writeheader()
            writer.writerows({key: as_text(value) for key, value in row.items()} for row in rows)
        self.log.info("Wrote %d rows to %s", len(rows), target)
        for row in rows:
            if row["needs_a_look"]:
                self.log.warning("Look at %(assignment)s by %(student_id)s: %(needs_a_look)s", row)

    def _submitted(self, assignment: str) -> dict[str, Path]:
        course = self.parent.coursedir
        folders = Path(course.root, course.submitted_directory).glob(f"*/{assignment}")
        return {folder.parent.name: folder for folder in folders}

    def _result(self, assignment: Assignment, student: str, submitted: Path | None) -> dict:
        row = {"assignment": assignment.name, "student_id": student}
        row |= {"duedate": assignment.duedate, "max_score": assignment.max_score}
        work = next((work for work in assignment.submissions if work.student.id == student), None)
        if submitted is None and work is None:
            return row | {"raw_score": 0.0, "score": 0.0, "needs_a_look": "nothing handed in"}

        course, notes, is_graded = self.parent.coursedir, [], work is not None
        graded = Path(course.format_path(course.autograded_directory, student, assignment.name))
        if submitted:
            for notebook in assignment.notebooks:
                name = f"{notebook.name}.ipynb"
                obstacle = _obstacle(submitted / name, graded / name)
                notes += [obstacle] if obstacle else _notes(graded / name)
                is_graded = is_graded and not obstacle
            if any(submitted.glob(f"{EXTRA}/*.ipynb")):
                notes.append(f"further notebooks in {EXTRA}/ were not graded")
        row["needs_a_look"] = "; ".join(notes)
        if work is None or not is_graded:
            return row
        grades = [grade for notebook in work.notebooks for grade in notebook.grades]
        return row | {
            "timestamp": work.timestamp,
            "raw_score": work.score,
            "late_submission_penalty": work.late_submission_penalty,
            "score": max(0.0, work.score - work.late_submission_penalty),
            "answers_to_mark": sum(grade.needs_manual_grade for grade in grades),
        }


def as_text(value: Any) -> Any:
    """Put an apostrophe before text that a spreadsheet would run, or turn into something else.

    Examples
    --------
    >>> [as_text(value) for value in ["=1+1", "007", "3-4", "20417", "Zoë", 9.5]]
    ["'=1+1", "'007", "'3-4", '20417', 'Zoë', 9.5]
    """
    if not isinstance(value, str) or re.fullmatch(r"[1-9]\d{0,10}", value):
        return value
    return f"'{value}" if re.match(r"\s*[=+\-@]|[\t\r\n]|\d[\d\s.,:/eE%+-]*$", value) else value


def _obstacle(submitted: Path, graded: Path) -> str | None:
    """Why a notebook has no valid score, or None if it has one."""
    if not submitted.exists():
        return f"not graded: {submitted.name} is missing"
    if not graded.exists():
        try:
            nbformat.read(submitted, as_version=4)
        except Exception:  # nbformat raises many kinds, depending on the damage
            return "not graded: the file is not a readable notebook"
        return "not graded: it crashed or could not be stopped, or autograde has not been run"
    record = nbformat.read(graded, as_version=4).metadata.get("hogcourse", {})
    if record.get("fingerprint") != fingerprint(submitted):
        return "not graded: changed since it was graded, so run autograde with --force"
    return None


def _notes(graded: Path) -> list[str]:
    notebook = nbformat.read(graded, as_version=4)
    errors = {output.get("ename") for cell in notebook.cells for output in cell.get("outputs", [])}
    found = {note for error, note in _SUSPICIOUS_ERRORS.items() if error in errors}
    return [*notebook.metadata.hogcourse.notes, *sorted(found)]
