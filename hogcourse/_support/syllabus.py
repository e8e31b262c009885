"""The course's notebooks, the keys that name them, and their order."""

import re
from pathlib import Path

Key = int | str
"""A lesson's name in ``check`` and ``quiz``: ``4``, ``"11b"`` or ``"project_1"``."""

_PROJECT_FOLLOWS = {"project_1": 7, "project_2": 12, "project_3": 15}


def key_of(file_name: str) -> Key | None:
    """The key of a notebook, or None if it is neither a lesson nor a project.

    Examples
    --------
    >>> [key_of(name) for name in ("04_cells.ipynb", "11b_fisher.ipynb", "project_1_hog.ipynb")]
    [4, '11b', 'project_1']
    """
    match = re.match(r"(\d\d[b-z]?|project_[123])_", file_name)
    if not match:
        return None
    return int(match[1]) if match[1].isdigit() else match[1]


def position(key: Key) -> tuple[int, str]:
    """Where a lesson or project comes in the course, for sorting."""
    if isinstance(key, int):
        return key, ""
    return (_PROJECT_FOLLOWS[key], key) if key in _PROJECT_FOLLOWS else (int(key[:2]), key[2:])


def course_notebooks(folder: Path) -> dict[Key, Path]:
    """Every lesson and project in `folder`, in the order in which they are taken."""
    paths = folder.glob("*.ipynb")
    found = {key: path for path in paths if (key := key_of(path.name)) is not None}
    return {key: found[key] for key in sorted(found, key=position)}
