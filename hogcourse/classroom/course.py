"""The instructor's folder: the assignments' sources and a configuration, never overwritten."""

import os
from pathlib import Path

from .._support.storage import atomic_path, notebooks_folder

CONFIG = "nbgrader_config.py"


def set_up_course(folder: Path) -> list[str]:
    """Add to `folder` whichever of the course's files it lacks, and say what was done."""
    shipped = notebooks_folder() / "assignments"
    files = {Path(CONFIG): shipped / CONFIG}
    for notebook in sorted(shipped.glob("[0-9]*/*.ipynb")):
        files["source" / notebook.relative_to(shipped)] = notebook
        # Where a learning platform's zip goes, for `nbgrader zip_collect`.
        archive = folder / "downloaded" / notebook.parent.name / "archive"
        archive.mkdir(parents=True, exist_ok=True)

    news = []
    for name, original in files.items():
        target = folder / name
        if not os.path.lexists(target):
            with atomic_path(target) as temporary:
                temporary.write_bytes(original.read_bytes())
            news.append(f"Added {name}")
        elif target.read_bytes() != original.read_bytes():
            news.append(f"Kept your {name}, which differs from {original}")
    if b"hogcourse.classroom" not in (folder / CONFIG).read_bytes():
        news.append(
            f"Your {CONFIG} lacks the course's safeguards. End it with the two lines "
            "`from hogcourse.classroom.settings import configure` and `configure(c)`."
        )
    return news
