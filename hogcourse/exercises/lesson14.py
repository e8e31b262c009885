"""Exercises for lesson 14: sliding windows."""

from functools import partial

import numpy as np

from ._engine import Case, Draw, Exercise

Box = tuple[float, float, float, float]


def window_box(row: int, column: int, scale: float) -> Box:
    x0, y0 = 6 * column, 6 * row  # in the pixels of the shrunken picture
    return x0 / scale, y0 / scale, (x0 + 36) / scale, (y0 + 36) / scale


def _fixed_size(row: int, column: int, scale: float) -> Box:
    x0, y0, _, _ = window_box(row, column, scale)
    return x0, y0, x0 + 36, y0 + 36


def overlap(a: Box, b: Box) -> float:
    width = max(0, min(a[2], b[2]) - max(a[0], b[0]))
    height = max(0, min(a[3], b[3]) - max(a[1], b[1]))
    shared = width * height
    areas = (a[2] - a[0]) * (a[3] - a[1]) + (b[2] - b[0]) * (b[3] - b[1])
    return shared / (areas - shared)


def _unclipped(a: Box, b: Box, *, clip_product: bool = False) -> float:
    shared = np.prod(np.minimum(a[2:], b[2:]) - np.maximum(a[:2], b[:2]))
    shared = max(shared, 0) if clip_product else shared
    return shared / (sum((box[2] - box[0]) * (box[3] - box[1]) for box in (a, b)) - shared)


def keep_best(overlaps: np.ndarray, scores: np.ndarray, limit: float) -> list[int]:
    kept: list[int] = []
    for box in np.argsort(-scores):
        if all(overlaps[box, survivor] <= limit for survivor in kept):
            kept.append(int(box))
    return kept


def _dropped_boxes_suppress(overlaps: np.ndarray, scores: np.ndarray, limit: float) -> list[int]:
    order = np.argsort(-scores)
    return [box for n, box in enumerate(order) if (overlaps[box, order[:n]] <= limit).all()]


def _one_survivor_suppresses(
    overlaps: np.ndarray, scores: np.ndarray, limit: float, *, which: int
) -> list[int]:
    kept: list[int] = []
    for box in np.argsort(-scores):
        if not kept or overlaps[box, kept[which]] <= limit:
            kept.append(box)
    return kept


def _candidates(draw: Draw) -> Case:
    above = np.triu(draw.whole(0, 6, "N", "N"), 1) / 10
    return above + above.T + np.eye(len(above)), draw.scores("N"), draw.whole(0, 6) / 10


_PAIR = np.array([[1, 0.6, 0], [0.6, 1, 0], [0, 0, 1]])
_CHAIN = np.array([[1, 0.5, 0.1], [0.5, 1, 0.5], [0.1, 0.5, 1]])

_GAPS = "Boxes that are apart have a negative width or height, and two negatives make an area. "

EXERCISES = [
    Exercise(
        solution=window_box,
        cases=[(1, 2, 1.0), (1, 2, 0.5)],
        inputs=lambda draw: (draw.whole(0, 30), draw.whole(0, 30), draw.whole(10, 200) / 100),
        mistakes={
            "Your x and y are swapped: columns count across, and rows count down.": (
                lambda row, column, scale: window_box(column, row, scale)
            ),
            "You are multiplying by the scale. The original is the larger picture, so divide.": (
                lambda row, column, scale: window_box(row, column, 1 / scale)
            ),
            "The corner is right, but the window's size must be scaled back too.": _fixed_size,
            "The row and column count cells. Each is 6 pixels.": (
                lambda row, column, scale: window_box(row / 6, column / 6, scale)
            ),
        },
        hints=[
            "First find the box in the shrunken picture. Each step is one cell of 6 pixels.",
            "At a scale of 0.5, every length in the original is twice as long.",
        ],
    ),
    Exercise(
        solution=overlap,
        cases=[((0, 0, 4, 4), (2, 0, 6, 4)), ((0, 0, 4, 4), (6, 6, 9, 9))],
        inputs=lambda draw: (tuple(draw.boxes().tolist()), tuple(draw.boxes().tolist())),
        mistakes={
            _GAPS + "Stop each at 0.": _unclipped,
            _GAPS + "Stop each at 0 before you multiply, not after.": (
                lambda a, b: _unclipped(a, b, clip_product=True)
            ),
            "Your union counts the shared part twice. Subtract it once.": (
                lambda a, b: overlap(a, b) / (1 + overlap(a, b))
            ),
        },
        hints=[
            "The shared part runs from the later of the two starts to the earlier of the two ends.",
            "Use `max(0, ...)` on its width and on its height. The union is both areas, less that.",
        ],
    ),
    Exercise(
        solution=keep_best,
        cases=[(_PAIR, np.array([1.5, 2.0, 1.7]), 0.3), (_CHAIN, np.array([3.0, 2.0, 1.0]), 0.3)],
        inputs=_candidates,
        tied="scores",
        mistakes={
            "The weakest box is winning. `np.argsort` puts the lowest score first.": (
                lambda overlaps, scores, limit: keep_best(overlaps, -scores, limit)
            ),
            "The first box in the list is winning, whatever its score. Go by falling score.": (
                lambda overlaps, scores, limit: keep_best(overlaps, -np.arange(len(scores)), limit)
            ),
            "A box that was dropped is knocking out others. Only survivors may do that.": (
                _dropped_boxes_suppress
            ),
            "You compare each box with just one survivor. Compare it with all of them.": (
                partial(_one_survivor_suppresses, which=0),
                partial(_one_survivor_suppresses, which=-1),
            ),
            "An IoU that equals the limit is allowed. Drop a box only above it.": (
                lambda overlaps, scores, limit: keep_best(overlaps, scores, limit - 1e-9)
            ),
            "Those are the right boxes. List them best first.": (
                lambda overlaps, scores, limit: sorted(keep_best(overlaps, scores, limit))
            ),
        },
        hints=[
            "Start with an empty list of survivors, and visit the boxes in `np.argsort(-scores)`.",
            "Append a box if `overlaps[box, survivor] <= limit` for every survivor so far.",
        ],
    ),
]
