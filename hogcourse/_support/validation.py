"""Checks of arguments, with errors that name the value and the remedy."""

from collections.abc import Collection
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

Size = int | tuple[int, int]
"""``(rows, columns)``, or one number for a square."""

_WHOLE = int | Integral  # the plain type first, because it is quicker to test


def positive_int(value: Any, name: str) -> int:
    """Return `value` as an int, if it is a whole number of at least 1."""
    if isinstance(value, bool) or not isinstance(value, _WHOLE) or value < 1:
        raise ValueError(f"{name} is {value!r}; use a whole number of at least 1.")
    return int(value)


def positive_pair(value: Any, name: str) -> tuple[int, int]:
    """Return ``(rows, columns)`` from a pair of whole numbers, or from one for a square.

    Examples
    --------
    >>> positive_pair(8, "cell_size")
    (8, 8)
    """
    pair = tuple(value) if hasattr(value, "__len__") else (value, value)
    if len(pair) != 2:
        raise ValueError(f"{name} is {value!r}; use one whole number, or (rows, columns).")
    return positive_int(pair[0], name), positive_int(pair[1], name)


def plain_array(image: ArrayLike) -> np.ndarray:
    """Return a picture as an ordinary array, unless that would silently drop a mask."""
    if type(image) is not np.ndarray and np.ma.is_masked(image):
        raise ValueError("The picture has masked pixels; give them values with .filled() first.")
    return np.asarray(image)


def one_of(value: Any, choices: Collection[Any], name: str) -> None:
    """Refuse a `value` that is not among the `choices`."""
    if value not in list(choices):
        raise ValueError(f"{name} is {value!r}; use one of {', '.join(map(repr, choices))}.")
