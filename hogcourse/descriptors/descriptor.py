"""The whole descriptor in one call, as a drop-in for scikit-image's."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._support.libraries import is_installed
from .._support.validation import Size, one_of, plain_array, positive_int, positive_pair
from .blocks import NORMS, Norm
from .glyphs import pixel_glyph_image
from .gradients import as_float
from .pipeline import HOGSettings, hog_steps

# The compiled loops square gradients in single precision, which overflows near 1e19.
_LARGEST_FOR_COMPILED = 1e15
_MOST_CHANNELS_FOR_COMPILED = 16


def hog(
    image: ArrayLike,
    orientations: int = 9,
    pixels_per_cell: Size = (8, 8),
    cells_per_block: Size = (3, 3),
    block_norm: Norm = "L2-Hys",
    visualize: bool = False,
    transform_sqrt: bool = False,
    feature_vector: bool = True,
    *,
    channel_axis: int | None = None,
    signed: bool = False,
    interpolate_angle: bool = False,
    interpolate_position: bool = False,
) -> Any:
    """Compute a picture's Histogram of Oriented Gradients, as ``skimage.feature.hog`` does.

    This runs compiled loops. :func:`~hogcourse.descriptors.pipeline.hog_steps` gives the same
    numbers from readable NumPy, and keeps every step.

    Parameters
    ----------
    image : (H, W) array, or a colour one with `channel_axis`
    orientations : int
        The number of bins.
    pixels_per_cell, cells_per_block : (rows, columns) or int
    block_norm : {"L1", "L1-sqrt", "L2", "L2-Hys"}
    visualize : bool
        Also return a picture of the cells' histograms.
    transform_sqrt : bool
        Take each pixel's square root first.
    feature_vector : bool
        Flatten the result.
    channel_axis : int, optional
        The axis that holds the colours; usually -1.
    signed : bool
        Let the bins span 360° instead of 180°.
    interpolate_angle, interpolate_position : bool
        Share each vote between the two nearest bins, and among the four nearest cells.

    Returns
    -------
    descriptor : ndarray
        Flat, or ``(block rows, block columns, rows, columns, orientations)``. It is float32
        for a float16 or float32 picture, and float64 for any other.
    glyphs : (H, W) ndarray
        Only if `visualize` is true.

    Raises
    ------
    ValueError
        If the picture is smaller than one block or holds NaN, or an argument is invalid.

    References
    ----------
    N. Dalal and B. Triggs, "Histograms of Oriented Gradients for Human Detection", CVPR 2005.

    Examples
    --------
    >>> hog(np.eye(256), pixels_per_cell=(16, 16), cells_per_block=(2, 2)).shape
    (8100,)
    """
    bins = positive_int(orientations, "orientations")
    cell = positive_pair(pixels_per_cell, "pixels_per_cell")
    block = positive_pair(cells_per_block, "cells_per_block")
    one_of(block_norm, NORMS, "block_norm")
    pixels = _channels_last(plain_array(image), channel_axis)
    _require_one_block(pixels.shape, cell, block)
    pixels, largest = _checked_values(pixels, transform_sqrt)
    dtype = np.float32 if pixels.dtype == np.float32 else np.float64
    votes: dict[str, Any] = {
        "signed": signed,
        "interpolate_angle": interpolate_angle,
        "interpolate_position": interpolate_position,
    }
    channels = pixels.shape[2] if pixels.ndim == 3 else 1
    fits = largest <= _LARGEST_FOR_COMPILED and channels <= _MOST_CHANNELS_FOR_COMPILED
    if fits and is_installed("numba"):
        image_to_cells, cells_to_blocks = _compiled_steps()
        cells, scale = image_to_cells(pixels, cell, bins, **votes), 1 / (cell[0] * cell[1])
        precise = cells.astype(np.float64) if pixels.dtype == np.float64 else cells
        blocks = cells_to_blocks(precise, block, block_norm, scale, dtype)
    else:
        settings = HOGSettings(
            cell_size=cell, bins=bins, block_size=block, norm=block_norm, **votes
        )
        steps = hog_steps(pixels, settings)
        cells, scale, blocks = steps.cells, 1, steps.blocks.astype(dtype)
    descriptor = blocks.ravel() if feature_vector else blocks
    if not visualize:
        return descriptor
    glyphs = pixel_glyph_image(cells * scale, cell, pixels.shape[:2], signed=signed)
    return descriptor, glyphs.astype(dtype, copy=False)


@functools.cache
def _compiled_steps() -> tuple[Callable[..., np.ndarray], Callable[..., np.ndarray]]:
    """Load Numba on the first call. Even a repeated import would be slow beside a small HOG."""
    from ..compiled.blocks import cells_to_blocks
    from ..compiled.cells import image_to_cells

    return image_to_cells, cells_to_blocks


def _channels_last(image: np.ndarray, channel_axis: int | None) -> np.ndarray:
    if image.dtype.kind not in "biuf":
        raise ValueError(f"The picture holds {image.dtype}; use real numbers, as load_image gives.")
    if channel_axis is None and image.ndim <= 2:
        return image if image.ndim == 2 else np.atleast_2d(image)
    if channel_axis not in range(-3, 3) or image.ndim != 3 or image.size == 0:
        raise ValueError(
            f"The picture has shape {image.shape} and channel_axis is {channel_axis!r}; use "
            "channel_axis=-1 for (height, width, channels), and None for (height, width)."
        )
    return image if channel_axis in (-1, 2) else np.moveaxis(image, channel_axis or 0, -1)


def _require_one_block(
    shape: tuple[int, ...], cell: tuple[int, int], block: tuple[int, int]
) -> None:
    rows, columns = cell[0] * block[0], cell[1] * block[1]
    if shape[0] < rows or shape[1] < columns:
        raise ValueError(
            f"The picture is {shape[0]}×{shape[1]}, smaller than one block; it needs at least "
            f"{rows} rows and {columns} columns, or use smaller cells or blocks."
        )


def _checked_values(image: np.ndarray, square_root: bool) -> tuple[np.ndarray, float]:
    """The pixels as whole numbers or floats, and a bound on their size."""
    if image.dtype.kind in "biu" and image.dtype.itemsize <= 4 and not square_root:
        return image.view(np.uint8) if image.dtype.kind == "b" else image, 2**32
    image = as_float(image)
    low, high = float(image.min()), float(image.max())
    if not -np.inf < low <= high < np.inf:
        raise ValueError("The picture holds NaN or infinity; replace those pixels first.")
    if square_root and low < 0:
        raise ValueError(f"The picture holds {low:g}; transform_sqrt needs pixels of 0 or more.")
    return np.sqrt(image) if square_root else image, max(-low, high)
