"""Plugins for ``nbgrader zip_collect``: from a learning platform's zip to a folder per student."""

import re
import shutil
import unicodedata
from collections import defaultdict
from functools import cached_property
from pathlib import Path

from nbgrader.plugins import ExtractorPlugin, FileNameCollectorPlugin

EXTRA = "extra"
"""The subfolder of a submission for files that are kept but not graded."""

LAYOUTS = {
    "Moodle": r"(?P<student_id>[^/]+)_(?P<number>\d+)_assignsubmission_file.+",
    # It starts with the assignment's title, which ends at the first underscore unless it is ours.
    "Blackboard": r"(?:[^/]*?ASSIGNMENT[^/_]*|[^/]+?)_(?P<student_id>[^/]+?)"
    r"_attempt_(?P<timestamp>\d{4}(-\d\d){5})_[^/]+",
    "Canvas": r"(?P<student_id>[^/_]+)_(?:LATE_|late_)?(?P<id>\d+)_\d+_[^/]+",
    "a folder for each student": r"(?P<student_id>[^/]+)/[^/]+\.ipynb",
}
"""How the end of a file's path inside the zip names the student. The first to match is used."""


class OuterZipExtractor(ExtractorPlugin):
    """Unpack the platform's zips, but no zip inside them: one corrupt zip would stop them all."""

    def extract(self, archive_path: str, extracted_path: str) -> None:
        """Give each zip or folder in `archive_path` its own folder in `extracted_path`."""
        for source in sorted(Path(archive_path).iterdir()):
            target = Path(extracted_path, source.name)
            if source.is_dir():
                shutil.copytree(source, target / source.name)
            elif source.suffix.lower() == ".zip":
                try:
                    shutil.unpack_archive(source, target, "zip")
                except shutil.ReadError:
                    self.parent.fail("%s is not a whole zip file. Download it again.", source)
            else:
                target.mkdir()
                shutil.copy(source, target)


class PlatformCollector(FileNameCollectorPlugin):
    """Find each file's student, and grade their notebook whatever they have renamed it to."""

    def collect(self, submitted_file: str) -> dict | None:
        """The student and the name to file it under, or None if its student is unknown."""
        return self._plan.get(Path(submitted_file))

    @cached_property
    def _plan(self) -> dict[Path, dict]:
        app, course = self.parent, self.parent.coursedir
        release = Path(course.format_path(course.release_directory, ".", course.assignment_id))
        expected = [path.name for path in release.glob("*.ipynb")]
        if not expected:
            app.fail("Run `nbgrader generate_assignment %s` first.", course.assignment_id)
        extracted = Path(app._format_collect_path(app.extracted_directory))
        title = re.escape(course.assignment_id)
        known = [layout.replace("ASSIGNMENT", title) for layout in LAYOUTS.values()]
        layouts = [self.named_regexp] if self.named_regexp else known

        plan = {}
        for student, files in _by_student(extracted, layouts).items():
            graded = _choose_notebooks(files, expected)
            newest = max((files[path].get("timestamp") or "" for path in graded), default="")
            for count, path in enumerate(files, 1):
                name = graded.get(path, f"{EXTRA}/{count}_{path.name}")
                plan[path] = {"student_id": student, "file_id": name, "timestamp": _time(newest)}
        return plan


def _by_student(extracted: Path, layouts: list[str]) -> dict[str, dict[Path, dict]]:
    """Each student's files, with what their paths say."""
    found = {}
    for path in sorted(extracted.rglob("*")):
        inside = path.relative_to(extracted).parts[1:]
        if path.is_file() and not any(part.startswith((".", "__MACOSX")) for part in inside):
            matches = (re.search(f"(?:^|/)(?:{layout})$", "/".join(inside)) for layout in layouts)
            if match := next(filter(None, matches), None):
                found[path] = match.groupdict()

    numbers = defaultdict(set)
    for facts in found.values():
        numbers[facts["student_id"].casefold()].add(facts.get("number"))
    students: dict[str, dict[Path, dict]] = defaultdict(dict)
    for path, facts in found.items():
        # Moodle's number changes with each assignment, so it is used only to part namesakes.
        has_namesake = len(numbers[facts["student_id"].casefold()]) > 1
        parts = [
            facts["student_id"],
            facts.get("id"),
            facts.get("number") if has_namesake else None,
        ]
        name = unicodedata.normalize("NFC", "_".join(filter(None, parts)))
        # nbgrader uses the name as a folder and as a glob pattern.
        students[re.sub(r"[][*?/\\]", "_", name).strip(". ") or "_"][path] = facts
    return students


def _choose_notebooks(files: dict[Path, dict], expected: list[str]) -> dict[Path, str]:
    """For each expected notebook, the latest attempt; within it, the file that kept its name."""
    chosen = {}
    for name in expected:
        ranked = [
            (facts.get("timestamp") or "", path.name.endswith(name), path)
            for path, facts in files.items()
            if path.suffix == ".ipynb" and (len(expected) == 1 or path.name.endswith(name))
        ]
        if ranked:
            chosen[max(ranked)[-1]] = name
    return chosen


def _time(stamp: str) -> str | None:
    """Blackboard's 2027-01-30-15-00-00, which nbgrader misreads, in the usual form."""
    return re.sub(r"^(\d{4}-\d\d-\d\d)-(\d\d)-(\d\d)-(\d\d)$", r"\1 \2:\3:\4", stamp) or None
