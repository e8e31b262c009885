"""The second stage: a small neural network that gives a verdict on one window's HOG.

A layer is a bank of small templates, slid over a grid. The first layer's grid is the window's
HOG; each later layer's grid holds the scores of the layer before, with negative scores set to 0.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .template import crop_features

_CROPS_AT_ONCE = 128  # few enough for a layer's work to stay in the processor's cache


class Layer(NamedTuple):
    """``(size, size, depth, templates)`` weights, their biases, and the step between places."""

    weights: np.ndarray
    biases: np.ndarray
    stride: int


def apply_layer(grids: np.ndarray, layer: Layer) -> np.ndarray:
    """Score every place in ``(N, rows, columns, depth)`` grids with each of a layer's templates.

    Examples
    --------
    >>> layer = Layer(np.ones((3, 3, 31, 8)), np.zeros(8), stride=2)
    >>> apply_layer(np.ones((5, 9, 9, 31)), layer).shape
    (5, 4, 4, 8)
    """
    *block, templates = layer.weights.shape
    places = sliding_window_view(np.ascontiguousarray(grids), (1, *block))
    places = places[:, :: layer.stride, :: layer.stride]
    scores = places.reshape(-1, np.prod(block)) @ layer.weights.reshape(-1, templates)
    scores += layer.biases
    return scores.reshape(*places.shape[:3], templates)


@dataclass(frozen=True, eq=False, repr=False)
class Network:
    """Layers that end in a single score, and the cell size of the HOG that they read."""

    layers: tuple[Layer, ...]
    cell_size: int

    def score_features(self, grids: np.ndarray) -> np.ndarray:
        """Score ``(N, rows, columns, 31)`` features. Above 0 means "more likely than not"."""
        for layer in self.layers[:-1]:
            grids = np.maximum(apply_layer(grids, layer), 0)
        return apply_layer(grids, self.layers[-1]).reshape(len(grids))

    def score_crops(self, crops: np.ndarray) -> np.ndarray:
        """Score ``(N, H, W)`` crops of ``uint8``."""
        scores = np.empty(len(crops), np.float32)
        for start in range(0, len(crops), _CROPS_AT_ONCE):
            batch = slice(start, start + _CROPS_AT_ONCE)
            scores[batch] = self.score_features(crop_features(crops[batch], self.cell_size))
        return scores

    def __repr__(self) -> str:
        count = sum(layer.weights.size + layer.biases.size for layer in self.layers)
        return f"Network of {len(self.layers)} layers and {count:,} weights"
