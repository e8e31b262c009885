"""Sliding a template over a picture, at every size."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..descriptors.preprocessing import resize
from .template import Template, correlate, crop_features

SCALE_STEP = 0.94

_BAND_PIXELS = 1_000_000  # A larger level is scanned in bands, to keep its HOG small.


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
    level, size = grey, np.array(grey.shape[:2], dtype=float)
    while (size.round() >= window).all():
        yield level
        size *= scale_step
        rows, columns = (max(round(length), 1) for length in size)
        level = resize(level, (rows, columns), across_first=True)


@dataclass(frozen=True)
class Candidates:
    """The windows that passed a threshold, in one level of the pyramid or in a band of it.

    Attributes
    ----------
    boxes : (N, 4) ndarray
        In the pixels of the original picture. They may reach a little outside it.
    scores : (N,) ndarray
    places : (N, 2) ndarray of int
        The row and column of each window's first cell.
    pixels : (H, W) ndarray of uint8
        What was scanned.
    cells : (rows, columns, 31) ndarray
        Its HOG.
    template : Template
    """

    boxes: np.ndarray
    scores: np.ndarray
    places: np.ndarray
    pixels: np.ndarray
    cells: np.ndarray
    template: Template

    def crops(self, which: np.ndarray | slice = slice(None)) -> np.ndarray:
        """Cut out the windows' pixels, as ``(N, height, width)``."""
        rows, columns = self.places[which].T * self.template.cell_size
        return sliding_window_view(self.pixels, self.template.window)[rows, columns]

    def features(self) -> np.ndarray:
        """Cut out the windows' HOG, as ``(N, rows, columns, 31)``."""
        rows, columns = self.places.T
        cells = np.ascontiguousarray(self.cells)  # This makes the slices quick to copy.
        return sliding_window_view(cells, self.template.weights.shape)[rows, columns, 0]


def scan_level(
    level: np.ndarray, original: tuple[int, ...], template: Template, threshold: float
) -> Iterator[Candidates]:
    """Yield one level's windows that reach `threshold`. `original` is the picture's own shape."""
    cell, tall = template.cell_size, len(template.weights)
    # A border of one cell lets the window hang over the edge. The grid must end on a whole cell.
    padded = np.pad(level, [(cell, cell + -length % cell) for length in level.shape], "edge")
    zoom = np.divide(original, level.shape)
    band = max(_BAND_PIXELS // (cell * padded.shape[1]), 4 * tall)
    for first in range(0, len(padded) // cell - tall + 1, band):
        # A cell's numbers depend on the two cells beyond it, so the bands overlap by that much.
        top = max(first - 2, 0)
        pixels = padded[top * cell : (first + band + tall + 1) * cell]
        cells = crop_features(pixels[None], cell)[0]
        scores = correlate(cells, template.weights)[first - top :][:band] + template.bias
        rows, columns = np.nonzero(scores >= threshold)
        corners = (np.stack([rows + first, columns], axis=1) - 1) * cell
        starts, ends = corners * zoom, (corners + template.window) * zoom
        boxes = np.hstack([starts[:, ::-1], ends[:, ::-1]])  # (row, column) becomes x, y
        places = np.stack([rows + first - top, columns], axis=1)
        yield Candidates(boxes, scores[rows, columns], places, pixels, cells, template)


def scan(
    grey: np.ndarray, template: Template, threshold: float, scale_step: float = SCALE_STEP
) -> Iterator[Candidates]:
    """Yield, level by level, the windows that score at least `threshold`."""
    for level in pyramid(grey, template.window, scale_step):
        yield from scan_level(level, grey.shape, template, threshold)
