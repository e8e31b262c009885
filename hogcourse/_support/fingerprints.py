"""Digests of values, to tell whether a stored result still answers a call."""

import copyreg
import hashlib
import inspect
import re
import sys
from collections.abc import Iterator
from functools import reduce
from pathlib import Path
from typing import Any

import numpy as np

# These parts of the package only teach, draw or print, so no stored result depends on them.
_NOT_COMPUTING = re.compile(
    r"hogcourse\.(classroom|cli|exercises|explorers|figures|plots|reference|toys"
    r"|_support\.(kernel_startup|progress|report|syllabus|wording|workspace))\b"
)
# The cache's key holds a digest of the other parts, and these libraries' versions. Any other code
# may read a global or a file that has changed since, so it has no fingerprint.
_KNOWN_CODE = {"hogcourse", "numpy", "PIL", "scipy", "skimage", "sklearn"}
_KNOWN_CODE |= {"builtins", "collections", "copyreg", "functools"}


class UnknownCodeError(ValueError):
    """A value holds code from outside this package's computation and its libraries."""


def computing_files() -> list[Path]:
    """The package's code and weights on which a result can depend."""
    package = Path(__file__).parents[1]
    return [
        path
        for path in sorted([*package.rglob("*.py"), *package.rglob("*.npz")])
        if not _NOT_COMPUTING.match(".".join(path.relative_to(package.parent).parts))
    ]


def fingerprint(value: Any) -> str:
    """A digest that changes whenever `value` does.

    A ``Path`` counts by the bytes of its file, not by its name or date; a ``str`` is only text.
    Functions and classes count by name, and other objects by their class and their state.

    Raises
    ------
    UnknownCodeError
        If `value` holds, at any depth, a function or class of the user's own.

    Examples
    --------
    >>> fingerprint({"bins": 9}) == fingerprint({"bins": 9}) != fingerprint({"bins": 8})
    True
    """
    return hashlib.sha256(repr(_essence(value)).encode()).hexdigest()[:32]


def _essence(value: Any) -> Any:
    """Reduce a value to nested lists of text and numbers."""
    if value is None or type(value) in (str, bytes, bool, int, float):
        return value
    if isinstance(value, Path):
        return "file", hashlib.sha256(value.read_bytes()).hexdigest()
    if type(value) is np.ndarray and not value.dtype.hasobject:
        return str(value.dtype), value.shape, hashlib.sha256(value.tobytes()).hexdigest()
    if type(value) in (list, tuple) or type(value) is np.ndarray:
        return [_essence(item) for item in value]
    if type(value) is dict:
        return [(_essence(name), _essence(item)) for name, item in value.items()]
    if type(value) in (set, frozenset):
        return "set", sorted(repr(_essence(item)) for item in value)
    if inspect.isfunction(value) or inspect.isclass(value):
        return _name_of_known_code(value, value.__qualname__)
    try:  # ask how pickle would rebuild it
        reducer = copyreg.dispatch_table.get(type(value))
        recipe = reducer(value) if reducer else value.__reduce_ex__(4)
    except TypeError as error:
        raise UnknownCodeError(f"A {type(value).__name__} has no fingerprint.") from error
    if isinstance(recipe, str):  # a compiled function
        return _name_of_known_code(value, recipe)
    return _essence([list(part) if isinstance(part, Iterator) else part for part in recipe])


def _name_of_known_code(code: Any, name: str) -> str:
    module = getattr(code, "__module__", None) or type(code).__module__
    found = reduce(
        lambda home, part: getattr(home, part, None), name.split("."), sys.modules.get(module)
    )
    # A wrapper can borrow a known name, and a closure can hide state, so look the name up.
    is_known = module.partition(".")[0] in _KNOWN_CODE and not _NOT_COMPUTING.match(module)
    if not is_known or found is not code:
        raise UnknownCodeError(f"{module}.{name} is not code that the cache can vouch for.")
    return f"{module}.{name}"
