"""The learner's folder: copies of the lessons that an upgrade refreshes but never overwrites."""

import hashlib
import json
from pathlib import Path

from .storage import atomic_path, notebooks_folder

# An empty file for each version of a lesson that the folder was given, named by its digest.
# Unlike an index, these cannot be half written, or be lost in a race between two commands.
_RECEIPTS = ".hogcourse"


def copy_lessons(folder: Path, source: Path | None = None) -> tuple[list[str], list[str]]:
    """Bring `folder` up to date with the course's lessons.

    A missing lesson is copied, and one that the learner never saved is refreshed. Where they
    have saved a lesson that has since changed, the new version is written beside theirs.

    Returns
    -------
    lessons : list of str
        The lessons' file names, in order.
    news : list of str
        One sentence for each lesson that changed.
    """
    lessons = sorted((source or notebooks_folder()).glob("[0-9][0-9]_*.ipynb"))
    (folder / _RECEIPTS).mkdir(parents=True, exist_ok=True)
    news = [_deliver(lesson.read_bytes(), folder / lesson.name) for lesson in lessons]
    return [lesson.name for lesson in lessons], [line for line in news if line]


def _deliver(lesson: bytes, target: Path) -> str | None:
    """Put one lesson in place, and say what the learner should know about it."""
    receipt, news = _receipt(lesson, target), None
    if not target.exists():
        _write(lesson, target)
    elif receipt.exists() or _sources(target.read_bytes()) == _sources(lesson):
        pass
    elif _receipt(target.read_bytes(), target).exists():
        _write(lesson, target)
        news = f"{target.name} has been updated."
    else:
        beside = target.with_stem(f"{target.stem}_new_{receipt.name[:6]}")
        if not beside.exists():
            _write(lesson, beside)
        news = f"{target.name} has changed. Yours is untouched; the new one is {beside.name}."
    receipt.touch()
    return news


def _receipt(lesson: bytes, target: Path) -> Path:
    return target.parent / _RECEIPTS / hashlib.sha256(lesson).hexdigest()


def _sources(notebook: bytes) -> list[str] | None:
    """A notebook's text and code without its outputs, or None if it is not a notebook."""
    try:
        return ["".join(cell["source"]) for cell in json.loads(notebook)["cells"]]
    except (ValueError, KeyError, TypeError):
        return None


def _write(lesson: bytes, target: Path) -> None:
    with atomic_path(target) as temporary:
        temporary.write_bytes(lesson)
