"""Step 5: group neighbouring cells into blocks, and divide the contrast out of each."""

from typing import Literal

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .._support.validation import Size, one_of, positive_pair

Norm = Literal["L1", "L1-sqrt", "L2", "L2-Hys"]
NORMS: tuple[Norm, ...] = ("L1", "L1-sqrt", "L2", "L2-Hys")

EPSILON = 1e-5
"""Added to a block's length, so that a flat block gives zeros instead of 0 / 0."""

ENERGY_FLOOR = 1e-4
"""The same for the 31-number HOG, which adds it to the square of the length."""

CAP = 0.2
"""The most that L2-Hys lets one value keep, before it normalises again."""


def group_blocks(cells: np.ndarray, block_size: Size = 2, stride: Size = 1) -> np.ndarray:
    """Slide a window over the grid of cells.

    Parameters
    ----------
    cells : (cell rows, cell columns, bins) ndarray
    block_size, stride : int or (rows, columns)
        Both count cells. Blocks overlap when the stride is less than the size.

    Returns
    -------
    (block rows, block columns, rows, columns, bins) ndarray
        A read-only view of `cells`.

    Examples
    --------
    >>> group_blocks(np.zeros((16, 16, 9))).shape
    (15, 15, 2, 2, 9)
    """
    rows, columns = positive_pair(block_size, "block_size")
    down, across = positive_pair(stride, "stride")
    if rows > cells.shape[0] or columns > cells.shape[1]:
        raise ValueError(
            f"A block of {rows}×{columns} cells does not fit in a grid of "
            f"{cells.shape[0]}×{cells.shape[1]}; use smaller cells or a smaller block."
        )
    windows = sliding_window_view(cells, (rows, columns, cells.shape[2]))
    return windows[::down, ::across, 0]


def normalize_blocks(
    blocks: np.ndarray, norm: Norm = "L2-Hys", epsilon: float = EPSILON
) -> np.ndarray:
    """Divide each block by its own length.

    Parameters
    ----------
    blocks : (..., rows, columns, bins) ndarray
    norm : {"L1", "L1-sqrt", "L2", "L2-Hys"}
        L1 measures length as the sum, L2 as the root of the sum of squares. L1-sqrt then takes
        square roots; L2-Hys caps the values at 0.2 and normalises once more.
    epsilon : float

    Returns
    -------
    ndarray, shaped like `blocks`

    Examples
    --------
    >>> normalize_blocks(np.array([[[30.0, 40.0]]]), "L2").round(3)
    array([[[0.6, 0.8]]])
    """
    one_of(norm, NORMS, "norm")
    within_block = (-3, -2, -1)
    if norm in ("L1", "L1-sqrt"):
        unit = blocks / (np.abs(blocks).sum(within_block, keepdims=True) + epsilon)
        return np.sqrt(unit) if norm == "L1-sqrt" else unit
    unit = blocks / np.sqrt(np.square(blocks).sum(within_block, keepdims=True) + epsilon**2)
    return normalize_blocks(np.minimum(unit, CAP), "L2", epsilon) if norm == "L2-Hys" else unit


def average_over_blocks(blocks: np.ndarray) -> np.ndarray:
    """Average each cell's copies in blocks that lie one cell apart, to draw them as glyphs.

    Parameters
    ----------
    blocks : (block rows, block columns, rows, columns, bins) ndarray

    Returns
    -------
    (cell rows, cell columns, bins) ndarray

    Examples
    --------
    >>> cells = np.arange(24.0).reshape(3, 4, 2)
    >>> np.array_equal(average_over_blocks(group_blocks(cells)), cells)
    True
    """
    down, across, rows, columns, bins = blocks.shape
    total = np.zeros((down + rows - 1, across + columns - 1, bins))
    copies = np.zeros_like(total)
    for row, column in np.ndindex(rows, columns):
        total[row : row + down, column : column + across] += blocks[:, :, row, column]
        copies[row : row + down, column : column + across] += 1
    return total / copies
