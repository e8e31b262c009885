"""The readable steps in a row, with every result on the way kept for looking at."""

from dataclasses import dataclass

import numpy as np

from .._support.validation import Size, plain_array, positive_pair
from ..images import ImageSource, load_image
from .blocks import EPSILON, Norm, group_blocks, normalize_blocks
from .cells import cell_histograms
from .gradients import Border, Kernel, gradients
from .orientation import magnitude, orientation, strongest_channel
from .preprocessing import resize, stretch, to_grey_bytes


@dataclass(frozen=True, kw_only=True)
class HOGSettings:
    """Every choice that a HOG makes. Each field is the like-named argument of one step.

    `average_cells` divides each histogram by the cell's area, as scikit-image does. Normalisation
    cancels that, except in blocks so faint that `epsilon` matters.
    """

    kernel: Kernel = "central"
    border: Border = "skip"
    signed: bool = False
    cell_size: Size = 16
    bins: int = 9
    interpolate_angle: bool = False
    interpolate_position: bool = False
    average_cells: bool = True
    block_size: Size = 2
    stride: Size = 1
    norm: Norm = "L2-Hys"
    epsilon: float = EPSILON


ARTICLE_FROM_SCRATCH = HOGSettings(border="zeros", average_cells=False, norm="L2", epsilon=1e-3)
"""The flower article's own implementation. Its border of zeros invents edges."""


@dataclass(frozen=True, repr=False)
class HOGSteps:
    """What each step returned.

    Attributes
    ----------
    image : (H, W) or (H, W, C) ndarray
    settings : HOGSettings
    gx, gy, magnitude, angle : (H, W) ndarray
    cells : (cell rows, cell columns, bins) ndarray
    blocks : (block rows, block columns, rows, columns, bins) ndarray, normalised
    """

    image: np.ndarray
    settings: HOGSettings
    gx: np.ndarray
    gy: np.ndarray
    magnitude: np.ndarray
    angle: np.ndarray
    cells: np.ndarray
    blocks: np.ndarray

    @property
    def descriptor(self) -> np.ndarray:
        """All the blocks as one long vector."""
        return self.blocks.ravel()

    def __repr__(self) -> str:
        shapes = (f"{name}: {getattr(self, name).shape}" for name in ("image", "cells", "blocks"))
        return f"HOGSteps({', '.join(shapes)})"


def hog_steps(image: np.ndarray, settings: HOGSettings | None = None) -> HOGSteps:
    """Compute a HOG with the readable steps, and keep what each one returns.

    Parameters
    ----------
    image : (H, W) or (H, W, C) ndarray
    settings : HOGSettings, optional
        By default, 16-pixel cells, 9 unsigned bins and 2×2 blocks.

    Returns
    -------
    HOGSteps

    Examples
    --------
    >>> hog_steps(np.eye(256))
    HOGSteps(image: (256, 256), cells: (16, 16, 9), blocks: (15, 15, 2, 2, 9))
    """
    image, settings = plain_array(image), settings or HOGSettings()
    if image.ndim not in (2, 3) or image.dtype.kind not in "biuf":
        raise ValueError(
            f"The picture is an array of {image.dtype} with shape {image.shape}; use real numbers "
            "in (height, width) or (height, width, channels). load_image reads a file."
        )
    if not np.isfinite(image).all():
        raise ValueError("The picture holds NaN or infinity; replace those pixels first.")
    gx, gy = gradients(image, settings.kernel, settings.border)
    if image.ndim == 3:
        gx, gy = strongest_channel(gx, gy)
    strength, angle = magnitude(gx, gy), orientation(gx, gy, signed=settings.signed)
    cells = cell_histograms(
        strength,
        angle,
        settings.cell_size,
        settings.bins,
        signed=settings.signed,
        interpolate_angle=settings.interpolate_angle,
        interpolate_position=settings.interpolate_position,
    )
    if settings.average_cells:
        cells /= np.prod(positive_pair(settings.cell_size, "cell_size"))
    blocks = group_blocks(cells, settings.block_size, settings.stride)
    blocks = normalize_blocks(blocks, settings.norm, settings.epsilon)
    return HOGSteps(image, settings, gx, gy, strength, angle, cells, blocks)


def article_preprocess(source: ImageSource, shape: Size = 256) -> np.ndarray:
    """Prepare a picture as the article's own implementation does: grey, resized, stretched.

    Returns
    -------
    (rows, columns) ndarray of float, from 0 to 1

    Examples
    --------
    >>> from skimage.data import astronaut
    >>> hog_steps(article_preprocess(astronaut()), ARTICLE_FROM_SCRATCH).descriptor.shape
    (8100,)
    """
    return stretch(resize(to_grey_bytes(load_image(source)), shape))
