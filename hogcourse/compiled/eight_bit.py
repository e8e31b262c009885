"""Hard votes for 8-bit pictures, the commonest case, with each bin read from a table.

Several rows are treated as one long run of pixels, so that even a narrow picture gives loops long
enough for the processor's vector instructions.
"""

from functools import lru_cache

import numpy as np

from ..descriptors.cells import bin_shares
from ..descriptors.orientation import orientation
from .jit import fast_kernel, kernel
from .rows import vote_whole

_PIXELS_AT_ONCE = 2048  # few enough to stay in the processor's fastest cache


@lru_cache(maxsize=32)
def bin_table(bins: int, signed: bool) -> np.ndarray:
    """8-bit pixels have only 511 × 511 gradients: let the readable step decide each one once."""
    gy, gx = np.ogrid[-255:256, -255:256]
    [(index, _)] = bin_shares(orientation(gx, gy, signed=signed), bins, signed=signed)
    return index.astype(np.min_scalar_type(bins)).ravel()


@kernel
def scan_bytes(
    pixels: np.ndarray,
    width: int,
    channels: tuple[int, ...],
    table: np.ndarray,
    cell_height: int,
    cell_width: int,
    cells: np.ndarray,
) -> None:
    """Add the votes of a flattened ``(H, W, C)`` picture to `cells`."""
    line = width * len(channels)
    height, voting = len(pixels) // line, len(cells) * cell_height
    band = max(1, _PIXELS_AT_ONCE // width)
    # A band's rows, with one more above and below, and each channel in a plane of its own.
    planes = np.empty((len(channels), (band + 2) * width), np.uint8)
    key, length = np.empty(band * width, np.uint32), np.empty(band * width, np.float32)
    inside = np.ones(band * width, np.float32)
    inside[::width], inside[width - 1 :: width] = 0, 0
    # A mirrored neighbour makes the difference across the first and the last row zero.
    _separate(pixels[min(1, height - 1) * line :], channels, planes, 0, width)
    _separate(pixels, channels, planes, width, width)
    for top in range(0, voting, band):
        rows = min(band, voting - top)
        fresh = min(rows, height - top - 1)
        _separate(pixels[(top + 1) * line :], channels, planes, 2 * width, fresh * width)
        if fresh < rows:
            mirrored = pixels[max(height - 2, 0) * line :]
            _separate(mirrored, channels, planes, (rows + 1) * width, width)
        _gradients(planes, channels, width, inside[: rows * width], key, length)
        for y in range(rows):
            vote_whole(cells, (top + y) // cell_height, cell_width, table, key, length, y * width)
        for channel in range(len(channels)):  # the last two rows are the next band's first
            for first in range(2):
                source, target = (
                    planes[channel, (rows + first) * width :],
                    planes[channel, first * width :],
                )
                for x in range(width):
                    target[x] = source[x]


@kernel
def _separate(
    pixels: np.ndarray, channels: tuple[int, ...], planes: np.ndarray, start: int, count: int
) -> None:
    """Copy `count` pixels into the `planes`, from place `start` on."""
    for x in range(count):
        for channel in range(len(channels)):  # known when compiling, so this loop unrolls
            planes[channel, np.uint64(start + x)] = pixels[len(channels) * x + channel]


@fast_kernel
def _gradients(
    planes: np.ndarray,
    channels: tuple[int, ...],
    width: int,
    inside: np.ndarray,
    key: np.ndarray,
    length: np.ndarray,
) -> None:
    """Find each strongest gradient's `length`, and its `key` in the table."""
    for x in range(len(inside)):
        best, best_key = np.float32(-1), np.float32(0)
        for channel in range(len(channels)):
            # Unsigned indices spare Numba the check for negative ones.
            left, right = (
                planes[channel, np.uint64(x + width - 1)],
                planes[channel, np.uint64(x + width + 1)],
            )
            above, below = planes[channel, x], planes[channel, np.uint64(x + 2 * width)]
            gx = np.float32(np.int32(np.int32(right) - np.int32(left))) * inside[x]
            gy = np.float32(np.int32(np.int32(below) - np.int32(above)))
            energy, new_key = gx * gx + gy * gy, gy * np.float32(511) + gx
            best_key = new_key if energy > best else best_key
            best = max(best, energy)
        key[x] = np.int32(best_key + np.float32(255 * 511 + 255))
        length[x] = np.sqrt(best)
