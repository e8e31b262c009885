"""Cutting pieces out of arrays: boxes out of a picture, and blocks out of a grid of cells."""

import numpy as np

from .jit import fast_kernel, kernel


@kernel
def _neighbours(start: float, end: float, count: int, limit: int) -> tuple[np.ndarray, np.ndarray]:
    """For `count` samples from `start` to `end`: the two nearest pixels, and the second's share."""
    pixels, shares = np.empty((count, 2), np.uint32), np.empty(count, np.float32)
    for i in range(count):
        position = min(max(start + (i + 0.5) * (end - start) / count - 0.5, 0), limit - 1)
        pixels[i, 0], pixels[i, 1] = int(position), min(int(position) + 1, limit - 1)
        shares[i] = position - int(position)
    return pixels, shares


@fast_kernel
def sample_box(planes: np.ndarray, box: np.ndarray, crop: np.ndarray) -> None:
    """Fill a ``(C, h, w)`` crop from a box in ``(C, H, W)`` planes of uint8.

    This is bilinear, like SciPy's ``map_coordinates`` with ``order=1``. Beyond the picture, its
    outermost pixels repeat. A box that is given from right to left is mirrored.
    """
    channels, height, width = crop.shape
    columns, of_right = _neighbours(box[0], box[2], width, planes.shape[2])
    rows, of_lower = _neighbours(box[1], box[3], height, planes.shape[1])
    first, last = np.uint64(columns.min()), np.uint64(columns.max() + 1)
    line = np.empty(planes.shape[2], np.float32)
    for channel in range(channels):
        for y in range(height):
            upper, lower = planes[channel, rows[y, 0]], planes[channel, rows[y, 1]]
            share, target = of_lower[y], crop[channel, y]
            for x in range(first, last):
                top = np.float32(upper[x])
                # The added half makes the conversion below round to the nearest.
                line[x] = top + share * (np.float32(lower[x]) - top) + np.float32(0.5)
            for i in range(width):
                left = line[columns[i, 0]]
                target[i] = np.int32(left + of_right[i] * (line[columns[i, 1]] - left))


@kernel
def gather_rows(
    values: np.ndarray, starts: np.ndarray, offsets: np.ndarray, patterns: np.ndarray
) -> np.ndarray:
    """Copy one row of values for each of the `starts`. No index is checked.

    This is ``values[starts[:, None] + offsets[patterns]]``, without its large table of indices.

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
