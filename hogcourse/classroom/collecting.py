"""Plugins for ``nbgrader zip_collect``: from a learning platform's zips to a folder per student.

Every run reads all the downloads again. What it decided is kept in a record, so that students
keep their names from run to run, and ``nbgrader export`` can report every doubt.
"""

import json
import re
import shutil
import tempfile
import unicodedata
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import nbformat
from nbgrader.coursedir import CourseDirectory
from nbgrader.plugins import ExtractorPlugin, FileNameCollectorPlugin
from nbgrader.utils import rmtree

from .._support.storage import atomic_path
from .downloads import File, choose_notebook, is_zip, opened, read_download
from .layouts import Claim, is_receipt, read_layout
from .mending import fingerprint

EXTRA = "extra"
"""The subfolder of a submission for files that are kept but not graded."""

_TIMESTAMP = "timestamp.txt"


def read_record(course: CourseDirectory, assignment: str) -> dict:
    """What collecting found out about each student, and the files whose student is unknown."""
    path = _record_path(course, assignment)
    if not path.exists():
        return {"students": {}, "unplaced": []}
    return json.loads(path.read_text(encoding="utf-8"))


def _record_path(course: CourseDirectory, assignment: str) -> Path:
    return Path(course.root, "collected", f"{assignment}.json")


class OuterZipExtractor(ExtractorPlugin):
    """Sort the downloads into a folder for each student, laid out as nbgrader will grade it."""

    def extract(self, archive_path: str, extracted_path: str) -> None:
        """Read all of `archive_path`, and write the students' folders in `extracted_path`."""
        course = self.course = self.parent.coursedir
        release = self._folder(course.release_directory, ".")
        self.released = {path.name: nbformat.read(path, 4) for path in release.glob("*.ipynb")}
        if not self.released:
            self.parent.fail("Run `nbgrader generate_assignment %s` first.", course.assignment_id)
        record = read_record(course, course.assignment_id)
        entries = record["students"]

        with tempfile.TemporaryDirectory() as store:
            try:
                files, unplaced = self._read(Path(archive_path), Path(store))
            except ValueError as error:
                self.parent.fail("%s", error)
            for student, own in self._by_student(files, entries).items():
                target = Path(extracted_path, student)
                entries[student] = self._write(student, own, target, entries.get(student, {}))

        record["unplaced"] = _unsettled(unplaced, files)
        with atomic_path(_record_path(course, course.assignment_id)) as path:
            path.write_text(json.dumps(record, indent=1), encoding="utf-8")
        for path in record["unplaced"]:
            self.log.warning("Skipped a file whose path names no student: %s", path)

    def _folder(self, step: str, student: str) -> Path:
        return Path(self.course.format_path(step, student, self.course.assignment_id))

    def _read(self, archive: Path, store: Path) -> tuple[list[File], list[File]]:
        """The files whose students are known, and the others."""
        downloads: dict[Path, list[File]] = defaultdict(list)
        for path in sorted(archive.iterdir()):
            is_loose = path.is_file() and not is_zip(path)
            downloads[archive if is_loose else path] += read_download(path, store)
        submitted = Path(self.course.root, self.course.submitted_directory)
        known = {folder.name for folder in submitted.glob("*")}

        placed, unplaced = [], []
        for files in downloads.values():
            receipts = (
                file.content.read_text(encoding="utf-8-sig", errors="replace")
                for file in files
                if is_receipt(file.path)
            )
            claims = read_layout(
                [file.path for file in files],
                self.course.assignment_id,
                known,
                receipts,
                self.parent.collector_plugin_inst.named_regexp,
            )
            for file in files:
                if file.path in claims:
                    placed += opened(replace(file, claim=claims[file.path]))
                else:
                    unplaced.append(file)
        return placed, unplaced

    def _by_student(self, files: list[File], entries: dict[str, dict]) -> dict[str, list[File]]:
        """Give each person a name of their own, and the same one as before."""
        people = defaultdict(list)
        for file in files:
            people[_identity(file.claim)].append(file)
        names = {key: student for student, entry in entries.items() for key in entry["identities"]}
        taken = {student.casefold() for key, student in names.items() if "/" in key}
        plain = {key: _folder_name(own[0].claim) for key, own in people.items()}

        namesakes = defaultdict(list)
        for key, own in people.items():
            if own[0].claim.number:
                namesakes[plain[key].casefold()].append(key)
        for key, own in people.items():
            name, number = plain[key], own[0].claim.number
            if key in names:
                continue
            if not number:
                spellings = {student.casefold(): student for student in names.values()}
                names[key] = name if own[0].claim.id else spellings.get(name.casefold(), name)
                continue
            # Moodle's number changes with each assignment, so it is used only to part namesakes.
            rivals = [people[other] for other in namesakes[name.casefold()] if other != key]
            has_plain_name = (
                name.casefold() not in taken
                and not self._folder(self.course.submitted_directory, f"{name}_{number}").exists()
                and all(
                    self._seniority(name, own) > self._seniority(name, rival) for rival in rivals
                )
            )
            names[key] = name if has_plain_name else f"{name}_{number}"

        students: dict[str, list[File]] = defaultdict(list)
        for key, own in people.items():
            students[names[key]] += own
        return students

    def _seniority(self, name: str, files: list[File]) -> tuple[bool, float]:
        """Among namesakes, the plain name stays with the one who was collected under it."""
        folder = self._folder(self.course.submitted_directory, name)
        collected = {fingerprint(path) for path in folder.glob("*.ipynb")}
        if not collected:
            return False, 0
        first = min(file.download.stat().st_mtime for file in files)
        return any(file.digest in collected for file in files), -first

    def _write(self, student: str, files: list[File], target: Path, before: dict) -> dict:
        """Write one student's folder, and return their entry in the record."""
        submitted = self._folder(self.course.submitted_directory, student)
        notes = [f"{file.name} {file.problem}" for file in files if file.problem]
        # These notes could not be worked out again on a later run.
        lasting = set(before.get("lasting_notes", []))
        if not before and all(file.claim.is_guess for file in files):
            lasting.add(f"the student's name was guessed from {files[0].path}")

        claim, digests, has_new_work = files[0].claim, {}, False
        target.mkdir()
        for name in self.released:
            chosen, doubts = choose_notebook(files, self.released, name)
            notes += doubts
            old = fingerprint(submitted / name) if (submitted / name).exists() else None
            if chosen:
                claim, digests[name] = chosen.claim, chosen.digest
            # While nothing new comes, a repair that the instructor made stays.
            stays = old and digests.get(name) in (None, old, before.get("digests", {}).get(name))
            if chosen and old and not before and all(file.digest != old for file in files):
                # With no record of how that notebook got there, only the dates can decide.
                stays = (submitted / name).stat().st_mtime >= chosen.download.stat().st_mtime
                verb = "kept" if stays else "replaced"
                lasting.add(f"{verb} a notebook that is in no download; the other is in {EXTRA}/")
            if stays:
                shutil.copyfile(submitted / name, target / name)
            elif chosen:
                shutil.copyfile(chosen.content, target / name)
                has_new_work = True
                lasting = {note for note in lasting if not note.startswith("kept")}
                # Without its old result, a plain `nbgrader autograde` grades just this work again.
                if (graded := self._folder(self.course.autograded_directory, student)).exists():
                    rmtree(str(graded))

        _keep_the_rest(files, submitted, target)
        if not has_new_work and (submitted / _TIMESTAMP).exists():
            shutil.copyfile(submitted / _TIMESTAMP, target / _TIMESTAMP)
        elif claim.time:
            (target / _TIMESTAMP).write_text(claim.time.isoformat(" "))
        identities = {_identity(file.claim) for file in files}
        return {
            "identities": sorted(identities.union(before.get("identities", []))),
            "name": _folder_name(claim),
            "number": next((file.claim.number for file in files if file.claim.number), ""),
            "late": claim.late,
            "digests": digests,
            "notes": notes,
            "lasting_notes": sorted(lasting),
        }


