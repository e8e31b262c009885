"""The descriptor of Dalal and Triggs (2005), whose blocks favour the pixels in their middle.

A pixel's weight depends on the block, so the cells cannot be computed once and then shared, as
they are in :func:`~hogcourse.hog_steps`. Each block collects its own votes.
"""

import numpy as np

from .blocks import Norm, normalize_blocks
from .cells import bin_shares, cell_shares
from .gradients import gradients
from .orientation import magnitude, orientation, strongest_channel

WINDOW = 128, 64
"""The height and width of their window, in which a person is 96 pixels tall."""


def side_weights(cell_size: int, sigma: float | None, interpolate: bool) -> np.ndarray:
    """Along one side of a block of two cells, how much each pixel gives to each cell.

    Returns
    -------
    (2, 2 × cell_size) ndarray

    Examples
    --------
    >>> side_weights(2, sigma=None, interpolate=True)
    array([[0.75, 0.75, 0.25, 0.  ],
           [0.  , 0.25, 0.75, 0.75]])
    """
    pixels = np.arange(2 * cell_size)
    weights = np.zeros((2, len(pixels)))
    for cell, share in cell_shares(len(pixels), cell_size, 2, interpolate=interpolate):
        weights[cell, pixels] += share
    from_middle = pixels - pixels.mean()
    return weights if sigma is None else weights * np.exp(-(from_middle**2) / (2 * sigma**2))


def pixel_votes(image: np.ndarray, bins: int, interpolate: bool) -> np.ndarray:
    """Each pixel's magnitude, placed in its bin or shared between two, as ``(H, W, bins)``."""
    gx, gy = gradients(np.sqrt(image, dtype=np.float32))  # The root is their gamma correction.
    if image.ndim == 3:
        gx, gy = strongest_channel(gx, gy)
    strength, (y, x) = magnitude(gx, gy), np.ogrid[: gx.shape[0], : gx.shape[1]]
    votes = np.zeros((*gx.shape, bins), np.float32)
    for index, share in bin_shares(orientation(gx, gy), bins, interpolate=interpolate):
        votes[y, x, index] += share * strength
    return votes


def collect_blocks(votes: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Sum ``(H, W, bins)`` votes in blocks one cell apart, weighted along rows and then columns.

    Returns
    -------
    (block rows, block columns, 2, 2, bins) ndarray
    """
    side, weights = weights.shape[1], weights.astype(np.float32)
    tops, lefts = (range(0, length - side + 1, side // 2) for length in votes.shape[:2])
    bands = np.stack([np.tensordot(weights, votes[top : top + side], 1) for top in tops])
    return np.stack([weights @ bands[:, :, left : left + side] for left in lefts], axis=1)


def dalal_triggs(
    image: np.ndarray,
    *,
    cell_size: int = 8,
    bins: int = 9,
    sigma: float | None = 8,
    interpolate: bool = True,
    overlap: bool = True,
    norm: Norm | None = "L2-Hys",
) -> np.ndarray:
    """Describe a window or a picture, by default with the settings that the paper found best.

    Parameters
    ----------
    image : (H, W) or (H, W, 3) ndarray, from 0 to 255
    cell_size, bins : int
    sigma : float or None
        The Gaussian window's standard deviation in pixels. None weights all pixels alike.
    interpolate : bool
        Share each vote between neighbouring bins and cells.
    overlap : bool
        False keeps every second block in each direction, so that no cell is used twice.
    norm : str or None
        None leaves the blocks as they are.

    Returns
    -------
    (block rows, block columns, 2, 2, bins) ndarray

    Examples
    --------
    >>> blocks = dalal_triggs(np.zeros((128, 64, 3)))
    >>> blocks.shape, blocks.size
    ((15, 7, 2, 2, 9), 3780)
    """
    if image.ndim not in (2, 3) or min(image.shape[:2]) < 2 * cell_size or not image.min() >= 0:
        raise ValueError(
            f"The picture has shape {image.shape}; use one of at least {2 * cell_size} pixels a "
            "side, with no negative value and no NaN."
        )
    votes = pixel_votes(image, bins, interpolate)
    blocks = collect_blocks(votes, side_weights(cell_size, sigma, interpolate))
    blocks = blocks if overlap else blocks[::2, ::2]
    return normalize_blocks(blocks, norm) if norm else blocks
