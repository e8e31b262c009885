"""Histograms as stars: one stroke for each bin, lying along the edges that voted for it."""

from itertools import product

import numpy as np

from .._support.validation import positive_int
from .cells import bin_centres


def stroke(angle: float, size: int, *, half: bool = False) -> np.ndarray:
    """Draw the edge that a gradient at `angle` degrees crosses, as a smooth line.

    Parameters
    ----------
    angle : float
    size : int
        The side of the square, in pixels.
    half : bool
        Draw only from the centre outwards, so that opposite angles look different.

    Returns
    -------
    (size, size) ndarray of float32, from 0 to 1

    Examples
    --------
    >>> (stroke(0, 5) > 0.5).astype(int)[2]
    array([0, 0, 1, 0, 0])
    """
    x = np.arange(size) - (size - 1) / 2
    y = x[:, None]
    cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    across, along = x * cos + y * sin, y * cos - x * sin
    reach, thickness = 0.44 * size, 1.1 + size / 40
    distance = np.hypot(across, along - along.clip(0 if half else -reach, reach))
    return np.clip(thickness / 2 + 0.5 - distance, 0, 1).astype(np.float32)


def glyph_image(cells: np.ndarray, size: int = 16, *, signed: bool = False) -> np.ndarray:
    """Draw every cell's histogram as a star whose strokes are as bright as its bins are full.

    Parameters
    ----------
    cells : (rows, columns, bins) ndarray
    size : int
        The side of one star, in pixels.
    signed : bool
        Whether the bins span 360°. Each then gets half a stroke.

    Returns
    -------
    (rows × size, columns × size) ndarray of float32
        On the scale of `cells`. Negative values are not drawn.
    """
    angles = bin_centres(cells.shape[2], signed=signed)
    return draw_stars(cells, angles, positive_int(size, "size"), half=signed)


def draw_stars(
    cells: np.ndarray, angles: np.ndarray, size: int, *, half: bool = False
) -> np.ndarray:
    """Do the work of :func:`glyph_image`, for bins that are centred on any `angles`."""
    rows, columns, _ = cells.shape
    picture = np.zeros((rows, size, columns * size), dtype=np.float32)
    for index, angle in enumerate(angles):
        strokes = np.tile(stroke(angle, size, half=half), columns)
        brightness = cells[:, None, :, index].astype(np.float32).repeat(size, axis=2)
        np.maximum(picture, brightness * strokes, out=picture)
    return picture.reshape(rows * size, columns * size)


def pixel_glyph_image(
    cells: np.ndarray, cell_size: tuple[int, int], shape: tuple[int, int], *, signed: bool = False
) -> np.ndarray:
    """Draw the stars as scikit-image does: lines one pixel wide, added where they cross.

    Parameters
    ----------
    cells : (rows, columns, bins) ndarray
    cell_size, shape : (rows, columns)
        Of one cell and of the result, in pixels.
    signed : bool

    Returns
    -------
    ndarray of that `shape`
    """
    from skimage.draw import line

    picture = np.zeros(shape)
    radius = min(cell_size) // 2 - 1
    ys, xs = (
        np.arange(n) * cell + cell // 2 for n, cell in zip(cells.shape, cell_size, strict=False)
    )
    bins = cells.shape[2]
    for index in range(bins):
        angle = (2 if signed else 1) * np.pi * (index + 0.5) / bins
        for (y0, y1, rows), (x0, x1, columns) in product(
            _ends(ys, radius * np.cos(angle)), _ends(xs, -radius * np.sin(angle))
        ):
            down, right = line(y0, x0, y1, x1)
            y = (ys[rows, None, None] + down).clip(0, shape[0] - 1)
            x = (xs[columns, None] + right).clip(0, shape[1] - 1)
            np.add.at(picture, (y, x), cells[rows][:, columns, index, None])
    return picture


def _ends(centres: np.ndarray, reach: float) -> list[tuple[int, int, np.ndarray]]:
    """Group the cells along one axis by the pixel offsets that their lines' ends round to."""
    offsets = np.stack([centres - reach, centres + reach], axis=1).astype(int) - centres[:, None]
    return [(*pair, (offsets == pair).all(axis=1)) for pair in np.unique(offsets, axis=0)]
