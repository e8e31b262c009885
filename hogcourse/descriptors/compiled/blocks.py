"""The twin of ``group_blocks`` and ``normalize_blocks`` together."""

import numpy as np
from numpy.typing import DTypeLike

from ..blocks import CAP, EPSILON, NORMS, Norm
from .jit import fast_kernel

_L1, _L1_SQRT, _L2, _L2_HYS = range(len(NORMS))


def cells_to_blocks(
    cells: np.ndarray, block_size: tuple[int, int], norm: Norm, scale: float, dtype: DTypeLike
) -> np.ndarray:
    """Normalise every block, one cell apart, of ``scale * cells``.

    Parameters
    ----------
    cells : (cell rows, cell columns, bins) ndarray of float32
        Not negative, and at least one block large.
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
    _normalize(cells, block_size[0], NORMS.index(norm), scale, blocks.reshape(*grid, -1))
    return blocks


@fast_kernel
def _normalize(cells: np.ndarray, rows: int, norm: int, scale: float, out: np.ndarray) -> None:
    # A block is too short for vector instructions to pay, so the loops run along a whole row
    # of blocks: `values[k, x]` is number k of block x.
    count, size, bins = out.shape[1], out.shape[2], cells.shape[2]
    columns = size // (rows * bins)
    values, factor = np.empty((size, count), np.float32), np.empty(count, np.float32)
    band = np.empty((rows, bins, cells.shape[1]), np.float32)
    for y in range(len(cells)):
        _transpose(cells[y], band[y % rows])
        top = y - rows + 1
        if top < 0:
            continue
        for k in range(size):
            row, column = k // (columns * bins), k // bins % columns
            source = band[(top + row) % rows, k % bins, column:]
            for x in range(count):
                values[k, x] = source[x] * np.float32(scale)
        _inverse_lengths(values, norm >= _L2, factor)
        if norm == _L2_HYS:
            for k in range(size):
                for x in range(count):
                    values[k, x] = min(values[k, x] * factor[x], np.float32(CAP))
            _inverse_lengths(values, True, factor)
        for k in range(size):
            for x in range(count):
                values[k, x] *= factor[x]
            if norm == _L1_SQRT:
                for x in range(count):
                    values[k, x] = np.sqrt(values[k, x])
        _transpose(values, out[top])


@fast_kernel
def _transpose(source: np.ndarray, target: np.ndarray) -> None:
    for i in range(target.shape[0]):
        for j in range(target.shape[1]):
            target[i, j] = source[j, i]


@fast_kernel
def _inverse_lengths(values: np.ndarray, squared: bool, factor: np.ndarray) -> None:
    for x in range(len(factor)):
        factor[x] = EPSILON**2 if squared else EPSILON
    for k in range(len(values)):
        for x in range(len(factor)):
            factor[x] += values[k, x] * values[k, x] if squared else values[k, x]
    for x in range(len(factor)):
        factor[x] = np.float32(1) / (np.sqrt(factor[x]) if squared else factor[x])
