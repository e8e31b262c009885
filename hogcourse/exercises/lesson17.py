"""Exercises for lesson 17: your own detector."""

import numpy as np

from ._engine import Exercise


def to_yolo(box: tuple, width: int, height: int) -> tuple:
    x0, y0, x1, y1 = box
    return (x0 + x1) / 2 / width, (y0 + y1) / 2 / height, (x1 - x0) / width, (y1 - y0) / height


def best_f1(is_right: np.ndarray, objects: int) -> float:
    found = np.cumsum(is_right)
    reported = np.arange(1, len(is_right) + 1)
    return np.max(2 * found / (reported + objects))


EXERCISES = [
    Exercise(
        solution=to_yolo,
        cases=[((20, 10, 60, 40), 200, 100)],
        inputs=lambda draw: (tuple((draw.boxes() + 1).tolist()), *draw.whole(10, 40, 2)),
        mistakes={
            "That is the top left corner, as COCO has it. YOLO wants the centre.": (
                lambda b, w, h: (b[0] / w, b[1] / h, *to_yolo(b, w, h)[2:])
            ),
            "These are pixels. Divide by the picture's width and height, to get shares.": (
                lambda b, w, h: to_yolo(b, 1, 1)
            ),
            "The width and height are swapped. Divide x by the width, and y by the height.": (
                lambda b, w, h: to_yolo(b, h, w)
            ),
            "The last two are the far corner. YOLO wants the size: `x1 - x0` and `y1 - y0`.": (
                lambda b, w, h: (*to_yolo(b, w, h)[:2], b[2] / w, b[3] / h)
            ),
            "The size is a pixel too large. Our boxes end just after their last pixel.": (
                lambda b, w, h: (
                    *to_yolo(b, w, h)[:2],
                    (b[2] - b[0] + 1) / w,
                    (b[3] - b[1] + 1) / h,
                )
            ),
        },
        hints=[
            "Work in pixels first. The centre's x is half-way between `x0` and `x1`.",
            "Then divide the first and third numbers by `width`, and the others by `height`.",
        ],
    ),
    Exercise(
        solution=best_f1,
        cases=[(np.array([True, False, True, True, False, False]), 5)],
        inputs=lambda draw: (draw.marks("N"), draw.length("N") + draw.whole(0, 3)),
        mistakes={
            "That is F1 with every detection kept. Try stopping after each, and take the best.": (
                lambda r, n: 2 * r.sum() / (len(r) + n)
            ),
            "That is the plain mean of precision and recall. F1 is 2 P R / (P + R).": (
                lambda r, n: np.max(r.cumsum() / np.arange(1, len(r) + 1) + r.cumsum() / n) / 2
            ),
            "Recall must count the objects that no detection found: divide by `objects`.": (
                lambda r, n: best_f1(r, r.sum())
            ),
            "The factor of 2 is missing. A perfect detector has an F1 of 1.": (
                lambda r, n: best_f1(r, n) / 2
            ),
        },
        hints=[
            "`np.cumsum(is_right)` is the number found after keeping 1, 2, 3, ... detections.",
            "F1 simplifies to 2 × found / (reported + objects), which never divides by zero.",
        ],
    ),
]
