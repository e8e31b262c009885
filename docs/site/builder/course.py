"""The course's notebooks, in the parts that the contents show."""

from pathlib import Path

from hogcourse._support.syllabus import course_notebooks, position

from . import ROOT

_PARTS = {
    "Build HOG": range(8),
    "Name flowers": range(8, 13),
    "Find faces": range(13, 16),
    "Go further": range(16, 100),
}


def course_parts() -> dict[str, list[Path]]:
    """The lessons and the project of each part, in order."""
    notebooks = course_notebooks(ROOT / "notebooks")
    return {
        title: [path for key, path in notebooks.items() if position(key)[0] in numbers]
        for title, numbers in _PARTS.items()
    }
