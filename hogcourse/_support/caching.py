"""Results kept on disk, under a key made of everything that they depend on."""

import functools
import hashlib
import inspect
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import joblib

from .fingerprints import UnknownCodeError, fingerprint
from .storage import atomic_path, results_folder

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

MAX_BYTES = 2 * 10**9
"""Past this size, the results that have gone unused for longest are deleted."""

# Read on import, so that it describes the code that is running, even if a file is edited later.
_PACKAGE = Path(__file__).parents[1]
_PACKAGE_DIGEST = fingerprint(sorted([*_PACKAGE.rglob("*.py"), *_PACKAGE.rglob("*.npz")]))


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
        path = results_folder() / f"{function.__name__}-{key}.joblib"
        with suppress(Exception):  # missing, or damaged in any way at all: compute it again
            return _load(path)
        result = function(*args, **kwargs)
        with suppress(OSError):  # a full or read-only disk must not cost the result
            _store(result, path)
            _trim(path.parent)
        return result

    return remembering


def _store(result: Any, path: Path) -> None:
    """Write a result, followed by the checksum of its bytes."""
    with atomic_path(path) as temporary, temporary.open("w+b") as file:
        joblib.dump(result, file)
        file.write(_checksum(file, file.tell()))


def _load(path: Path) -> Any:
    with path.open("rb") as file:
        if _checksum(file, path.stat().st_size - 32) != file.read():
            raise ValueError(f"{path} is damaged.")
        file.seek(0)
        result = joblib.load(file)
    with suppress(OSError):
        path.touch()  # marks it as recently used
    return result


def _checksum(file: Any, length: int) -> bytes:
    """The SHA-256 of a file's first `length` bytes. The file is left just after them."""
    digest = hashlib.sha256()
    file.seek(0)
    for start in range(0, length, 2**20):
        digest.update(file.read(min(2**20, length - start)))
    return digest.digest()


def _trim(folder: Path) -> None:
    """Delete the least recently used results, until the rest fit in `MAX_BYTES`."""
    files, total = {path: path.stat() for path in folder.glob("*.joblib")}, 0
    for path in sorted(files, key=lambda path: -files[path].st_mtime_ns):
        total += files[path].st_size
        if total > MAX_BYTES:
            path.unlink(missing_ok=True)


@functools.cache
def _library_versions() -> list[str]:
    return [version(name) for name in ("numpy", "pillow", "scikit-image", "scikit-learn", "scipy")]
