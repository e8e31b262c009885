"""The learner's folder: copies of the lessons that an upgrade refreshes but never overwrites."""

import hashlib
import json
from pathlib import Path

from .storage import atomic_path, notebooks_folder
from .syllabus import Key, course_notebooks, key_of

# This holds a receipt for each version of a lesson that the folder was given: an empty file, named
# by the lesson's digest. Unlike an index, receipts cannot be half written or be lost in a race.
HIDDEN = ".hogcourse"

_NEW = " is new."


def copy_lessons(folder: Path, source: Path | None = None) -> tuple[dict[Key, Path], list[str]]:
    """Bring `folder` up to date with the course's lessons, projects and glossary.

    A missing lesson is copied, and one that holds no edits or results is refreshed. Where the
    learner has saved a lesson that has since changed, the new version is written beside theirs.

    Returns
    -------
    lessons : dict
        The path of each lesson and project in `folder`, in the course's order.
    news : list of str
        One sentence for each lesson that has changed, or is new, since the folder was made.
    """
    source = source or notebooks_folder()
    lessons = course_notebooks(source)
    is_first_visit = not (folder / HIDDEN).exists()
    (folder / HIDDEN).mkdir(parents=True, exist_ok=True)
    notebooks = [*lessons.values(), *source.glob("glossary.ipynb")]
    news = [_deliver(path.read_bytes(), folder / path.name) for path in notebooks]
    copies = {key: folder / path.name for key, path in lessons.items()}
    return copies, [line for line in news if line and not (is_first_visit and line.endswith(_NEW))]


def saved_notebooks(folder: Path) -> list[Path]:
    """The lessons and projects that the learner has saved, with the most recent last."""
    paths = [path for path in folder.glob("*.ipynb") if key_of(path.name) is not None]
    saved = [p for p in paths if p.is_file() and not _is_untouched(p)]
    return sorted(saved, key=lambda path: path.stat().st_mtime_ns)


def newest_copy(folder: Path, lesson: Path) -> Path:
    """The folder's copy of the present version of one of the course's notebooks."""
    beside = _beside(lesson.read_bytes(), folder / lesson.name)
    return beside if beside.exists() else folder / lesson.name


def _deliver(lesson: bytes, target: Path) -> str | None:
    """Put one lesson in place, and say what the learner should know about it."""
    receipt, news = _receipt(lesson, target), None
    if not target.exists():
        _write(lesson, target)
        news = None if receipt.exists() else target.name + _NEW
    elif receipt.exists() or _cells(target.read_bytes(), "source") == _cells(lesson, "source"):
        pass
    elif _is_untouched(target):
        _write(lesson, target)
        news = f"{target.name} has been updated."
    else:
        beside = _beside(lesson, target)
        if not beside.exists():
            _write(lesson, beside)
        news = f"{target.name} has changed. Yours is untouched; the new one is {beside.name}."
    receipt.touch()
    _receipt(_cells(lesson, "source", "outputs"), target).touch()
    return news


def _is_untouched(path: Path) -> bool:
    """Whether a notebook holds no work. JupyterLab saves even one that was only opened."""
    notebook = path.read_bytes()
    forms = notebook, _cells(notebook, "source", "outputs")
    return any(_receipt(form, path).exists() for form in forms)


def _beside(lesson: bytes, target: Path) -> Path:
    return target.with_stem(f"{target.stem}_new_{_receipt(lesson, target).name[:6]}")


def _receipt(lesson: bytes, target: Path) -> Path:
    return target.parent / HIDDEN / hashlib.sha256(lesson).hexdigest()


def _cells(notebook: bytes, *fields: str) -> bytes:
    """These fields of each cell, however they were saved. A damaged file is returned whole."""
    try:
        cells = json.loads(notebook)["cells"]
        parts = [["".join(map(str, cell.get(field, ""))) for field in fields] for cell in cells]
    except (ValueError, KeyError, TypeError, AttributeError):
        return notebook
    return json.dumps(parts).encode()


def _write(lesson: bytes, target: Path) -> None:
    with atomic_path(target) as temporary:
        temporary.write_bytes(lesson)
