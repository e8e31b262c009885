"""The two stages: a template proposes boxes, and a kernel SVM takes a closer look at each."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..boxes import Detections
from ..template import correlate
from .features import Octaves, Window, cell_features
from .geometry import apply_offsets, merge

_OVERHANG = 2  # By this many cells, an object may reach over the photo's edge.
_CELLS_AT_ONCE = 250_000  # A larger level is scanned in strips, to bound the memory.
_WINDOWS_AT_ONCE = 512


@dataclass(frozen=True, eq=False, repr=False)
class Linear:
    """A weighted sum of each row of features, plus a bias."""

    weights: np.ndarray
    bias: np.ndarray

    def __call__(self, features: np.ndarray) -> np.ndarray:
        """Map ``(N, D)`` features to ``(N,)`` or ``(N, K)``, as the weights have 1 or 2 axes."""
        return features @ self.weights + self.bias


class Strip(NamedTuple):
    """The windows that passed in one strip of one level, and the ``(R, C, 34)`` cells there."""

    found: Detections
    corners: np.ndarray
    cells: np.ndarray
    window: Window

    def windows(self, which: np.ndarray | slice) -> np.ndarray:
        """The cells in some of those windows, as ``(N, rows, columns, 34)``."""
        (depth, tall, wide), (x, y) = self.window.shape, self.corners[which].T
        return sliding_window_view(self.cells, (tall, wide, depth))[y, x, 0]

    def features(self, which: np.ndarray) -> np.ndarray:
        """The same as one long row for each, in the order of :meth:`Window.describe`."""
        return np.moveaxis(self.windows(which), 3, 1).reshape(-1, np.prod(self.window.shape))


def scan(
    photo: Octaves, window: Window, template: Linear, scales: np.ndarray, threshold: float
) -> Iterator[Strip]:
    """Slide a template over a photo, at each of the `scales` (the photo's pixels to a cell)."""
    weights = np.moveaxis(template.weights.reshape(window.shape), 0, 2).copy()
    tall, wide, _ = weights.shape
    margin = _OVERHANG + 1
    for scale in scales:
        columns, rows = (int(np.ceil(length / scale)) + 2 * margin for length in photo.size)
        if columns < wide:
            break
        step = max(_CELLS_AT_ONCE // columns, tall)
        for top in range(0, rows - tall + 1, step):
            height = min(step + tall - 1, rows - top)
            region = (np.array([[0, top, columns, top + height]]) - margin) * scale
            cells = cell_features(photo, region, height, columns, window.cell_size)[0]
            cells = cells.transpose(1, 2, 0)
            scores = correlate(cells, weights) + template.bias
            y, x = np.nonzero(scores >= threshold)
            if len(x):
                corners = np.column_stack([x, y])
                starts = corners + np.array([0, top]) - _OVERHANG
                boxes = np.hstack([starts, starts + window.grid]) * scale
                # In the copy, each row of a window is one run of memory, and is quick to cut.
                yield Strip(Detections(boxes, scores[y, x]), corners, cells.copy(), window)


@dataclass(frozen=True, eq=False, repr=False)
class Proposer:
    """The first stage: a linear SVM's `template`, and a regression that corrects its boxes."""

    window: Window
    template: Linear
    correction: Linear

    def propose(self, photo: Octaves, scales: np.ndarray, threshold: float = -1) -> Detections:
        """The places that deserve a closer look, best first."""
        windows, changes, scores = [np.empty((0, 4))], [np.empty((0, 4))], [np.empty(0)]
        weights = np.moveaxis(self.correction.weights.reshape(*self.window.shape, 4), 0, 2)
        correct = Linear(weights.reshape(-1, 4), self.correction.bias)
        for strip in scan(photo, self.window, self.template, scales, threshold):
            scores.append(strip.found.scores)
            windows.append(strip.found.boxes)
            for batch in _batches(len(strip.corners)):
                changes.append(correct(strip.windows(batch).reshape(-1, len(correct.weights))))
        boxes = apply_offsets(np.concatenate(windows), np.concatenate(changes))
        return merge(Detections(boxes, np.concatenate(scores)), max_overlap=0.65)


@dataclass(frozen=True, eq=False, repr=False)
class Verifier:
    """The second stage: an SVM with a Gaussian (RBF) kernel, on a finer window.

    Attributes
    ----------
    window : Window
    projection : Linear
        From the features to their principal components, in units of the kernel's width.
    support : (S, components) ndarray
        The training examples that the SVM kept.
    votes : Linear
        From a box's likeness to each of those, to its score.
    correction : Linear
    """

    window: Window
    projection: Linear
    support: np.ndarray
    votes: Linear
    correction: Linear

    def verify(self, photo: Octaves, proposals: np.ndarray) -> Detections:
        """Score ``(N, 4)`` boxes and correct them once more. They keep their order."""
        boxes, scores = self.window.fit(proposals), np.empty(len(proposals))
        for batch in _batches(len(boxes)):
            features = self.window.describe(photo, boxes[batch])
            scores[batch] = self.votes(gaussian_kernel(self.projection(features), self.support))
            boxes[batch] = apply_offsets(boxes[batch], self.correction(features))
        return Detections(boxes, scores)


def gaussian_kernel(points: np.ndarray, others: np.ndarray) -> np.ndarray:
    """``(N, M)``: exp(−distance²) between each of the `points` and each of the `others`.

    Examples
    --------
    >>> gaussian_kernel(np.array([[0.0, 0]]), np.array([[0.0, 0], [0, 1]])).round(2)
    array([[1.  , 0.37]])
    """
    exponent = (2 * points) @ others.T
    exponent -= np.einsum("ij,ij->i", points, points)[:, None]
    exponent -= np.einsum("ij,ij->i", others, others)
    return np.exp(exponent, out=exponent)


def _batches(count: int) -> list[slice]:
    return [slice(start, start + _WINDOWS_AT_ONCE) for start in range(0, count, _WINDOWS_AT_ONCE)]
