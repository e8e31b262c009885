"""Exercises and quiz for lesson 14: sliding windows."""

import numpy as np

from .exercise import Exercise
from .question import Question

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


def average_precision(is_right: np.ndarray, faces: int) -> float:
    precision = np.cumsum(is_right) / np.arange(1, len(is_right) + 1)
    envelope = np.maximum.accumulate(precision[::-1])[::-1]
    return envelope[is_right].sum() / faces  # each right box adds 1 / faces of recall


_GAPS = "Boxes that are apart have a negative width or height, and two negatives make an area. "

EXERCISES = [
    Exercise(
        solution=window_box,
        cases=[(1, 2, 1.0), (1, 2, 0.5), (7, 0, 0.8)],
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
        cases=[
            ((0, 0, 4, 4), (2, 0, 6, 4)),
            ((0, 0, 4, 4), (6, 6, 9, 9)),
            ((0, 0, 4, 4), (6, 1, 9, 3)),
            ((0, 0, 9, 8), (2, 3, 5, 7)),
            ((0, 0, 4, 4), (1, 6, 3, 9)),
        ],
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
        solution=average_precision,
        cases=[
            (np.array([True, False, True]), 2),
            (np.array([False, True, True, False]), 4),
            (np.array([True, False, False, True, True, False, True]), 5),
        ],
        mistakes={
            "You divide by the faces that were found. The missed ones count too: use `faces`.": (
                lambda is_right, faces: average_precision(is_right, is_right.sum())
            ),
            "You are using the raw precision. First raise each to the best that comes after it.": (
                lambda is_right, faces: (
                    (is_right.cumsum() / np.arange(1, len(is_right) + 1))[is_right].sum() / faces
                )
            ),
        },
        hints=[
            "After each box, precision is `np.cumsum(is_right)` over the number of boxes so far.",
            "`np.maximum.accumulate` on the reversed list gives the envelope. Add it up at the "
            "right boxes only.",
        ],
    ),
]

QUIZ = [
    Question(
        "A face is 144 pixels wide, and the template 36. Where is it found?",
        {
            "In the picture shrunk to a quarter": "There the face is 36 pixels wide, and fits.",
            "In the picture enlarged four times": "There it would be 576 pixels wide.",
            "At full size, by several windows together": "Each would see one eye or a cheek.",
        },
        right=0,
    ),
    Question(
        "You lower the threshold. What is certain?",
        {
            "Precision falls": "It usually does, but the next box might be right, and raise it.",
            "AP falls": "AP sums up all thresholds, so it does not depend on which one you pick.",
            "Recall does not fall": "Every box that you had is still there, so no face is lost.",
        },
        right=2,
    ),
    Question(
        "Two boxes both fit the same face well. How are they marked?",
        {
            "The higher score right, the other wrong": "A face can be taken only once. "
            "That is why suppression matters so much to AP.",
            "Both right, since each of them fits the face": "Then a detector could earn any "
            "score by repeating itself.",
            "Both wrong": "The face was found, and that deserves its one mark.",
        },
        right=0,
    ),
]
