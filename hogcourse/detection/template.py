"""A template: one weight for each number in a window's HOG."""

from dataclasses import dataclass

import numpy as np

from .._support.libraries import is_installed
from ..descriptors.uoctti import DEPTH, uoctti_hog


def crop_features(crops: np.ndarray, cell_size: int) -> np.ndarray:
    """Apply :func:`~hogcourse.uoctti_hog` to each of ``(N, H, W)`` crops of ``uint8``.

    Returns
    -------
    (N, rows, columns, 31) ndarray of float32
    """
    if not is_installed("numba"):
        return np.stack([uoctti_hog(crop, cell_size) for crop in crops])
    from ..compiled.uoctti import uoctti_stack

    return np.moveaxis(uoctti_stack(crops[:, None], cell_size), 1, 3)


def correlate(cells: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Lay the weights on every place in a grid of cells, multiply, and add up.

    Parameters
    ----------
    cells : (R, C, depth) ndarray
    weights : (r, c, depth) ndarray

    Returns
    -------
    (R − r + 1, C − c + 1) ndarray

    Examples
    --------
    >>> correlate(np.arange(6.0).reshape(2, 3, 1), np.ones((2, 2, 1)))
    array([[ 8., 12.]])
    """
    (rows, columns, depth), (tall, wide, _) = cells.shape, weights.shape
    height, width = max(rows - tall + 1, 0), max(columns - wide + 1, 0)
    # Lay the grid's rows end to end, so that each shift of the template is one slice of a line.
    line = np.moveaxis(cells, 2, 0).reshape(depth, rows * columns)
    products = weights[0] @ line[:, : height * columns]
    for down in range(1, tall):
        # One matrix product scores every grid cell with each cell in this row of the template.
        products += weights[down] @ line[:, down * columns :][:, : height * columns]
    total = products[0].copy()
    for right in range(1, wide):
        total[:-right] += products[right, right:]
    return total.reshape(height, columns)[:, :width]  # Later windows ran over the right edge.


@dataclass(frozen=True, eq=False, repr=False)
class Template:
    """A linear score for windows: the sum of ``weights × HOG``, plus a bias.

    Attributes
    ----------
    weights : (rows, columns, 31) ndarray of float32
    bias : float
    cell_size : int
        In pixels.
    """

    weights: np.ndarray
    bias: float
    cell_size: int

    def __post_init__(self) -> None:
        shape = self.weights.shape
        is_finite = np.isfinite(self.weights).all() and np.isfinite(self.bias)
        if len(shape) != 3 or shape[2] != DEPTH or min(*shape, self.cell_size) < 1 or not is_finite:
            raise ValueError(
                f"A template has weights of shape {shape} for cells of {self.cell_size} pixels; "
                f"use finite weights of shape (rows, columns, {DEPTH}), and a cell of 1 or more."
            )

    @property
    def window(self) -> tuple[int, int]:
        """The height and width of the window, in pixels."""
        return self.weights.shape[0] * self.cell_size, self.weights.shape[1] * self.cell_size

    def score_crops(self, crops: np.ndarray) -> np.ndarray:
        """Score ``(N, *window)`` crops of ``uint8``."""
        features = crop_features(crops, self.cell_size)
        return np.einsum("nrcd,rcd->n", features, self.weights) + self.bias

    def score_map(self, grey: np.ndarray) -> np.ndarray:
        """Score every window of a grey ``uint8`` picture, a cell apart, from one HOG of it all."""
        return correlate(crop_features(grey[None], self.cell_size)[0], self.weights) + self.bias

    def __repr__(self) -> str:
        rows, columns, _ = self.weights.shape
        return f"Template of {rows}×{columns} cells of {self.cell_size} pixels"
