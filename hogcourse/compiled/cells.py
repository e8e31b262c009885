"""The compiled version of ``gradients``, ``orientation`` and ``cell_histograms`` together."""

from functools import lru_cache

import numpy as np

from ..descriptors.cells import bin_edges, bin_shares, cell_shares
from ..descriptors.gradients import as_float
from ..descriptors.orientation import magnitude, orientation
from .eight_bit import bin_table, scan_bytes
from .jit import kernel, read_only
from .rows import (
    differences,
    hard_bins,
    lengths,
    positions,
    settle_channels,
    strongest,
    vote_whole,
)

# Interpolated votes go to totals for one row of cells.
# Neighbours often vote for one bin. Taking turns among copies of the totals lets the
# processor add the next vote before the last has been stored.
_COPIES = 4


def image_to_cells(
    image: np.ndarray,
    cell_size: tuple[int, int],
    bins: int,
    *,
    signed: bool = False,
    interpolate_angle: bool = False,
    interpolate_position: bool = False,
) -> np.ndarray:
    """Go from pixels to cell histograms in one pass, with no picture-sized temporary array.

    Parameters
    ----------
    image : (H, W) or (H, W, C) ndarray
        Finite, and at least one cell large. `hog` checks that; this function does not.
    cell_size : (rows, columns)
    bins : int
    signed, interpolate_angle, interpolate_position : bool
        As for :func:`~hogcourse.descriptors.cells.cell_histograms`.

    Returns
    -------
    (H // rows, W // columns, bins) ndarray of float32
    """
    height, width = image.shape[:2]
    cells = np.zeros((height // cell_size[0], width // cell_size[1], bins), dtype=np.float32)
    channels = (0,) * (image.size // (height * width))
    is_hard = not (interpolate_angle or interpolate_position)
    if is_hard and image.dtype == np.uint8:
        table = bin_table(bins, signed)
        scan_bytes(read_only(image).ravel(), width, channels, table, *cell_size, cells)
        return cells
    # Whole numbers become floats a row at a time, which spares a picture-sized copy.
    is_whole = image.dtype.kind in "iu" and image.dtype.isnative
    rows = read_only(image if is_whole else as_float(image)).reshape(height, -1)
    dx = np.zeros(rows.shape[1], np.float64 if is_whole else rows.dtype)
    length = np.empty(width, dx.dtype if is_hard else np.float32)
    geometry = _geometry(height, width, cell_size, bins, interpolate_position)
    # Numba leaves out the branches that an argument of None rules out.
    ties = np.empty(width, dtype=bool) if len(channels) > 1 else None
    edges = None if interpolate_angle else bin_edges(bins, signed=signed)
    upper = np.empty(width, dtype=np.float32) if interpolate_angle else None
    left = _scan_floats(
        rows, channels, dx, length, ties, edges, upper, bool(signed), *geometry, cells
    )
    if len(left):
        _vote_on_edges(left, signed, *geometry, cells)
    return cells


def _vote_on_edges(
    pixels: np.ndarray,
    signed: bool,
    row_cells: np.ndarray,
    row_shares: np.ndarray,
    places: np.ndarray,
    shares: np.ndarray | None,
    cells: np.ndarray,
) -> None:
    """Let the readable steps place the rows of ``y, x, gx, gy`` that lie on a bin's edge.

    On some processors NumPy's arctangent and the compiler's differ in the last bit.
    """
    (y, x), (gx, gy) = pixels[:, :2].T.astype(int), pixels[:, 2:].T
    [(index, counts)] = bin_shares(
        orientation(gx, gy, signed=signed), cells.shape[2], signed=signed
    )
    slots = row_cells[:, None, y] * cells[0].size + places[:, x] % cells[0].size + index
    votes = magnitude(gx, gy) * counts * row_shares[:, None, y]
    votes = votes if shares is None else votes * shares[:, x]
    np.add.at(cells.reshape(-1), slots.ravel(), votes.astype(np.float32).ravel())


@lru_cache(maxsize=128)
def _geometry(
    height: int, width: int, cell_size: tuple[int, int], bins: int, interpolate: bool
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray | None]:
    """Each row's cells and shares, and each column's places among the totals and shares."""
    count = width // cell_size[1]
    if not interpolate:  # the leftover pixels need not be visited
        height, width = height - height % cell_size[0], count * cell_size[1]
    down = cell_shares(height, cell_size[0], height // cell_size[0], interpolate=interpolate)
    across = cell_shares(width, cell_size[1], count, interpolate=interpolate)
    copy = np.arange(width) % _COPIES
    return (
        np.array([index for index, _ in down]),
        np.array([share for _, share in down], dtype=np.float32),
        np.array([(copy * count + index) * bins for index, _ in across], dtype=np.uint32),
        np.array([share for _, share in across], dtype=np.float32) if interpolate else None,
    )


@kernel
def _scan_floats(
    rows: np.ndarray,
    channels: tuple[int, ...],
    dx: np.ndarray,
    length: np.ndarray,
    ties: np.ndarray | None,
    edges: np.ndarray | None,
    upper: np.ndarray | None,
    signed: bool,
    row_cells: np.ndarray,
    row_shares: np.ndarray,
    places: np.ndarray,
    shares: np.ndarray | None,
    cells: np.ndarray,
) -> np.ndarray:
    """Fill `cells`, and return ``y, x, gx, gy`` of the pixels that `hard_bins` left in doubt."""
    undecided = [0.0] * 0
    width, bins = rows.shape[1] // len(channels), cells.shape[2]
    dy = np.zeros_like(dx)
    gx, gy = dx, dy
    if ties is not None:
        gx, gy = np.zeros(width, dx.dtype), np.zeros(width, dx.dtype)
    position = np.empty(width, np.float32)
    index, doubt = np.empty(width, np.uint32), np.empty(width, np.bool_)
    totals = np.zeros(_COPIES * cells[0].size, np.float32)
    for y in range(row_cells.shape[1]):
        differences(rows, y, len(channels), dx, dy)
        if ties is not None:
            strongest(dx, dy, channels, gx, gy, ties)
            settle_channels(dx, dy, len(channels), gx, gy, ties)
        lengths(gx, gy, length)
        positions(gx, gy, bins, signed, position)
        if edges is not None and hard_bins(gx, gy, position, edges, index, length, doubt):
            for x in range(places.shape[1]):
                if doubt[x]:
                    undecided.extend((float(y), float(x), np.float64(gx[x]), np.float64(gy[x])))
        if upper is None and shares is None:
            vote_whole(
                cells, row_cells[0, y], places.shape[1] // cells.shape[1], None, index, length, 0
            )
            continue
        if upper is not None:
            _split(position, bins, index, length, upper)
        _vote(totals, places, shares, index, length, upper, bins)
        if shares is not None or _ends_a_cell(row_cells, y):
            _collect(totals, row_cells[:, y], row_shares[:, y], cells)
    return np.array(undecided).reshape(-1, 4)


@kernel
def _ends_a_cell(row_cells: np.ndarray, y: int) -> bool:
    return y + 1 == row_cells.shape[1] or row_cells[0, y + 1] > row_cells[0, y]


@kernel
def _split(
    position: np.ndarray, bins: int, index: np.ndarray, length: np.ndarray, upper: np.ndarray
) -> None:
    """Find the lower of the two nearest bins, and move the other's share into `upper`."""
    for x in range(len(index)):
        centred = position[x] - np.float32(0.5)
        lower = np.floor(centred)
        index[x] = np.int32(lower if lower >= 0 else np.float32(bins - 1))
        upper[x] = length[x] * (centred - lower)
        length[x] -= upper[x]


@kernel
def _vote(
    totals: np.ndarray,
    places: np.ndarray,
    shares: np.ndarray | None,
    index: np.ndarray,
    length: np.ndarray,
    upper: np.ndarray | None,
    bins: int,
) -> None:
    for side in range(len(places)):
        for x in range(places.shape[1]):
            share = np.float32(1) if shares is None else shares[side, x]
            bin_ = index[x]
            totals[places[side, x] + bin_] += share * length[x]
            if upper is not None:
                following = np.uint32(bin_ + 1 if bin_ + 1 < bins else 0)
                totals[places[side, x] + following] += share * upper[x]


@kernel
def _collect(totals: np.ndarray, rows: np.ndarray, shares: np.ndarray, cells: np.ndarray) -> None:
    """Move the `totals` into the rows of cells that have a share in them."""
    copies = totals.reshape(_COPIES, -1)
    for side in range(len(rows)):
        histograms, share = cells[rows[side]].reshape(-1), shares[side]
        for i in range(len(histograms)):
            total = np.float32(0)
            for copy in range(_COPIES):
                total += copies[copy, i]
            histograms[i] += share * total
    for i in range(len(totals)):
        totals[i] = 0
