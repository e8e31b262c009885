"""The one way in which this package compiles a loop."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import numba
import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])

# Serial and without the GIL, so that threads and forked processes can all call a kernel.
# NumPy's error model drops the check for division by zero, which would stop vectorisation.
_compile = partial(numba.njit, nogil=True, error_model="numpy")


def kernel(function: Function, **options: Any) -> Function:
    """Compile `function` on its first call, and keep the result on disk where that is possible."""
    try:
        return _compile(cache=True, **options)(function)
    except RuntimeError:  # neither the install nor the home folder is writable
        return _compile(**options)(function)


def fast_kernel(function: Function) -> Function:
    """Like :func:`kernel`, but free to reorder sums and fuse products: the last bit may differ."""
    return kernel(function, fastmath={"reassoc", "contract", "nsz", "arcp", "nnan"})


def read_only(array: np.ndarray) -> np.ndarray:
    """A contiguous, read-only view, so that a kernel is compiled for just one kind of array."""
    view = np.ascontiguousarray(array).view()
    view.setflags(write=False)
    return view
