"""Colour histograms: how much of each shade a picture holds, wherever it is."""

import numpy as np

from .._support.libraries import is_installed
from .._support.validation import positive_int
from ..images import ImageSource, load_image


def count_values(image: np.ndarray) -> np.ndarray:
    """How many pixels have each value from 0 to 255, in each channel, as ``(3, 256)``."""
    return np.array([np.bincount(image[..., c].ravel(), minlength=256) for c in range(3)])


def _count_quickly(image: np.ndarray) -> np.ndarray:
    """Let Pillow count, where it is installed: it is quicker, and makes no wider copy."""
    if not is_installed("PIL.Image"):
        return count_values(image)
    from PIL import Image

    return np.reshape(Image.fromarray(image).histogram(), (3, 256))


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
    counts = _count_quickly(load_image(image))  # the same numbers as count_values
    histograms = np.array([np.bincount(bin_of_value, row, minlength=bins) for row in counts])
    return histograms.ravel() / (counts[0].sum() if normalize else 1)


def to_hsv(image: np.ndarray) -> np.ndarray:
    """Turn ``(H, W, 3)`` RGB into hue, saturation and value, each from 0 to 255.

    Examples
    --------
    >>> to_hsv(np.array([[[0, 128, 0]]], dtype=np.uint8))
    array([[[ 85, 255, 128]]], dtype=uint8)
    """
    red, green, blue = np.moveaxis(load_image(image), 2, 0).astype(np.int32, order="C")
    value = np.maximum(np.maximum(red, green), blue)
    spread = value - np.minimum(np.minimum(red, green), blue)
    # The hue counts sixths of the colour wheel: red lies at 0, green at 2 and blue at 4.
    sixths = np.select(
        [red == value, green == value],
        [green - blue, 2 * spread + blue - red],
        4 * spread + red - green,
    )
    turn = np.maximum(6 * spread, 1)
    hue, saturation = 255 * (sixths % turn) // turn, 255 * spread // np.maximum(value, 1)
    return np.dstack([hue, saturation, value]).astype(np.uint8)
