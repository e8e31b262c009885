"""The record of passed exercises, kept in the learner's own folder of lessons."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path

from ..._support.syllabus import Key, key_of
from ..._support.workspace import HIDDEN, saved_notebooks
from .catalogue import find_exercise

# There is an empty file for each passed exercise, so two notebooks can never spoil each other's.
_PASSED = Path(HIDDEN, "passed")


def is_recording(folder: Path) -> bool:
    """Whether ``hogcourse lab`` made this folder. Nothing is written to any other."""
    return (folder / HIDDEN).is_dir()


def record_pass(folder: Path, lesson: Key, name: str) -> None:
    """Note that an exercise was passed just now."""
    if is_recording(folder):
        with suppress(OSError):  # a full or read-only disk must not hide the verdict
            (folder / _PASSED).mkdir(exist_ok=True)
            _mark(folder, lesson, name).touch()


def passed(folder: Path) -> list[tuple[Key, str]]:
    """The lesson and name of every passed exercise, with the most recent last."""
    marks = sorted((folder / _PASSED).glob("*"), key=lambda mark: mark.stat().st_mtime_ns)
    keys = [key_of(mark.name) for mark in marks]
    return [
        (key, mark.name.removeprefix(f"{key:0>2}_"))
        for key, mark in zip(keys, marks, strict=True)
        if key is not None
    ]


def record_saved_passes(folder: Path) -> None:
    """Give a folder that has no record yet the passes that its saved notebooks show."""
    if (folder / _PASSED).exists():
        return
    for path in saved_notebooks(folder):
        with suppress(ValueError, KeyError, TypeError):  # a damaged notebook shows no passes
            for cell in json.loads(path.read_bytes())["cells"]:
                call = re.search(r"^check\((\d+), (\w+)\)", "".join(cell["source"]), re.MULTILINE)
                if call and "✓ Correct." in str(cell.get("outputs")):
                    lesson, exercise = find_exercise(int(call[1]), call[2])
                    record_pass(folder, lesson, exercise.name)
                    os.utime(_mark(folder, lesson, exercise.name), (path.stat().st_mtime,) * 2)


def last_worked_on(folder: Path, lessons: dict[Key, Path]) -> Path:
    """The notebook that was last saved or had an exercise passed, or else the first of `lessons`.

    The first does not count as work, because a learner goes back there to see their progress.
    """
    saved = saved_notebooks(folder)
    theirs = lessons | {key_of(path.name): path for path in saved}
    moments = [(path.stat().st_mtime, path) for path in saved]
    moments += [
        (_mark(folder, key, name).stat().st_mtime, theirs[key])
        for key, name in passed(folder)
        if key in theirs
    ]
    first = next(iter(lessons))
    later = [moment for moment in moments if key_of(moment[1].name) != first]
    return max(later)[1] if later else theirs[first]


def _mark(folder: Path, lesson: Key, name: str) -> Path:
    return folder / _PASSED / f"{lesson:0>2}_{name}"
