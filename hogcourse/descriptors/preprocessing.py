"""Step 1: bring a picture to a known size and range."""

import numpy as np

from .._support.libraries import is_installed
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


def to_grey_bytes(image: np.ndarray) -> np.ndarray:
    """Do :func:`to_grey` in whole numbers, from ``uint8`` to ``uint8``, exactly as Pillow does.

    Examples
    --------
    >>> to_grey_bytes(np.array([[[255, 0, 0], [0, 255, 0]]], dtype=np.uint8))
    array([[ 76, 150]], dtype=uint8)
    """
    total = np.full(image.shape[:2], 2**15, np.uint32)  # a half, so that the shift rounds
    for channel, weight in enumerate(np.rint(LUMA_WEIGHTS * 2**16).astype(np.uint32)):
        total += image[..., channel] * weight
    return (total >> 16).astype(np.uint8)


def resize(
    image: np.ndarray, shape: Size, *, smooth: bool = True, across_first: bool = False
) -> np.ndarray:
    """Give a picture a new number of rows and columns.

    Parameters
    ----------
    image : (H, W) or (H, W, 3) ndarray of uint8, or (H, W) ndarray of float
    shape : int or (rows, columns)
    smooth : bool
        Blend all the old pixels under each new one (bicubic). Otherwise keep only the
        nearest, which turns fine detail into false patterns.
    across_first : bool
        Always blend across before blending down. The order decides how 8 bits round.

    Returns
    -------
    (rows, columns) or (rows, columns, 3) ndarray of uint8 or float32
    """
    rows, columns = positive_pair(shape, "shape")
    if image.dtype != np.uint8:
        if image.ndim != 2:
            raise ValueError(f"The colour picture holds {image.dtype}; use load_image first.")
        image = image.astype(np.float32)
    if not smooth:
        y, x = _centres(image.shape[0], rows), _centres(image.shape[1], columns)
        return image[y.astype(int)][:, x.astype(int)]
    # Pillow blends down first only where the number of rows shrinks most.
    down_first = image.shape[0] - rows > max(2 * (image.shape[1] - columns), 0)
    if down_first and across_first:
        return resize(resize(image, (len(image), columns)), (rows, columns))
    if is_installed("PIL.Image"):  # Pillow's loop gives the same pixels as blend_rows, sooner
        from PIL import Image

        return np.array(Image.fromarray(image).resize((columns, rows), Image.Resampling.BICUBIC))
    if down_first:
        image = blend_rows(image, rows)
    return blend_rows(blend_rows(image.swapaxes(0, 1), columns).swapaxes(0, 1), rows)


def blend_rows(image: np.ndarray, rows: int) -> np.ndarray:
    """Give an ``(H, ...)`` picture a new number of rows, each a weighted mean of nearby old ones.

    The weights follow a cubic curve, which widens when shrinking so that every old row counts.

    Examples
    --------
    >>> blend_rows(np.array([[0], [0], [200], [200]], dtype=np.uint8), 2).ravel()
    array([ 17, 183], dtype=uint8)
    """
    if rows == len(image):
        return image.copy()
    centres, spread = _centres(len(image), rows)[:, None], max(len(image) / rows, 1)
    old = np.floor(centres - 2 * spread + 0.5).astype(int) + np.arange(int(4 * spread) + 1)
    d = np.minimum(np.abs(old + 0.5 - centres) / spread, 2)
    weights = np.where(d < 1, (1.5 * d - 2.5) * d * d + 1, 2 - ((d - 5) * d + 8) * d / 2)
    weights *= (old >= 0) & (old < len(image))
    weights /= weights.sum(axis=1, keepdims=True)
    is_8_bit = image.dtype == np.uint8
    if is_8_bit:  # whole multiples of 2 ** -22, so that the sums round as Pillow's do
        weights = np.rint(weights * 2**22).astype(np.int32)
    flat = np.ascontiguousarray(image).reshape(len(image), -1)
    total = sum(
        weight[:, None] * flat[row]
        for weight, row in zip(weights.T, old.T.clip(0, len(image) - 1), strict=True)
    )
    blended = np.clip((total + 2**21) >> 22, 0, 255) if is_8_bit else np.asarray(total)
    return blended.astype(image.dtype).reshape(rows, *image.shape[1:])


def _centres(old: int, new: int) -> np.ndarray:
    """Where the centre of each new pixel lies, measured in old pixels."""
    return (np.arange(new) + 0.5) * (old / new)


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
