"""The twin of ``gradients``, ``orientation`` and ``cell_histograms`` together."""

from functools import lru_cache

import numpy as np

from ..cells import bin_edges, bin_shares, cell_shares
from ..gradients import as_float
from ..orientation import orientation
from .jit import kernel, read_only
from .rows import differences, hard_bins, lengths, positions, settle_channels, strongest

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
    is_8_bit = image.dtype == np.uint8
    rows = read_only(image if is_8_bit else as_float(image)).reshape(height, -1)
    cells = np.zeros((height // cell_size[0], width // cell_size[1], bins), dtype=np.float32)
    # Numba leaves out the branches that an argument of None rules out.
    _scan(
        rows,
        (0,) * (rows.shape[1] // width),
        np.zeros((2, rows.shape[1]), dtype=np.int16 if is_8_bit else rows.dtype),
        np.empty((2, width), dtype=np.float32 if is_8_bit else rows.dtype),
        None if is_8_bit or image.ndim == 2 else np.empty(width, dtype=bool),
        _bin_table(bins, signed) if is_8_bit and not interpolate_angle else None,
        None if is_8_bit or interpolate_angle else bin_edges(bins, signed=signed),
        np.empty(width, dtype=np.float32) if interpolate_angle else None,
        bool(signed),
        *_geometry(height, width, cell_size, bins, interpolate_position),
        cells,
    )
    return cells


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
def _scan(
    rows: np.ndarray,
    channels: tuple[int, ...],
    changes: np.ndarray,
    gradient: np.ndarray,
    ties: np.ndarray | None,
    table: np.ndarray | None,
    edges: np.ndarray | None,
    upper: np.ndarray | None,
    signed: bool,
    row_cells: np.ndarray,
    row_shares: np.ndarray,
    places: np.ndarray,
    column_shares: np.ndarray | None,
    cells: np.ndarray,
) -> None:
    dx, dy, gx, gy = changes[0], changes[1], gradient[0], gradient[1]
    width, bins, height = len(gx), cells.shape[2], row_cells.shape[1]
    length, position = np.empty(width, np.float32), np.empty(width, np.float32)
    index, doubt = np.empty(width, np.uint32), np.empty(width, np.bool_)
    totals = np.zeros(_COPIES * cells[0].size, np.float32)
    for y in range(height):
        differences(rows, y, len(channels), dx, dy)
        strongest(dx, dy, channels, gx, gy, ties)
        if ties is not None:
            settle_channels(dx, dy, len(channels), gx, gy, ties)
        lengths(gx, gy, length)
        if table is not None:
            _table_keys(gx, gy, index)
        if edges is not None:
            positions(gx, gy, bins, signed, position)
            hard_bins(gx, gy, position, edges, index, length, doubt)
        if upper is not None:
            positions(gx, gy, bins, signed, position)
            _split(position, bins, index, length, upper)
        _vote(totals, places, column_shares, table, index, length, upper, bins)
        if column_shares is not None or y + 1 == height or row_cells[0, y + 1] != row_cells[0, y]:
            for side in range(len(row_cells)):
                _collect(totals, row_shares[side, y], cells[row_cells[side, y]].reshape(-1))
            for i in range(len(totals)):
                totals[i] = 0


@kernel
def _table_keys(gx: np.ndarray, gy: np.ndarray, key: np.ndarray) -> None:
    for x in range(len(key)):
        key[x] = np.int32(gy[x] * np.float32(511) + gx[x] + np.float32(255 * 511 + 255))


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
def _collect(totals: np.ndarray, share: float, histograms: np.ndarray) -> None:
    copies = totals.reshape(_COPIES, -1)
    for i in range(len(histograms)):
        total = np.float32(0)
        for copy in range(_COPIES):
            total += copies[copy, i]
        histograms[i] += share * total
