"""Where the course keeps data and results, and how it writes them safely."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def user_path(path: str | os.PathLike[str]) -> Path:
    """A path as its user means it: ``~/a.jpg`` is at home, but ``~WRD0001.jpg`` is only a name."""
    given = Path(path)
    names_a_home = given.parts[:1] == ("~",) or (len(given.parts) > 1 and not given.parent.exists())
    return Path(os.path.expanduser(given)) if names_a_home else given  # noqa: PTH111 (never raises)


def data_folder() -> Path:
    """The folder of the data sets: ``HOGCOURSE_DATA``, or the platform's usual place."""
    import platformdirs

    default = platformdirs.user_data_path("hogcourse", appauthor=False) / "data"
    return user_path(os.environ.get("HOGCOURSE_DATA") or default).absolute()


def cache_folder() -> Path:
    """The folder of results that can be computed again: ``HOGCOURSE_CACHE``, or the usual one."""
    import platformdirs

    default = platformdirs.user_cache_path("hogcourse", appauthor=False)
    return user_path(os.environ.get("HOGCOURSE_CACHE") or default).absolute()


def results_folder() -> Path:
    """Where results are kept. The cache folder around it may hold the user's own files."""
    return cache_folder() / "results"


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
def atomic_path(path: str | os.PathLike[str], *, overwrite: bool = True) -> Iterator[Path]:
    """Yield a temporary path, which replaces the file `path` only if the block succeeds.

    An interrupted write therefore leaves the old file, or none, but never half of one. Unless
    `overwrite` is true, a file that exists by then stays, and ``FileExistsError`` is raised.
    """
    target = user_path(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    temporary = target.with_name(f".{uuid.uuid4().hex}{target.suffix}")
    try:
        yield temporary
        if not overwrite:
            target.touch(exist_ok=False)  # of two writers, only one can claim the name
        temporary.replace(target)
    except OSError as error:
        if error.errno and error.filename in (None, str(temporary)):
            error.filename, error.filename2 = str(target), None  # the user knows no other name
        raise
    finally:
        with suppress(OSError):  # it may never have been made, and that error must show
            temporary.unlink()
