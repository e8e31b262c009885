"""A small convolutional neural network that judges one window from its HOG.

A layer is a bank of small templates, slid over a grid. The first layer's grid is the window's
HOG; each later layer's grid holds the scores of the layer before, with negative scores set to 0.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..descriptors.uoctti import DEPTH
from .template import crop_features

_CROPS_AT_ONCE = 128  # Few enough for a layer's work to stay in the processor's cache.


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
    if list(grids.shape[1:]) == block:  # The templates fit in just one place.
        places = grids[:, None, None]
    else:
        places = sliding_window_view(np.ascontiguousarray(grids), block, axis=(1, 2, 3))
        places = places[:, :: layer.stride, :: layer.stride]
    weights = layer.weights.reshape(-1, templates)
    scores = places.reshape(-1, len(weights)) @ weights
    scores += layer.biases
    return scores.reshape(*places.shape[:3], templates)


def brightness_features(crops: np.ndarray, cell_size: int) -> np.ndarray:
    """Measure how light each quarter of each cell is, which HOG does not record.

    Parameters
    ----------
    crops : (N, H, W) ndarray of uint8
    cell_size : int
        An even number that divides H and W.

    Returns
    -------
    (N, rows, columns, 4) ndarray of float32
        Between −0.4 and 0.4, compared with the middle of the crop, so the lighting cancels out.
    """
    count, height, width = crops.shape
    half, rows, columns = cell_size // 2, height // cell_size, width // cell_size
    pixels = crops.astype(np.float32)
    sums = np.sum([pixels[:, y::half, x::half] for y, x in np.ndindex(half, half)], axis=0)
    middle = sums[:, rows // 2 : -(rows // 2), columns // 2 : -(columns // 2)]
    mean, deviation = middle.mean((1, 2), keepdims=True), middle.std((1, 2), keepdims=True)
    light = 0.4 * np.tanh((sums - mean) / (2 * deviation + half**2))
    return light.reshape(count, rows, 2, columns, 2).swapaxes(2, 3).reshape(count, rows, columns, 4)


def describe_crops(crops: np.ndarray, cell_size: int, depth: int) -> np.ndarray:
    """Give each cell its 31 numbers, and its four of brightness too if `depth` is 35."""
    features = crop_features(crops, cell_size)
    if depth == DEPTH:
        return features
    return np.concatenate([features, brightness_features(crops, cell_size)], axis=3)


@dataclass(frozen=True, eq=False, repr=False)
class Network:
    """Layers that shrink a window's grid to a single place, and the cell size that they read.

    The first output is a score. Any others say how to move the window to fit the face better.
    """

    layers: tuple[Layer, ...]
    cell_size: int

    def score_features(self, grids: np.ndarray) -> np.ndarray:
        """Score ``(N, rows, columns, depth)`` features. Above 0 means "more likely than not"."""
        return self.outputs(grids)[:, 0]

    def outputs(self, grids: np.ndarray) -> np.ndarray:
        """Pass ``(N, rows, columns, depth)`` features through the layers, to ``(N, outputs)``."""
        for layer in self.layers[:-1]:
            grids = np.maximum(apply_layer(grids, layer), 0)
        return apply_layer(grids, self.layers[-1]).squeeze(axis=(1, 2))

    def crop_outputs(self, crops: np.ndarray) -> np.ndarray:
        """Describe ``(N, H, W)`` crops of ``uint8``, and return their ``(N, outputs)``."""
        depth = self.layers[0].weights.shape[2]
        outputs = np.empty((len(crops), len(self.layers[-1].biases)), np.float32)
        for start in range(0, len(crops), _CROPS_AT_ONCE):
            batch = slice(start, start + _CROPS_AT_ONCE)
            outputs[batch] = self.outputs(describe_crops(crops[batch], self.cell_size, depth))
        return outputs

    def score_crops(self, crops: np.ndarray) -> np.ndarray:
        """Score ``(N, H, W)`` crops of ``uint8``."""
        return self.crop_outputs(crops)[:, 0]

    def __repr__(self) -> str:
        count = sum(layer.weights.size + layer.biases.size for layer in self.layers)
        return f"Network of {len(self.layers)} layers and {count:,} weights"
