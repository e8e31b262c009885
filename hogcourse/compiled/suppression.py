"""The compiled version of :func:`hogcourse.detection.suppression.leaders_in_order`.

Survivors are filed in a coarse grid of tiles, so a box meets only its neighbours, and the time
grows in step with the number of boxes instead of with its square.
"""

import numpy as np

from .jit import kernel, read_only


def find_leaders(boxes: np.ndarray, max_overlap: float, by_centre: bool) -> np.ndarray:
    """For each of the ``(N, 4)`` boxes, sorted best first, the survivor that claims it."""
    if not len(boxes):
        return np.empty(0, int)
    x0, y0, x1, y1 = boxes.T
    left, top = x0.min(), y0.min()
    # Tiles about as large as a box, but never many more tiles than boxes.
    typical_side = np.sqrt(np.mean(np.maximum(x1 - x0, y1 - y0) ** 2))
    tile = max(typical_side, max(x1.max() - left, y1.max() - top) / np.sqrt(len(boxes))) or 1
    spans = ((boxes - [left, top, left, top]) / tile).astype(np.int64)
    # Each tile heads a chain of entries. An entry names a survivor, and the entry before it.
    # The arrays are made here because Numba is slow to compile NumPy's functions.
    head = np.full((spans[:, 3].max() + 1, spans[:, 2].max() + 1), -1)
    entries = np.empty(((spans[:, 2:] - spans[:, :2] + 1).prod(axis=1).sum(), 2), np.int64)
    leader, rule = np.arange(len(boxes)), (float(max_overlap), bool(by_centre))
    _claim(read_only(boxes), read_only(spans), *rule, head, entries, leader)
    return leader


@kernel
def _claim(
    boxes: np.ndarray,
    spans: np.ndarray,
    max_overlap: float,
    by_centre: bool,
    head: np.ndarray,
    entries: np.ndarray,
    leader: np.ndarray,
) -> None:
    """Fill in `leader`. `spans` holds each box's first and last tile, across and down."""
    used = 0
    for i in range(len(boxes)):
        x0, y0, x1, y1 = boxes[i, 0], boxes[i, 1], boxes[i, 2], boxes[i, 3]
        x, y, area = (x0 + x1) / 2, (y0 + y1) / 2, (x1 - x0) * (y1 - y0)
        for row in range(spans[i, 1], spans[i, 3] + 1):
            for column in range(spans[i, 0], spans[i, 2] + 1):
                entry = head[row, column]
                while entry >= 0:
                    j, entry = entries[entry, 0], entries[entry, 1]
                    left, top, right, bottom = boxes[j, 0], boxes[j, 1], boxes[j, 2], boxes[j, 3]
                    across = max(min(x1, right) - max(x0, left), 0.0)
                    shared = across * max(min(y1, bottom) - max(y0, top), 0.0)
                    overlap = shared / ((right - left) * (bottom - top) + area - shared)
                    inside = by_centre & (left < x) & (x < right) & (top < y) & (y < bottom)
                    if (overlap > max_overlap) | inside:
                        leader[i] = min(leader[i], j)
        if leader[i] == i:
            for row in range(spans[i, 1], spans[i, 3] + 1):
                for column in range(spans[i, 0], spans[i, 2] + 1):
                    entries[used, 0], entries[used, 1] = i, head[row, column]
                    head[row, column] = used
                    used += 1
