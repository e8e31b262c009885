"""The 31-number HOG of Felzenszwalb and others (2010), which VLFeat calls UoCTTI.

It is made of the same steps as the flowers' HOG, but it stores its result cell by cell, so that
any window of a picture is a plain slice of the picture's grid.
"""

import numpy as np
from numpy.typing import ArrayLike

from .._support.libraries import is_installed
from .._support.validation import plain_array, positive_int
from .blocks import CAP, ENERGY_FLOOR, group_blocks
from .cells import cell_shares, tally
from .gradients import gradients
from .orientation import magnitude, orientation, strongest_channel

DIRECTIONS = 18
DEPTH = 31
"""Numbers for each cell: 18 directed, 9 undirected and 4 of texture."""


def directed_histograms(image: np.ndarray, cell_size: int) -> np.ndarray:
    """Let each pixel vote for the nearest of 18 directions, in the four nearest cells.

    Parameters
    ----------
    image : (H, W) or (H, W, C) ndarray
    cell_size : int

    Returns
    -------
    (rows, columns, 18) ndarray
        Bin ``k`` stands for ``20 k`` degrees. Half a cell of leftover pixels counts as a cell.
    """
    gx, gy = strongest_channel(*gradients(np.atleast_3d(image)))
    strength = np.pad(magnitude(gx, gy)[1:-1, 1:-1], 1)  # the outermost pixels do not vote
    position = orientation(gx, gy, signed=True) / (360 / DIRECTIONS)
    nearest = np.ceil(position - 0.5).astype(int) % DIRECTIONS  # a tie goes to the lower bin
    height, width = strength.shape
    rows, columns = (height + cell_size // 2) // cell_size, (width + cell_size // 2) // cell_size
    return tally(
        strength,
        cell_shares(height, cell_size, rows, interpolate=True),
        cell_shares(width, cell_size, columns, interpolate=True),
        [(nearest, np.ones(nearest.shape))],
        (rows, columns, DIRECTIONS),
    )


def block_factors(undirected: np.ndarray) -> np.ndarray:
    """For each cell, one over the length of each of the four 2×2 blocks that hold it.

    Parameters
    ----------
    undirected : (rows, columns, 9) ndarray

    Returns
    -------
    (rows, columns, 4) ndarray
        For the blocks up-left, up-right, down-left and down-right. Border cells repeat outwards.
    """
    energy = np.square(undirected).sum(axis=2, keepdims=True)
    blocks = group_blocks(np.pad(energy, [(1, 1), (1, 1), (0, 0)], "edge"))
    factors = 1 / np.sqrt(blocks.sum(axis=(2, 3)) + ENERGY_FLOOR)
    return group_blocks(factors).reshape(*energy.shape[:2], 4)


def summarise_cells(directed: np.ndarray) -> np.ndarray:
    """Normalise each cell by its four blocks, and boil the 4 × 27 values down to 31.

    Parameters
    ----------
    directed : (rows, columns, 18) ndarray

    Returns
    -------
    (rows, columns, 31) ndarray
    """
    undirected = directed[..., :9] + directed[..., 9:]
    both = np.concatenate([directed, undirected], axis=2)
    capped = np.minimum(block_factors(undirected)[..., None] * both[:, :, None], CAP)
    by_direction = capped.sum(axis=2) / 2  # 27 numbers, each summed over the four blocks
    by_block = capped[..., DIRECTIONS:].sum(axis=3) / np.sqrt(DIRECTIONS)  # and 4 the other way
    return np.concatenate([by_direction, by_block], axis=2)


def uoctti_hog(image: ArrayLike, cell_size: int = 8, *, compiled: bool = True) -> np.ndarray:
    """Describe a picture as VLFeat's ``vl_hog`` does by default.

    Parameters
    ----------
    image : (H, W) or (H, W, C) array
        Up to four channels. The values are used as they are; their scale hardly matters.
    cell_size : int
        The side of a cell, in pixels.
    compiled : bool
        Run the compiled version of the steps above: the same numbers, many times sooner.

    Returns
    -------
    (rows, columns, 31) ndarray of float32
        For each cell: 18 directed bins, 9 undirected bins, and 4 measures of texture.

    Examples
    --------
    >>> dark_to_light = np.tile(np.arange(36), (36, 1))
    >>> cells = uoctti_hog(dark_to_light, 6)
    >>> cells.shape, cells[3, 3].nonzero()[0]
    ((6, 6, 31), array([ 0, 18, 27, 28, 29, 30]))
    """
    cell_size = positive_int(cell_size, "cell_size")
    pixels = _checked(plain_array(image), smallest=max(3, (cell_size + 1) // 2))
    if not (compiled and is_installed("numba")):
        return summarise_cells(directed_histograms(pixels, cell_size)).astype(np.float32)
    from ..compiled.uoctti import uoctti_stack

    planes = uoctti_stack(np.moveaxis(np.atleast_3d(pixels), 2, 0)[None], cell_size)
    return np.moveaxis(planes[0], 0, 2)


def _checked(image: np.ndarray, smallest: int) -> np.ndarray:
    """Refuse what is not a picture, and convert the rest to ``uint8`` or ``float32``."""
    is_picture = image.ndim == 2 or (image.ndim == 3 and 1 <= image.shape[2] <= 4)
    if not is_picture or image.dtype.kind not in "biuf":
        raise ValueError(
            f"The picture is an array of {image.dtype} with shape {image.shape}; use real numbers "
            "in (height, width) or (height, width, channels). load_image reads a file."
        )
    if min(image.shape[:2]) < smallest:
        raise ValueError(
            f"The picture is {image.shape[0]}×{image.shape[1]} pixels; with this cell size "
            f"it must be at least {smallest}×{smallest}."
        )
    # Beyond this, a block's sum of squares could overflow 32 bits. NaN fails the test too.
    if image.dtype != np.uint8 and not -1e12 < float(image.min()) <= float(image.max()) < 1e12:
        raise ValueError("The picture holds NaN, infinity or a huge value; replace or rescale it.")
    return image if image.dtype == np.uint8 else image.astype(np.float32, copy=False)
