"""Where the course keeps data and results, and how it writes them safely."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """The folder of the data sets: ``HOGCOURSE_DATA``, or the platform's usual place."""
    default = platformdirs.user_data_path("hogcourse", appauthor=False) / "data"
    return Path(os.environ.get("HOGCOURSE_DATA") or default).expanduser().absolute()


def cache_folder() -> Path:
    """The folder of results that can be computed again: ``HOGCOURSE_CACHE``, or the usual one."""
    default = platformdirs.user_cache_path("hogcourse", appauthor=False)
    return Path(os.environ.get("HOGCOURSE_CACHE") or default).expanduser().absolute()


def is_offline() -> bool:
    """Whether ``HOGCOURSE_OFFLINE`` forbids downloads."""
    return os.environ.get("HOGCOURSE_OFFLINE", "") not in ("", "0")


def notebooks_folder() -> Path:
    """The course's own notebooks: inside an installed package, or beside it in a checkout."""
    package = Path(__file__).parents[1]
    return (
        package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    )


@contextmanager
def atomic_path(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield a temporary path, which replaces the file `path` only if the block succeeds.

    An interrupted write therefore leaves the old file, or none, but never half of one.
    """
    target = Path(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    temporary = target.with_name(f".{uuid.uuid4().hex}{target.suffix}")
    try:
        yield temporary
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)
