"""Step 1: bring a picture to a known size and range."""

import numpy as np
from PIL import Image

from .._support.validation import Size, positive_pair

LUMA_WEIGHTS = np.array([0.299, 0.587, 0.114])
"""How much red, green and blue add to brightness (ITU-R BT.601, as in Pillow)."""


def to_grey(image: np.ndarray) -> np.ndarray:
    """Mix red, green and blue as the eye weighs them.

    Parameters
    ----------
    image : (H, W, 3) ndarray

    Returns
    -------
    (H, W) ndarray of float
        On the same scale as `image`.

    Examples
    --------
    >>> to_grey(np.array([[[0, 100, 0], [0, 0, 100]]])).round(1)
    array([[58.7, 11.4]])
    """
    if image.ndim != 3 or image.shape[2] != 3:
        raise ValueError(f"The picture has shape {image.shape}; use (height, width, 3).")
    return image @ LUMA_WEIGHTS


def resize(image: np.ndarray, shape: Size, *, smooth: bool = True) -> np.ndarray:
    """Give a picture a new number of rows and columns.

    Parameters
    ----------
    image : (H, W) or (H, W, 3) ndarray of uint8, or (H, W) ndarray of float
    shape : int or (rows, columns)
    smooth : bool
        Blend all the old pixels under each new one (bicubic). Otherwise keep only the
        nearest, which turns fine detail into false patterns.

    Returns
    -------
    (rows, columns) or (rows, columns, 3) ndarray of uint8 or float32
    """
    rows, columns = positive_pair(shape, "shape")
    if image.dtype != np.uint8:
        if image.ndim != 2:
            raise ValueError(f"The colour picture holds {image.dtype}; use load_image first.")
        image = image.astype(np.float32)
    method = Image.Resampling.BICUBIC if smooth else Image.Resampling.NEAREST
    return np.array(Image.fromarray(image).resize((columns, rows), method))


def centre_square(image: np.ndarray) -> np.ndarray:
    """Cut the largest square from the middle of an ``(H, W, ...)`` picture.

    Examples
    --------
    >>> centre_square(np.arange(8).reshape(2, 4))
    array([[1, 2],
           [5, 6]])
    """
    height, width = image.shape[:2]
    side = min(height, width)
    top, left = (height - side) // 2, (width - side) // 2
    return image[top : top + side, left : left + side]


def stretch(image: np.ndarray) -> np.ndarray:
    """Rescale so that the darkest pixel is 0 and the brightest is 1.

    A flat picture has no range to stretch, and becomes all zeros.

    Examples
    --------
    >>> stretch(np.array([[10, 20, 50]]))
    array([[0.  , 0.25, 1.  ]])
    """
    lifted = image.astype(float) - image.min()
    return lifted / (lifted.max() or 1)


def adjust_gamma(image: np.ndarray, gamma: float) -> np.ndarray:
    """Raise pixels from 0 to 1 to a power: below 1 opens the shadows, above 1 deepens them.

    Examples
    --------
    >>> adjust_gamma(np.array([[0.0, 0.25, 1.0]]), 0.5)
    array([[0. , 0.5, 1. ]])
    """
    if not gamma > 0:
        raise ValueError(f"gamma is {gamma!r}; use a number above 0.")
    if image.min() < 0:
        raise ValueError(f"The picture holds {image.min():g}; gamma needs pixels of 0 or more.")
    return image ** float(gamma)
