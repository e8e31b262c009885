"""Sliding a template over a picture, at every size."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..compiled.resizing import resize_grey
from .template import Template

SCALE_STEP = 0.94


def check_scale_step(scale_step: float) -> None:
    """Refuse a step with which the pyramid would never end, or would skip most sizes."""
    if not 0.1 <= scale_step <= 0.99:
        raise ValueError(
            f"scale_step is {scale_step!r}; use a number from 0.1 to 0.99, such as {SCALE_STEP}."
        )


def pyramid(
    grey: np.ndarray, window: tuple[int, int], scale_step: float = SCALE_STEP
) -> Iterator[np.ndarray]:
    """Yield ever smaller copies of a picture, for as long as the window fits.

    Examples
    --------
    >>> [level.shape for level in pyramid(np.zeros((80, 200), np.uint8), (36, 36), 0.5)]
    [(80, 200), (40, 100)]
    """
    check_scale_step(scale_step)
    level, size = grey, np.array(grey.shape, dtype=float)
    while (size.round() >= window).all():
        yield level
        size *= scale_step
        # Shrinking the last level, not the original, keeps the work in step with the pixels.
        level = resize_grey(level, max(round(size[0]), 1), max(round(size[1]), 1))


@dataclass(frozen=True)
class Candidates:
    """The windows of one level of the pyramid that passed a threshold.

    Attributes
    ----------
    boxes : (N, 4) ndarray
        In the pixels of the original picture. They may reach a little outside it.
    scores : (N,) ndarray
    corners : (N, 2) ndarray of int
        The row and column in `level` of each window's first pixel.
    level : (H, W) ndarray of uint8
    window : (height, width)
    """

    boxes: np.ndarray
    scores: np.ndarray
    corners: np.ndarray
    level: np.ndarray
    window: tuple[int, int]

    def crops(self, which: np.ndarray | slice = slice(None)) -> np.ndarray:
        """Cut out the windows' pixels, as ``(N, *window)``."""
        rows, columns = self.corners[which].T
        return sliding_window_view(self.level, self.window)[rows, columns]


def scan(
    grey: np.ndarray, template: Template, threshold: float, scale_step: float = SCALE_STEP
) -> Iterator[Candidates]:
    """Yield, level by level, the windows that score at least `threshold`."""
    cell, window = template.cell_size, template.window
    for level in pyramid(grey, window, scale_step):
        # A margin of one cell lets the window hang over the edge. The grid must end on a cell.
        padded = np.pad(level, [(cell, cell + -length % cell) for length in level.shape], "edge")
        scores = template.score_map(padded)
        passed = np.flatnonzero(scores >= threshold)
        corners = np.transpose(np.unravel_index(passed, scores.shape)) * cell
        zoom = np.divide(grey.shape, level.shape)
        starts, ends = (corners - cell) * zoom, (corners - cell + window) * zoom
        boxes = np.hstack([starts[:, ::-1], ends[:, ::-1]])  # (row, column) becomes x, y
        yield Candidates(boxes, scores.ravel()[passed], corners, padded, window)
