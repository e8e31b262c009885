"""Exercises for lesson 14b: marking a detector."""

import numpy as np

from ._engine import Case, Draw, Exercise


def precision_and_recall(
    scores: np.ndarray, is_right: np.ndarray, faces: int, threshold: float
) -> tuple[float, float]:
    reported = is_right[scores >= threshold]
    return reported.sum() / len(reported), reported.sum() / faces


def average_precision(is_right: np.ndarray, faces: int) -> float:
    precision = np.cumsum(is_right) / np.arange(1, len(is_right) + 1)
    envelope = np.maximum.accumulate(precision[::-1])[::-1]
    return envelope[is_right].sum() / faces  # each right box adds 1 / faces of recall


def _marked_boxes(draw: Draw) -> Case:
    scores = draw.numbers("N")
    threshold = draw.pick(*scores) - draw.pick(0, 0.5)
    return scores, draw.marks("N"), len(scores) + draw.whole(0, 3), threshold


_SCORES, _MARKS = np.array([3.0, 2.0, 1.0, 0.5]), np.array([True, False, True, True])

EXERCISES = [
    Exercise(
        solution=precision_and_recall,
        cases=[(_SCORES, _MARKS, 5, 0.8), (_SCORES, _MARKS, 5, 2.0)],
        inputs=_marked_boxes,
        mistakes={
            "The two are swapped. Precision divides by the boxes, and recall by the faces.": (
                lambda scores, marks, faces, least: precision_and_recall(
                    scores, marks, faces, least
                )[::-1]
            ),
            "Every box is being counted. Leave out those below the threshold first.": (
                lambda scores, marks, faces, _: precision_and_recall(scores, marks, faces, -np.inf)
            ),
            "Your recall forgets the faces that have no box at all. Divide by `faces`.": (
                lambda scores, marks, _, least: precision_and_recall(
                    scores, marks, marks.sum(), least
                )
            ),
            "A score that equals the threshold is reported too: use `>=`.": (
                lambda scores, marks, faces, least: precision_and_recall(
                    scores, marks, faces, least + 1e-9
                )
            ),
        },
        hints=[
            "`is_right[scores >= threshold]` holds the marks of the boxes that you report.",
            "Its sum is the number of right boxes. Divide that in two different ways.",
        ],
    ),
    Exercise(
        solution=average_precision,
        cases=[(np.array([True, False, True]), 2), (np.array([False, True, True, False]), 4)],
        inputs=lambda draw: (draw.marks("N"), draw.length("N") + draw.whole(0, 3)),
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
