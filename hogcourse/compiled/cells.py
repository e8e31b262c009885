"""The twin of ``gradients``, ``orientation`` and ``cell_histograms`` together."""

from functools import lru_cache

import numpy as np

from ..descriptors.cells import bin_edges, bin_shares, cell_shares
from ..descriptors.gradients import as_float
from ..descriptors.orientation import magnitude, orientation
from .jit import kernel, read_only
from .rows import (
    byte_gradients,
    differences,
    hard_bins,
    lengths,
    positions,
    separate_channels,
    settle_channels,
    strongest,
)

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
    is_8_bit = image.dtype == np.uint8 and not interpolate_angle and width > 1
    rows = read_only(image if is_8_bit else as_float(image)).reshape(height, -1)
    channels = (0,) * (rows.shape[1] // width)
    geometry = _geometry(height, width, cell_size, bins, interpolate_position)
    cells = np.zeros((height // cell_size[0], width // cell_size[1], bins), dtype=np.float32)
    if is_8_bit:
        _scan_bytes(rows, channels, _bin_table(bins, signed), *geometry, cells)
    else:  # Numba leaves out the branches that an argument of None rules out
        ties = np.empty(width, dtype=bool) if len(channels) > 1 else None
        edges = None if interpolate_angle else bin_edges(bins, signed=signed)
        upper = np.empty(width, dtype=np.float32) if interpolate_angle else None
        left = _scan_floats(rows, channels, ties, edges, upper, bool(signed), *geometry, cells)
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


@lru_cache(maxsize=32)
def _bin_table(bins: int, signed: bool) -> np.ndarray:
    """8-bit pixels have only 511 × 511 gradients: let the readable step decide each one once."""
    gy, gx = np.ogrid[-255:256, -255:256]
    [(index, _)] = bin_shares(orientation(gx, gy, signed=signed), bins, signed=signed)
    return index.astype(np.min_scalar_type(bins)).ravel()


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
def _scan_bytes(
    rows: np.ndarray,
    channels: tuple[int, ...],
    table: np.ndarray,
    row_cells: np.ndarray,
    row_shares: np.ndarray,
    places: np.ndarray,
    shares: np.ndarray | None,
    cells: np.ndarray,
) -> None:
    width = rows.shape[1] // len(channels)
    recent = np.empty((3, len(channels), width + 2), np.uint8)
    above, row, below = recent[0], recent[1], recent[2]
    key, length = np.empty(width, np.uint32), np.empty(width, np.float32)
    totals = np.zeros(_COPIES * cells[0].size, np.float32)
    separate_channels(rows[0], channels, below)
    for y in range(row_cells.shape[1]):
        above, row, below = row, below, above
        separate_channels(rows[min(y + 1, len(rows) - 1)], channels, below)
        byte_gradients(above if 0 < y < len(rows) - 1 else below, row, below, channels, key, length)
        _vote(totals, places, shares, table, key, length, None, 0)
        if shares is not None or _ends_a_cell(row_cells, y):
            _collect(totals, row_cells[:, y], row_shares[:, y], cells)


@kernel
def _scan_floats(
    rows: np.ndarray,
    channels: tuple[int, ...],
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
    dx, dy = np.zeros(rows.shape[1], rows.dtype), np.zeros(rows.shape[1], rows.dtype)
    gx, gy = dx, dy
    if ties is not None:
        gx, gy = np.zeros(width, rows.dtype), np.zeros(width, rows.dtype)
    length, position = np.empty(width, np.float32), np.empty(width, np.float32)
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
        if upper is not None:
            _split(position, bins, index, length, upper)
        _vote(totals, places, shares, None, index, length, upper, bins)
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
    table: np.ndarray | None,
    index: np.ndarray,
    length: np.ndarray,
    upper: np.ndarray | None,
    bins: int,
) -> None:
    for side in range(len(places)):
        for x in range(places.shape[1]):
            share = np.float32(1) if shares is None else shares[side, x]
            bin_ = index[x] if table is None else table[index[x]]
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
