"""The compiled version of NumPy's ``values[starts[:, None] + offsets[patterns]]``.

NumPy would first build that table of indices, which is twice the size of the result.
"""

import numpy as np

from .jit import kernel


@kernel
def gather_rows(
    values: np.ndarray, starts: np.ndarray, offsets: np.ndarray, patterns: np.ndarray
) -> np.ndarray:
    """Copy one row of values for each of the `starts`. No index is checked.

    Parameters
    ----------
    values : (count,) ndarray
    starts, patterns : (rows,) ndarray of int
        Where each row begins in `values`, and which row of the `offsets` it follows from there.
    offsets : (patterns, columns) ndarray of uint32
    """
    rows = np.empty((len(starts), offsets.shape[1]), values.dtype)
    for index in range(len(starts)):
        row, source, steps = rows[index], values[starts[index] :], offsets[patterns[index]]
        for column in range(len(row)):
            row[column] = source[steps[column]]
    return rows
