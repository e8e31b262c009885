"""Reshaping, shaking, correcting and merging ``(N, 4)`` boxes."""

import numpy as np

from ..boxes import Detections, area, best_first, iou
from ..second_stage import group_means
from ..suppression import group_boxes

_TEMPERATURE = 1 / 3
"""In a merged box, a window that scores 1 more than another counts e³ times as much."""


def centres(boxes: np.ndarray) -> np.ndarray:
    """The ``(N, 2)`` middles."""
    return (boxes[:, :2] + boxes[:, 2:]) / 2


def sizes(boxes: np.ndarray) -> np.ndarray:
    """The ``(N, 2)`` widths and heights. A width is negative in a mirrored box."""
    return boxes[:, 2:] - boxes[:, :2]


def around(middles: np.ndarray, size: np.ndarray) -> np.ndarray:
    """The boxes that have these middles and sizes."""
    return np.hstack([middles - size / 2, middles + size / 2])


def mirror_some(boxes: np.ndarray, which: np.ndarray) -> np.ndarray:
    """Swap x0 and x1 where the mask `which` is set, so that those boxes are read backwards."""
    return np.where(which[:, None], boxes[:, [2, 1, 0, 3]], boxes)


def jitter(boxes: np.ndarray, amount: float, rng: np.random.Generator) -> np.ndarray:
    """Shift and scale each box at random, by up to `amount` of its size."""
    shift = rng.uniform(-amount, amount, (len(boxes), 2)) * np.sqrt(area(boxes))[:, None]
    zoom = np.exp(rng.uniform(-amount, amount, (len(boxes), 1)))
    return around(centres(boxes) + shift, sizes(boxes) * zoom)


def offsets(boxes: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """How to turn each box into its target: a shift as a share of its size, and a log stretch.

    Examples
    --------
    >>> offsets(np.array([[0, 0, 10, 10]]), np.array([[1, -5, 11, 15]])).round(2)
    array([[0.1 , 0.  , 0.  , 0.69]])
    """
    shift = (centres(targets) - centres(boxes)) / sizes(boxes)
    return np.hstack([shift, np.log(sizes(targets) / sizes(boxes))])


def apply_offsets(boxes: np.ndarray, changes: np.ndarray) -> np.ndarray:
    """Undo :func:`offsets`. A wild change is cut short."""
    shift, stretch = changes[:, :2].clip(-0.6, 0.6), changes[:, 2:].clip(-0.6, 0.6)
    return around(centres(boxes) + shift * sizes(boxes), sizes(boxes) * np.exp(stretch))


def share_inside(boxes: np.ndarray, others: np.ndarray) -> np.ndarray:
    """``(N, M)``: how much of each box lies inside each of the others, from 0 to 1.

    Examples
    --------
    >>> share_inside(np.array([[0, 0, 2, 2]]), np.array([[1, 0, 9, 9]]))
    array([[0.5]])
    """
    overlap, own = iou(boxes, others), area(boxes)[:, None]
    return overlap / (1 + overlap) * (own + area(others)) / np.maximum(own, 1e-9)


def merge(windows: Detections, max_overlap: float) -> Detections:
    """Replace each group of overlapping windows with its score-weighted mean, best first.

    A group's score is a little above its best window's, and more so if several windows agree.
    """
    kept, group = group_boxes(*windows, max_overlap, by_centre=False)
    best = windows.scores[kept]
    weights = np.exp((windows.scores - best[group]) / _TEMPERATURE)
    boxes, totals = group_means(windows.boxes, weights, group)
    merged = Detections(boxes, best + _TEMPERATURE * np.log(totals))
    return merged.take(best_first(merged.scores))


def discount_parts(found: Detections, penalty: float = 0.7) -> Detections:
    """Lower the score of a box that lies within a better one, or around it: often just the legs.

    It is not dropped, because it may be a second object. Both input and result are best first.
    """
    nested = np.zeros(len(found.boxes))
    for start in range(0, len(nested), 256):  # All the pairs at once might not fit in memory.
        these, better = found.boxes[start : start + 256], found.boxes[: start + 256]
        larger = np.maximum(1, area(these)[:, None] / np.maximum(area(better), 1e-9))
        of_smaller = share_inside(these, better) * larger
        nested[start : start + 256] = np.tril(of_smaller, start - 1).max(axis=1)
    lowered = Detections(found.boxes, found.scores - penalty * nested**2)
    return lowered.take(best_first(lowered.scores))
