"""The plugin for ``nbgrader export``: a CSV that is safe to open and says what needs a look."""

import csv
import re
from pathlib import Path
from typing import Any

import nbformat
from nbgrader.api import Assignment, Gradebook
from nbgrader.plugins import ExportPlugin

from .._support.storage import atomic_path
from .collecting import EXTRA, read_record
from .results import obstacle, slips

_PERSONAL = ("last_name", "first_name", "email")
COLUMNS = (
    *("assignment", "duedate", "timestamp", "student_id", *_PERSONAL),
    *("raw_score", "late_submission_penalty", "score", "max_score"),
    *("answers_to_mark", "needs_a_look", "late"),
)

UNKNOWN = "(unknown)"
"""The student in the row of a file whose path names nobody."""


class SpreadsheetExport(ExportPlugin):
    """Adds three columns to nbgrader's. Work that was not graded gets no score, not a zero."""

    def export(self, gradebook: Gradebook) -> None:
        """Write a row for each student and each assignment that anyone has handed in."""
        course = self.parent.coursedir
        records = {each.name: read_record(course, each.name) for each in gradebook.assignments}
        folders = {name: self._submitted(name) for name in records}
        people = {student.id: student for student in gradebook.students}
        everyone = set(people).union(*folders.values())
        # These names are good for one assignment only, so their absence from another means nothing.
        passing = {
            student
            for record in records.values()
            for student, entry in record["students"].items()
            if student.startswith("anon_") or (entry["number"] and student != entry["name"])
        }

        rows = []
        for assignment in gradebook.assignments:
            if self.assignment and assignment.name not in map(str, self.assignment):
                continue
            record, submitted = records[assignment.name], folders[assignment.name]
            students = set(submitted) | {work.student.id for work in assignment.submissions}
            if students and not any(student.startswith("anon_") for student in students):
                students |= everyone - passing
            rows += [
                {key: getattr(people.get(student), key, "") for key in _PERSONAL}
                | _add_collecting(
                    self._result(assignment, student, submitted.get(student), record["students"]),
                    record["students"],
                    everyone,
                )
                for student in sorted(students)
                if not self.student or student in map(str, self.student)
            ]
            rows += [
                {"assignment": assignment.name, "student_id": UNKNOWN}
                | {"needs_a_look": f"not collected: no student is named by {path}"}
                for path in record["unplaced"]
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

    def _result(
        self, assignment: Assignment, student: str, submitted: Path | None, entries: dict
    ) -> dict:
        row = {"assignment": assignment.name, "student_id": student}
        row |= {"duedate": assignment.duedate, "max_score": assignment.max_score}
        work = next((work for work in assignment.submissions if work.student.id == student), None)
        if submitted is None and work is None:
            return row | {"raw_score": 0.0, "score": 0.0, "needs_a_look": "nothing handed in"}

        course, is_graded = self.parent.coursedir, work is not None
        notes: list[str] = []
        graded = Path(course.format_path(course.autograded_directory, student, assignment.name))
        if submitted:
            extras = [path.name for path in submitted.glob(f"{EXTRA}/*")]
            for notebook in assignment.notebooks:
                name = f"{notebook.name}.ipynb"
                if reason := obstacle(submitted / name, graded / name):
                    notes, is_graded = [*notes, reason], False
                else:
                    before, after = (nbformat.read(step / name, 4) for step in (submitted, graded))
                    notes += slips(before, after, extras)
            if student not in entries and any(name.endswith(".ipynb") for name in extras):
                notes.append(f"further notebooks in {EXTRA}/ were not graded")
        if work is None or not is_graded:
            return row | {"needs_a_look": "; ".join(notes)}
        grades = [grade for notebook in work.notebooks for grade in notebook.grades]
        # nbgrader keeps a mark given by hand, even when corrected work deserves more.
        if stale := [g.name for g in grades if g.needs_manual_grade and g.manual_score is not None]:
            notes.append(f"graded again since you marked it ({', '.join(sorted(stale))})")
        return row | {
            "needs_a_look": "; ".join(notes),
            "timestamp": work.timestamp,
            "late": "LATE" if work.total_seconds_late else "",
            "raw_score": work.score,
            "late_submission_penalty": work.late_submission_penalty,
            "score": max(0.0, work.score - work.late_submission_penalty),
            "answers_to_mark": sum(grade.needs_manual_grade for grade in grades),
        }


def _add_collecting(row: dict, entries: dict[str, dict], everyone: set[str]) -> dict:
    """Add to a student's row what was noticed when their work was collected."""
    if not (entry := entries.get(row["student_id"])):
        return row
    notes = [row["needs_a_look"], *entry["notes"], *entry["lasting_notes"]]
    same_name = re.compile(rf"{re.escape(entry['name'])}_\d+", re.IGNORECASE)
    if entry["number"] and any(map(same_name.fullmatch, everyone)):
        notes.append(f"has a namesake; this is the work with Moodle's number {entry['number']}")
    late = "LATE" if entry["late"] else row.get("late", "")
    return row | {"late": late, "needs_a_look": "; ".join(filter(None, notes))}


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
