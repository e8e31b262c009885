"""Step 4: in each cell, pixels vote for their direction with their magnitude.

`hard_votes` is the whole idea. The rest of this file is for interpolation, which shares each vote
between the nearest bins or cells.
"""

from itertools import product

import numpy as np

from .._support.validation import Size, positive_int, positive_pair
from .orientation import angle_range

Shares = list[tuple[np.ndarray, np.ndarray]]
"""Where votes go, as ``(index, fraction)`` pairs of arrays: one pair, or two if interpolated."""


def hard_votes(
    magnitude: np.ndarray, angle: np.ndarray, cell_size: tuple[int, int], edges: np.ndarray
) -> np.ndarray:
    """Add each pixel's magnitude to one bin of one cell.

    Parameters
    ----------
    magnitude, angle : (H, W) ndarray
    cell_size : (height, width)
    edges : (bins + 1,) ndarray
        Where each bin starts, and where the last one ends.

    Returns
    -------
    (H // height, W // width, bins) ndarray

    Examples
    --------
    >>> angle = np.array([[10, 70], [80, 170]])
    >>> hard_votes(np.array([[1, 2], [3, 4]]), angle, (2, 2), edges=np.array([0, 60, 120, 180]))
    array([[[1., 5., 4.]]])
    """
    height, width = cell_size
    y, x = np.indices(angle.shape)
    bin_of_pixel = np.digitize(angle, edges) - 1
    # A spare row, column and bin catch the leftover pixels, and any angle of exactly 180°.
    cells = np.zeros((len(angle) // height + 1, angle.shape[1] // width + 1, len(edges)))
    np.add.at(cells, (y // height, x // width, bin_of_pixel), magnitude)
    return cells[:-1, :-1, :-1]


def bin_edges(bins: int, *, signed: bool = False) -> np.ndarray:
    """Where each bin starts, and where the last one ends, in degrees.

    Examples
    --------
    >>> bin_edges(4)
    array([  0.,  45.,  90., 135., 180.])
    """
    return angle_range(signed) / bins * np.arange(bins + 1)


def bin_centres(bins: int, *, signed: bool = False) -> np.ndarray:
    """The direction that each bin stands for, in degrees.

    Examples
    --------
    >>> bin_centres(3)
    array([ 30.,  90., 150.])
    """
    return (np.arange(bins) + 0.5) * angle_range(signed) / bins


def two_nearest(position: np.ndarray) -> Shares:
    """Split each position between the two slots whose centres are nearest.

    Slot 0 has its centre at 0.5, slot 1 at 1.5, and so on.

    Examples
    --------
    >>> two_nearest(np.array([1.75]))
    [(array([1]), array([0.75])), (array([2]), array([0.25]))]
    """
    lower = np.floor(position - 0.5)
    beyond = position - 0.5 - lower
    return [(lower.astype(int), 1 - beyond), (lower.astype(int) + 1, beyond)]


def bin_shares(
    angle: np.ndarray, bins: int, *, signed: bool = False, interpolate: bool = False
) -> Shares:
    """Decide which bins each angle votes for.

    Examples
    --------
    >>> bin_shares(np.array([25.0]), 9)
    [(array([1]), array([1.]))]
    >>> bin_shares(np.array([25.0]), 9, interpolate=True)
    [(array([0]), array([0.25])), (array([1]), array([0.75]))]
    """
    if interpolate:
        shares = two_nearest(angle * bins / angle_range(signed))
        # Directions form a circle, so the last bin and the first are neighbours.
        return [(index % bins, fraction) for index, fraction in shares]
    index = np.digitize(angle, bin_edges(bins, signed=signed)) - 1
    # Like scikit-image, drop a vote that rounding has pushed onto the very last edge.
    return [(index % bins, (index < bins).astype(float))]


def cell_shares(pixels: int, cell: int, cells: int, *, interpolate: bool = False) -> Shares:
    """Decide which of the `cells` along one axis each of the `pixels` votes in.

    Shares that fall outside the grid are lost.

    Examples
    --------
    >>> cell_shares(5, cell=2, cells=2)
    [(array([0, 0, 1, 1, 1]), array([1., 1., 1., 1., 0.]))]
    """
    pixel = np.arange(pixels)
    shares = (
        two_nearest((pixel + 0.5) / cell) if interpolate else [(pixel // cell, np.ones(pixels))]
    )
    return [
        (index.clip(0, cells - 1), fraction * (index >= 0) * (index < cells))
        for index, fraction in shares
    ]


def tally(
    weight: np.ndarray,
    rows: Shares,
    columns: Shares,
    bins: Shares,
    shape: tuple[int, int, int],
) -> np.ndarray:
    """Add each pixel's `weight` to the rows, columns and bins that have a share in it.

    Parameters
    ----------
    weight : (H, W) ndarray
    rows, columns, bins : shares of shape (H,), (W,) and (H, W)
    shape : (cell rows, cell columns, bins)

    Returns
    -------
    ndarray of that `shape`
    """
    totals = np.zeros(np.prod(shape))
    for (row, of_row), (column, of_column), (bin_, of_bin) in product(rows, columns, bins):
        slot = (row[:, None] * shape[1] + column) * shape[2] + bin_
        vote = weight * of_row[:, None] * of_column * of_bin
        totals += np.bincount(slot.ravel(), vote.ravel(), minlength=totals.size)
    return totals.reshape(shape)


def cell_histograms(
    magnitude: np.ndarray,
    angle: np.ndarray,
    cell_size: Size = 8,
    bins: int = 9,
    *,
    signed: bool = False,
    interpolate_angle: bool = False,
    interpolate_position: bool = False,
) -> np.ndarray:
    """Sum the magnitudes in each cell, by direction.

    Parameters
    ----------
    magnitude, angle : (H, W) ndarray
        Angles are in degrees.
    cell_size : int or (rows, columns)
        In pixels. What is left over at the bottom and the right gets no cell.
    bins : int
    signed : bool
        Whether the angles run to 360° instead of 180°.
    interpolate_angle, interpolate_position : bool
        Share each vote between the two nearest bins, and among the four nearest cells.

    Returns
    -------
    (H // rows, W // columns, bins) ndarray

    Examples
    --------
    >>> cell_histograms(np.array([[1, 2], [3, 4]]), np.array([[10, 70], [80, 170]]), 2, bins=3)
    array([[[1., 5., 4.]]])
    """
    height, width = magnitude.shape
    cell_height, cell_width = positive_pair(cell_size, "cell_size")
    shape = (height // cell_height, width // cell_width, positive_int(bins, "bins"))
    if 0 in shape:
        raise ValueError(
            f"A cell of {cell_height}×{cell_width} pixels does not fit in a picture of "
            f"{height}×{width}; use a smaller cell."
        )
    if not (interpolate_angle or interpolate_position):
        edges = bin_edges(bins, signed=signed)
        return hard_votes(magnitude, angle, (cell_height, cell_width), edges)
    return tally(
        magnitude,
        cell_shares(height, cell_height, shape[0], interpolate=interpolate_position),
        cell_shares(width, cell_width, shape[1], interpolate=interpolate_position),
        bin_shares(angle, bins, signed=signed, interpolate=interpolate_angle),
        shape,
    )
