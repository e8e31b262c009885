"""The compiled twin of :func:`hogcourse.descriptors.preprocessing.resize`, for grey ``uint8``.

It gives the same pixels, but for rounding where Pillow blends the rows first. It is quicker
because it blends whole rows at a time, and turns the picture on its side to blend the columns.
"""

import numpy as np

from .jit import kernel, read_only

_BITS = 22  # weights are whole multiples of 2 ** -22


def resize_grey(grey: np.ndarray, rows: int, columns: int) -> np.ndarray:
    """Resample an ``(H, W)`` picture of ``uint8`` to ``(rows, columns)``, bicubically."""
    return _resize(read_only(grey), rows, columns)


@kernel
def _resize(grey: np.ndarray, rows: int, columns: int) -> np.ndarray:
    narrowed = np.empty((len(grey), columns), np.uint8)
    starts, weights = _filter(grey.shape[1], columns)
    for top in range(0, len(grey), 64):  # a strip small enough to turn within the cache
        strip = grey[top : top + 64]
        turned = np.empty((strip.shape[1], len(strip)), np.uint8)
        _turn(strip, turned)
        _turn(_blend_rows(turned, starts, weights), narrowed[top : top + 64])
    return _blend_rows(narrowed, *_filter(len(grey), rows))


@kernel
def _turn(source: np.ndarray, target: np.ndarray) -> None:
    for y in range(source.shape[0]):
        for x in range(source.shape[1]):
            target[x, y] = source[y, x]


@kernel
def _filter(old: int, new: int) -> tuple[np.ndarray, np.ndarray]:
    """For each new row, the first old row that it blends, and the weights from there on."""
    scale = old / new
    stretch = max(scale, 1.0)
    starts, weights = np.empty(new, np.int64), np.zeros((new, int(4 * stretch) + 2), np.int32)
    cubic = np.empty(weights.shape[1])
    for row in range(new):
        centre = (row + 0.5) * scale
        starts[row] = max(int(centre - 2 * stretch + 0.5), 0)
        count, total = min(int(centre + 2 * stretch + 0.5), old) - starts[row], 0.0
        for k in range(count):
            d = min(abs((starts[row] + k + 0.5 - centre) * (1 / stretch)), 2.0)
            cubic[k] = (1.5 * d - 2.5) * d * d + 1 if d < 1 else 2 - ((d - 5) * d + 8) * d / 2
            total += cubic[k]
        for k in range(count):
            weights[row, k] = int(cubic[k] / total * 2**_BITS + np.copysign(0.5, cubic[k]))
    return starts, weights


@kernel
def _blend_rows(picture: np.ndarray, starts: np.ndarray, weights: np.ndarray) -> np.ndarray:
    width = picture.shape[1]
    result, total = np.empty((len(starts), width), np.uint8), np.empty(width, np.int32)
    for row in range(len(starts)):
        for x in range(width):
            total[x] = 1 << (_BITS - 1)  # a half, so that the shift below rounds
        for k in range(weights.shape[1]):
            weight = weights[row, k]
            if weight != 0:
                line = picture[starts[row] + k]
                for x in range(width):
                    total[x] += weight * line[x]
        for x in range(width):
            result[row, x] = min(max(total[x] >> _BITS, 0), 255)
    return result
