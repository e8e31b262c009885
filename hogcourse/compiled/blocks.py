"""The compiled version of ``group_blocks`` and ``normalize_blocks`` together."""

import numpy as np
from numpy.typing import DTypeLike

from ..descriptors.blocks import CAP, EPSILON, NORMS, Norm
from .jit import fast_kernel

_L1, _L1_SQRT, _L2, _L2_HYS = range(len(NORMS))
_BAND = 32  # rows of blocks at a time, to stay in the processor's cache


def cells_to_blocks(
    cells: np.ndarray, block_size: tuple[int, int], norm: Norm, scale: float, dtype: DTypeLike
) -> np.ndarray:
    """Normalise every block, one cell apart, of ``scale * cells``.

    Parameters
    ----------
    cells : (cell rows, cell columns, bins) ndarray of float32 or float64
        Not negative, and at least one block large. The arithmetic has their precision.
    block_size : (rows, columns)
    norm : str
    scale : float
    dtype : float32 or float64

    Returns
    -------
    (block rows, block columns, rows, columns, bins) ndarray of that `dtype`
    """
    grid = (cells.shape[0] - block_size[0] + 1, cells.shape[1] - block_size[1] + 1)
    blocks = np.empty((*grid, *block_size, cells.shape[2]), dtype=dtype)
    # Scaling the cells is the same as scaling epsilon the other way, which costs nothing.
    out = blocks.reshape(*grid, block_size[0], -1)
    _normalize(cells, block_size[0], block_size[1], NORMS.index(norm), EPSILON / scale, out)
    return blocks


@fast_kernel
def _normalize(
    cells: np.ndarray, rows: int, columns: int, norm: int, epsilon: float, out: np.ndarray
) -> None:
    width, bins, run = cells.shape[1], cells.shape[2], out.shape[3]
    cap = np.float32(CAP if norm == _L2_HYS else 2)
    for top in range(0, len(out), _BAND):
        band = cells[top : top + _BAND + rows - 1]
        first, second = _factors(band.reshape(-1, bins), width, rows, columns, norm, epsilon)
        source, target = band.reshape(-1), out[top : top + _BAND].reshape(-1)
        written = 0
        for y in range(len(band) - rows + 1):
            for corner in range(y * width, y * width + out.shape[1]):
                before, after = first[corner], second[corner]
                for row in range(rows):
                    start = (corner + row * width) * bins
                    # Unsigned indices spare Numba the check for negative ones.
                    for i in range(run):
                        value = source[np.uint64(start + i)]
                        target[np.uint64(written + i)] = min(value * before, cap) * after
                    written += run
        if norm == _L1_SQRT:
            for i in range(len(target)):
                target[i] = np.sqrt(target[i])


@fast_kernel
def _factors(
    cells: np.ndarray, width: int, rows: int, columns: int, norm: int, epsilon: float
) -> tuple[np.ndarray, np.ndarray]:
    """What the block at each cell is multiplied by, before and after the cap.

    One block is too short for vector instructions to pay, so the loops run across all blocks,
    even those that would wrap round the grid's edge.
    """
    planes = np.empty((cells.shape[1], len(cells)), cells.dtype)
    for bin_ in range(len(planes)):
        for cell in range(len(cells)):
            planes[bin_, cell] = cells[cell, bin_]
    count = len(cells) - (rows - 1) * width - (columns - 1)
    first = np.full(count, epsilon**2 if norm >= _L2 else epsilon, cells.dtype)
    second = np.full(count, EPSILON**2 if norm == _L2_HYS else 1, cells.dtype)
    for is_second in range(2 if norm == _L2_HYS else 1):
        for cell in range(rows * columns):
            for bin_ in range(len(planes)):
                values = planes[bin_, cell // columns * width + cell % columns :]
                if is_second:
                    for x in range(count):
                        capped = min(values[x] * first[x], np.float32(CAP))
                        second[x] += capped * capped
                else:
                    for x in range(count):
                        first[x] += values[x] * values[x] if norm >= _L2 else values[x]
        total = second if is_second else first
        for x in range(count):
            total[x] = np.float32(1) / (np.sqrt(total[x]) if norm >= _L2 else total[x])
    return first, second
