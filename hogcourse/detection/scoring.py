"""Marking a detector's work, by the rule of James Hays's course project.

That rule counts pixels inclusively (width = xmax − xmin + 1). Our boxes have exclusive ends,
so plain differences give the very same areas.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .boxes import as_boxes, as_detections, best_first, iou

MIN_OVERLAP = 0.3


def match(boxes: np.ndarray, truth: np.ndarray, min_overlap: float = MIN_OVERLAP) -> np.ndarray:
    """Mark one scene's detections, which are sorted best first.

    Each takes the true box that it overlaps most. It is right if the overlap is enough, and no
    better detection has taken that box.

    Parameters
    ----------
    boxes : (N, 4) ndarray
    truth : (M, 4) ndarray
    min_overlap : float

    Returns
    -------
    (N,) ndarray of int
        The true box that each detection found, or −1 for a false positive.

    Examples
    --------
    >>> match(np.array([[0, 0, 9, 9], [1, 1, 9, 9]]), np.array([[0, 0, 10, 10]]))
    array([ 0, -1])
    """
    found = np.full(len(boxes), -1)
    overlaps = iou(boxes, truth)
    for index in np.flatnonzero((overlaps >= min_overlap).any(axis=1)):
        nearest = overlaps[index].argmax()
        if nearest not in found[:index]:
            found[index] = nearest
    return found


@dataclass(frozen=True)
class Curve:
    """The detections of all scenes, best first, and how the totals grow down that list.

    Attributes
    ----------
    scores : (N,) ndarray
    is_right : (N,) ndarray of bool
    true_count : int
        How many objects there are to find.
    """

    scores: np.ndarray
    is_right: np.ndarray
    true_count: int

    @property
    def false_positives(self) -> np.ndarray:
        """The number of wrong detections so far."""
        return np.cumsum(~self.is_right)

    @property
    def precision(self) -> np.ndarray:
        """The share of the detections so far that are right."""
        return np.cumsum(self.is_right) / np.arange(1, len(self.is_right) + 1)

    @property
    def recall(self) -> np.ndarray:
        """The share of the true objects found so far."""
        return np.cumsum(self.is_right) / self.true_count

    @property
    def envelope(self) -> np.ndarray:
        """Each precision, raised to the best that is still to come."""
        return np.maximum.accumulate(self.precision[::-1])[::-1]

    @property
    def average_precision(self) -> float:
        """AP: the area under the envelope of the precision. It is 0 without detections."""
        return float(self.envelope[self.is_right].sum() / self.true_count)

    def counts(self, threshold: float) -> tuple[int, int]:
        """How many detections that score at least `threshold` are right, and how many wrong."""
        marks = self.is_right[self.scores >= threshold]
        return int(marks.sum()), int((~marks).sum())


def score_detections(
    detections: Sequence[tuple[ArrayLike, ArrayLike]],
    truths: Sequence[ArrayLike],
    min_overlap: float = MIN_OVERLAP,
) -> Curve:
    """Mark every scene, and pool the detections by falling score.

    Parameters
    ----------
    detections : sequence of (boxes, scores)
        One pair for each scene.
    truths : sequence of (M, 4) arrays
        Each scene's true boxes; there may be none.
    min_overlap : float
        The IoU that a right detection needs.

    Examples
    --------
    >>> found = [[0, 0, 9, 9], [50, 50, 59, 59], [20, 0, 29, 9]], [3, 2, 1]
    >>> curve = score_detections([found], [[[0, 0, 9, 9], [20, 0, 29, 9]]])
    >>> round(curve.average_precision, 3)
    0.833
    """
    if not 0 < min_overlap <= 1:
        raise ValueError(f"min_overlap is {min_overlap!r}; use a number above 0, up to 1.")
    if len(detections) != len(truths):
        raise ValueError(
            f"There are detections for {len(detections)} scenes and true boxes for "
            f"{len(truths)}; give both for every scene."
        )
    true_boxes = [as_boxes(truth) for truth in truths]
    true_count = sum(map(len, true_boxes))
    if not true_count:
        raise ValueError("No scene has a true box, so recall is undefined; add one that has.")
    scores, marks = [], []
    for pair, truth in zip(detections, true_boxes, strict=True):
        found = as_detections(*pair)
        found = found.take(best_first(found.scores))
        scores.append(found.scores)
        marks.append(match(found.boxes, truth, min_overlap) >= 0)
    pooled = np.concatenate(scores)
    order = best_first(pooled)
    return Curve(pooled[order], np.concatenate(marks)[order], true_count)
