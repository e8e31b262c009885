"""Boxes: rows of zero-based ``x0, y0, x1, y1``, whose ends are exclusive, as in a slice."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike


class Detections(NamedTuple):
    """``(N, 4)`` boxes and their ``(N,)`` scores."""

    boxes: np.ndarray
    scores: np.ndarray

    def above(self, threshold: float) -> "Detections":
        """Only those that score at least `threshold`."""
        return self.take(self.scores >= threshold)

    def take(self, which: np.ndarray | slice) -> "Detections":
        """Only those that an index array, a mask or a slice picks."""
        return Detections(self.boxes[which], self.scores[which])


def as_boxes(boxes: ArrayLike) -> np.ndarray:
    """Return an ``(N, 4)`` array of floats, or say why these are not boxes."""
    array = np.asarray(boxes, dtype=float)
    if array.size == 0:
        return np.empty((0, 4))
    if array.ndim != 2 or array.shape[1] != 4:
        raise ValueError(f"The boxes have shape {array.shape}; use (N, 4): x0, y0, x1, y1.")
    if not (np.abs(array).max() < 1e12 and (array[:, 2:] >= array[:, :2]).all()):
        raise ValueError(
            "A box is not finite, or ends before it starts; use x0, y0, x1, y1, not x, y, w, h."
        )
    return array


def as_detections(boxes: ArrayLike, scores: ArrayLike) -> Detections:
    """Pair boxes with scores, or say why they do not go together."""
    found = Detections(as_boxes(boxes), np.asarray(scores, dtype=float))
    if found.scores.shape != (len(found.boxes),) or np.isnan(found.scores).any():
        raise ValueError(
            f"There are {len(found.boxes)} boxes and scores of shape {found.scores.shape}; "
            "give each box one score, and no NaN."
        )
    return found


def iou(boxes: ArrayLike, others: ArrayLike) -> np.ndarray:
    """Intersection over union: the area that two boxes share, over the area that they cover.

    Parameters
    ----------
    boxes : (N, 4) array
    others : (M, 4) array

    Returns
    -------
    (N, M) ndarray
        From 0 for boxes apart to 1 for the same box.

    Examples
    --------
    >>> iou([[0, 0, 4, 4]], [[0, 0, 4, 2], [6, 6, 9, 9]])
    array([[0.5, 0. ]])
    """
    a, b = as_boxes(boxes)[:, None], as_boxes(others)[None]
    extent = np.minimum(a[..., 2:], b[..., 2:]) - np.maximum(a[..., :2], b[..., :2])
    shared = extent.clip(min=0).prod(axis=-1)  # unclipped, two gaps would multiply to an area
    covered = area(a) + area(b) - shared
    return np.divide(shared, covered, out=np.zeros_like(shared), where=covered > 0)


def area(boxes: np.ndarray) -> np.ndarray:
    """The area of ``(..., 4)`` boxes."""
    return (boxes[..., 2] - boxes[..., 0]) * (boxes[..., 3] - boxes[..., 1])


def best_first(scores: np.ndarray) -> np.ndarray:
    """The indices of `scores` from highest to lowest. Equal scores keep their order.

    Examples
    --------
    >>> best_first(np.array([1, 3, 1]))
    array([1, 0, 2])
    """
    return np.argsort(-scores, kind="stable")
