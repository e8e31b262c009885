"""Bilinear sampling of a colour picture, equal to SciPy's ``map_coordinates`` with ``order=1``.

One loop cuts, scales and pads. Doing those in turn with Pillow takes longer than all the rest of
a detection.
"""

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
def sample_boxes(planes: np.ndarray, boxes: np.ndarray, height: int, width: int) -> np.ndarray:
    """Resample ``(N, 4)`` boxes of ``(3, H, W)`` uint8 planes, as ``(N, 3, height, width)``.

    Beyond the picture, its outermost pixels repeat.
    """
    crops = np.empty((len(boxes), 3, height, width), np.uint8)
    line = np.empty(planes.shape[2], np.float32)
    for n in range(len(boxes)):
        columns, of_right = _neighbours(boxes[n, 0], boxes[n, 2], width, planes.shape[2])
        rows, of_lower = _neighbours(boxes[n, 1], boxes[n, 3], height, planes.shape[1])
        first, last = np.uint64(columns.min()), np.uint64(columns.max() + 1)
        for channel in range(3):
            for y in range(height):
                upper, lower = planes[channel, rows[y, 0]], planes[channel, rows[y, 1]]
                share, target = of_lower[y], crops[n, channel, y]
                for x in range(first, last):
                    top = np.float32(upper[x])
                    line[x] = top + share * (np.float32(lower[x]) - top) + np.float32(0.5)
                for i in range(width):
                    left = line[columns[i, 0]]
                    target[i] = np.int32(left + of_right[i] * (line[columns[i, 1]] - left))
    return crops
