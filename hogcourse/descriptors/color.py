"""Colour histograms: how much of each shade a picture holds, wherever it is."""

import numpy as np
from PIL import Image

from .._support.validation import positive_int
from ..compiled.color import count_values_quickly
from ..images import ImageSource, load_image


def count_values(image: np.ndarray) -> np.ndarray:
    """How many pixels have each value from 0 to 255, in each channel, as ``(3, 256)``."""
    return np.array([np.bincount(image[..., c].ravel(), minlength=256) for c in range(3)])


def color_histogram(image: ImageSource, bins: int = 256, *, normalize: bool = True) -> np.ndarray:
    """Count the values of red, then green, then blue.

    Parameters
    ----------
    image : anything that :func:`~hogcourse.load_image` reads
        A grey picture counts as its three-channel copy.
    bins : int
        How many equal ranges the values 0 to 255 fall into.
    normalize : bool
        Make each channel's histogram sum to 1, so that the picture's size does not matter.

    Returns
    -------
    (3 × bins,) ndarray of float

    Examples
    --------
    >>> orange = np.full((4, 4, 3), (255, 140, 0), dtype=np.uint8)
    >>> color_histogram(orange, bins=3).reshape(3, 3)
    array([[0., 0., 1.],
           [0., 1., 0.],
           [1., 0., 0.]])
    """
    bin_of_value = np.arange(256) * positive_int(bins, "bins") // 256
    counts = count_values_quickly(load_image(image))  # count_values, compiled
    histograms = np.array([np.bincount(bin_of_value, row, minlength=bins) for row in counts])
    return histograms.ravel() / (counts[0].sum() if normalize else 1)


def to_hsv(image: np.ndarray) -> np.ndarray:
    """Turn ``(H, W, 3)`` RGB into hue, saturation and value, each from 0 to 255.

    Examples
    --------
    >>> to_hsv(np.array([[[0, 128, 0]]], dtype=np.uint8))
    array([[[ 85, 255, 128]]], dtype=uint8)
    """
    return np.array(Image.fromarray(load_image(image)).convert("HSV"))
