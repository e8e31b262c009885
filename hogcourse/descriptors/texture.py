"""Local binary patterns (Ojala, Pietikäinen and Harwood, 1996): texture as a count of codes."""

import numpy as np

from .._support.validation import positive_int

NEIGHBOURS = ((0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1))
"""Steps down and to the right. The first, to the right, is worth 1; they go on anticlockwise."""


def binary_patterns(grey: np.ndarray, radius: int = 1) -> np.ndarray:
    """Give each pixel a code, with a bit for each neighbour that is at least as bright.

    Parameters
    ----------
    grey : (H, W) ndarray
    radius : int
        How many pixels away the eight neighbours are. Pixels nearer the border get no code.

    Returns
    -------
    (H − 2 × radius, W − 2 × radius) ndarray of uint8

    Examples
    --------
    >>> binary_patterns(np.array([[0, 0, 9], [0, 5, 9], [0, 0, 0]]))
    array([[3]], dtype=uint8)
    """
    if grey.ndim != 2 or min(grey.shape) <= 2 * positive_int(radius, "radius"):
        raise ValueError(
            f"The picture has shape {grey.shape}; use a grey one over {2 * radius} pixels a side."
        )
    centre = grey[radius:-radius, radius:-radius]
    height, width = centre.shape
    codes = np.zeros(centre.shape, np.uint8)
    for bit, (down, right) in enumerate(NEIGHBOURS):
        neighbour = grey[radius * (1 + down) :, radius * (1 + right) :]
        codes += (neighbour[:height, :width] >= centre) * np.uint8(2**bit)
    return codes


def texture_histogram(grey: np.ndarray, radii: tuple[int, ...] = (1, 2, 4)) -> np.ndarray:
    """The share of the pixels that have each of the 256 codes, at each radius in turn.

    Examples
    --------
    >>> texture_histogram(np.eye(16)).shape
    (768,)
    """
    patterns = (binary_patterns(grey, radius).ravel() for radius in radii)
    return np.concatenate([np.bincount(codes, minlength=256) / len(codes) for codes in patterns])
