"""Results kept on disk, under a key made of everything that they depend on."""

import functools
import inspect
import pickle
import re
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any, ParamSpec, TypeVar
from zipfile import ZipFile

from .fingerprints import UnknownCodeError, computing_files, fingerprint
from .storage import atomic_path, results_folder

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

MAX_BYTES = 2 * 10**9
"""Past this size, the results that have gone unused for longest are deleted."""

# Read on import, so that it describes the code that is running, even if a file is edited later.
_PACKAGE_DIGEST = fingerprint(computing_files())


def cached(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Decorate a slow, pure function of this package, so that each result is computed only once.

    A call whose arguments hold the user's own code is always computed. A result is written whole
    or not at all, so an interrupted kernel, or two at once, can do no harm.
    The undecorated function is the result's ``__wrapped__``.
    """
    signature = inspect.signature(function)
    identity = [function.__module__, function.__qualname__]

    @functools.wraps(function)
    def remembering(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        call = signature.bind(*args, **kwargs)
        call.apply_defaults()
        try:
            key = fingerprint([identity, call.arguments, _PACKAGE_DIGEST, _library_versions()])
        except (UnknownCodeError, RecursionError):
            key = None
        if key is None:
            return function(*args, **kwargs)
        path = results_folder() / f"{function.__name__}-{key}.zip"
        with suppress(Exception):  # missing, or damaged in any way at all: compute it again
            return _load(path)
        result = function(*args, **kwargs)
        with suppress(OSError):  # a full or read-only disk must not cost the result
            _store(result, path)
            _trim(path.parent)
        return result

    return remembering


def _store(result: Any, path: Path) -> None:
    """Write a result inside a zip file, whose checksum will show any damage."""
    with atomic_path(path) as temporary, ZipFile(temporary, "w") as archive:
        archive.writestr("result", pickle.dumps(result, pickle.HIGHEST_PROTOCOL))


def _load(path: Path) -> Any:
    with ZipFile(path) as archive:
        result = pickle.loads(archive.read("result"))
    with suppress(OSError):
        path.touch()  # marks it as recently used
    return result


def _trim(folder: Path) -> None:
    """Delete the least recently used results, until the rest fit in `MAX_BYTES`."""
    ours = [path for path in folder.iterdir() if re.fullmatch(r"\w+-[0-9a-f]{32}", path.stem)]
    files, total = {path: path.stat() for path in ours}, 0
    for path in sorted(files, key=lambda path: -files[path].st_mtime_ns):
        total += files[path].st_size
        if total > MAX_BYTES:
            path.unlink(missing_ok=True)


@functools.cache
def _library_versions() -> list[str]:
    return [version(name) for name in ("numpy", "pillow", "scikit-image", "scikit-learn", "scipy")]
