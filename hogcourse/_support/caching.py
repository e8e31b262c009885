"""Results kept on disk, under a key made of everything that they depend on."""

import dataclasses
import functools
import hashlib
import inspect
import sys
import uuid
from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import joblib
import numpy as np

from .storage import atomic_path, cache_folder

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def cached(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Decorate a slow, pure function, so that each of its results is computed only once.

    The key is the :func:`fingerprint` of the function and its arguments. A result is written
    whole or not at all, so an interrupted kernel, or two at once, can do no harm.
    The undecorated function is the result's ``__wrapped__``.
    """
    signature = inspect.signature(function)

    @functools.wraps(function)
    def remembering(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        call = signature.bind(*args, **kwargs)
        call.apply_defaults()
        key = fingerprint([function, call.arguments, _library_versions()])
        path = cache_folder() / "results" / f"{function.__name__}-{key}.joblib"
        with suppress(Exception):  # missing, or damaged in any way at all: compute it again
            return joblib.load(path)
        result = function(*args, **kwargs)
        # A full or read-only disk must not cost the result.
        with suppress(OSError), atomic_path(path) as temporary:
            joblib.dump(result, temporary)
        return result

    return remembering


def fingerprint(value: Any) -> str:
    """A digest that changes whenever `value` does.

    A ``Path`` counts by the bytes of its file, not by its name or date; a ``str`` is only text.
    Functions, dataclasses and scikit-learn estimators also count by their code: the module that
    defines them, and the modules of this package whose functions or classes it imports.

    Examples
    --------
    >>> fingerprint({"bins": 9}) == fingerprint({"bins": 9}) != fingerprint({"bins": 8})
    True
    """
    return hashlib.sha256(repr(_essence(value)).encode()).hexdigest()[:32]


def _essence(value: Any) -> Any:
    """Reduce a value to nested lists of text and numbers."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Path):
        return "file", hashlib.sha256(value.read_bytes()).hexdigest()
    if isinstance(value, np.ndarray) and value.dtype != object:
        return value.dtype.str, value.shape, hashlib.sha256(value.tobytes()).hexdigest()
    if isinstance(value, list | tuple | np.ndarray):
        return [_essence(item) for item in value]
    if isinstance(value, Mapping):
        return {repr(name): _essence(item) for name, item in value.items()}
    if inspect.isclass(value) and value.__module__ == "__main__":
        return uuid.uuid4().hex  # a notebook's class has no source to read, so it never matches
    if inspect.isfunction(value) and not value.__module__.startswith("hogcourse."):
        return inspect.getsource(value), _code_digest(value.__module__)
    if inspect.isfunction(value) or inspect.isclass(value):
        return value.__qualname__, _code_digest(value.__module__)
    if dataclasses.is_dataclass(value):
        fields = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        return _essence([type(value), fields])
    if hasattr(value, "get_params"):
        return _essence([type(value), dict(sorted(vars(value).items()))])
    return joblib.hash(value)


@functools.cache
def _code_digest(module: str) -> str:
    """Digest the source of this package's modules that `module` is, or draws on."""
    seen: set[str] = set()
    waiting = {module}
    while waiting:
        seen.add(name := waiting.pop())
        members = vars(sys.modules[name]).values()
        homes = {
            member.__name__ if inspect.ismodule(member) else getattr(member, "__module__", None)
            for member in members
            if callable(member) or inspect.ismodule(member)
        }
        waiting |= {str(home) for home in homes if _is_ours(home)} - seen
    sources = (Path(inspect.getfile(sys.modules[name])) for name in sorted(filter(_is_ours, seen)))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


def _is_ours(module: Any) -> bool:
    return isinstance(module, str) and module.startswith("hogcourse.")


@functools.cache
def _library_versions() -> list[str]:
    return [version(name) for name in ("numpy", "pillow", "scikit-image", "scikit-learn", "scipy")]
