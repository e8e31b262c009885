"""Non-maximum suppression: of all the boxes on one object, keep the best."""

import numpy as np
from numpy.typing import ArrayLike

from .._support.libraries import is_installed
from .boxes import as_detections, best_first, iou

MAX_OVERLAP = 0.3


def leaders_in_order(boxes: np.ndarray, max_overlap: float, by_centre: bool) -> np.ndarray:
    """Go down boxes sorted best first, and let each survivor claim those that it covers.

    Returns
    -------
    (N,) ndarray of int
        For each box, the survivor that claimed it. A survivor claims itself.
    """
    centres = (boxes[:, :2] + boxes[:, 2:]) / 2
    leader = np.full(len(boxes), -1)
    for index, box in enumerate(boxes):
        if leader[index] < 0:
            covered = iou([box], boxes)[0] > max_overlap
            if by_centre:
                covered |= ((box[:2] < centres) & (centres < box[2:])).all(axis=1)
            leader[covered & (leader < 0)] = index
            leader[index] = index
    return leader


def group_boxes(
    boxes: ArrayLike, scores: ArrayLike, max_overlap: float = MAX_OVERLAP, *, by_centre: bool = True
) -> tuple[np.ndarray, np.ndarray]:
    """Suppress as :func:`suppress` does, and also say which survivor claimed each box.

    Returns
    -------
    kept : (K,) ndarray of int
        The survivors' indices, best first.
    group : (N,) ndarray of int
        For each box, a position in `kept`.
    """
    if not 0 <= max_overlap <= 1:
        raise ValueError(f"max_overlap is {max_overlap!r}; use a number from 0 to 1.")
    found = as_detections(boxes, scores)
    order = best_first(found.scores)
    if is_installed("numba"):
        from ..compiled.suppression import find_leaders

        leader = find_leaders(found.boxes[order], max_overlap, by_centre)
    else:
        leader = leaders_in_order(found.boxes[order], max_overlap, by_centre)
    survives = leader == np.arange(len(order))
    group = np.empty_like(order)
    group[order] = (survives.cumsum() - 1)[leader]
    return order[survives], group


def suppress(
    boxes: ArrayLike, scores: ArrayLike, max_overlap: float = MAX_OVERLAP, *, by_centre: bool = True
) -> np.ndarray:
    """Drop every box that a better, surviving box covers.

    Parameters
    ----------
    boxes : (N, 4) array
    scores : (N,) array
    max_overlap : float
        A box is dropped if its IoU with a survivor exceeds this.
    by_centre : bool
        Also drop a box whose centre lies inside a survivor.

    Returns
    -------
    (K,) ndarray of int
        The survivors' indices, best first.

    Examples
    --------
    >>> suppress([[0, 0, 9, 9], [1, 1, 10, 10], [20, 0, 29, 9]], [0.5, 0.9, 0.1])
    array([1, 2])
    """
    return group_boxes(boxes, scores, max_overlap, by_centre=by_centre)[0]