class PlatformCollector(FileNameCollectorPlugin):
    """Pass the folders that `OuterZipExtractor` has written on to nbgrader."""

    def collect(self, submitted_file: str) -> dict | None:
        """The file's student, and its path within their submission."""
        if not Path(self.parent._format_collect_path(self.parent.archive_directory)).is_dir():
            return None  # Nothing was extracted, so this file is left over from an earlier run.
        extracted = self.parent._format_collect_path(self.parent.extracted_directory)
        student, *inside = Path(submitted_file).relative_to(extracted).parts
        return {"student_id": student, "file_id": "/".join(inside)}


def _keep_the_rest(files: list[File], submitted: Path, target: Path) -> None:
    """Keep one copy of every other file, whether it is in a download or was collected before."""
    earlier = (path for path in sorted(submitted.rglob("*")) if path.is_file())
    rest = {fingerprint(path): (path, path.name) for path in earlier if path.name != _TIMESTAMP}
    rest |= {file.digest: (file.content, file.name) for file in files}
    for notebook in target.iterdir():
        rest.pop(fingerprint(notebook), None)
    (target / EXTRA).mkdir()
    for digest, (source, name) in rest.items():
        prefix = f"{digest[:8]}_"
        shutil.copyfile(source, target / EXTRA / f"{prefix}{_safe(name.removeprefix(prefix))}")


def _unsettled(unplaced: list[File], placed: list[File]) -> list[str]:
    """The nameless files, but for those that the instructor has copied into a student's folder."""
    copies = {file.digest: file.download for file in placed if file.download.is_dir()}
    return [
        f"{file.download.name}/{file.path}" if is_zip(file.download) else file.path
        for file in unplaced
        # Brightspace adds an index to its zips.
        if file.name != "index.html" and copies.get(file.digest, file.download) == file.download
    ]


def _identity(claim: Claim) -> str:
    """The same for all of one person's files. Only one with a Moodle number holds a slash."""
    name = _folder_name(claim) if claim.id else _folder_name(claim).casefold()
    return f"{name}/{claim.number}" if claim.number else name


def _folder_name(claim: Claim) -> str:
    return _safe("_".join(filter(None, [claim.name, claim.id])))


def _safe(name: str) -> str:
    """A name that nbgrader can use for a file, and in a glob pattern."""
    name = re.sub(r"[][*?/\\\x00-\x1f]", "_", unicodedata.normalize("NFC", name))
    return name.encode(errors="replace")[-200:].decode(errors="ignore").strip(". ") or "_"
