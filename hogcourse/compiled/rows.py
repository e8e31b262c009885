"""Gradients and their bins, one row of pixels at a time.

A row stays in the processor's cache, and each loop is simple enough to be vectorised. That is
why they index from zero into slices: Numba then needs no check for negative indices.
"""

import math

import numpy as np

from .jit import fast_kernel, kernel

# atan(t) / t as a polynomial in t², for t from 0 to 1, in half turns. Good to about 1e-7.
_ATAN = tuple(
    np.polynomial.Chebyshev.interpolate(lambda s: np.arctan(s**0.5) / s**0.5 / np.pi, 8, (0, 1))
    .convert(kind=np.polynomial.Polynomial)
    .coef[::-1]
    .astype(np.float32)
)
_ZERO, _HALF, _ONE, _TWO = np.float32(0), np.float32(0.5), np.float32(1), np.float32(2)


@kernel
def differences(rows: np.ndarray, y: int, channels: int, dx: np.ndarray, dy: np.ndarray) -> None:
    """Fill `dx` and `dy` with the central differences of row `y` of ``(H, W × channels)``."""
    is_inside = 0 < y < len(rows) - 1
    above, below = rows[y - is_inside], rows[y + is_inside]
    for i in range(len(dy)):
        dy[i] = dy.dtype.type(below[i]) - dy.dtype.type(above[i])
    left, right, inner = rows[y], rows[y, 2 * channels :], dx[channels:]
    for i in range(len(right)):
        inner[i] = dx.dtype.type(right[i]) - dx.dtype.type(left[i])


@kernel
def strongest(
    dx: np.ndarray,
    dy: np.ndarray,
    channels: tuple[int, ...],
    gx: np.ndarray,
    gy: np.ndarray,
    doubt: np.ndarray,
) -> None:
    """Keep each pixel's strongest channel; mark in `doubt` where rounding may have chosen it."""
    count = len(channels)  # a tuple's length is known when compiling, so this loop unrolls
    for x in range(len(gx)):
        best_x, best_y = dx[count * x], dy[count * x]
        best, is_close = best_x * best_x + best_y * best_y, False
        for channel in range(1, count):
            new_x, new_y = dx[count * x + channel], dy[count * x + channel]
            energy = new_x * new_x + new_y * new_y
            differs = (new_x != best_x) | (new_y != best_y)
            is_close |= differs & (abs(energy - best) <= np.float32(1e-6) * best)
            if energy > best:
                best, best_x, best_y = energy, new_x, new_y
        gx[x], gy[x] = best_x, best_y
        doubt[x] = is_close


@kernel
def settle_channels(
    dx: np.ndarray, dy: np.ndarray, count: int, gx: np.ndarray, gy: np.ndarray, doubt: np.ndarray
) -> None:
    """Choose again where there is `doubt`, with the readable step's own slower arithmetic."""
    for x in range(len(gx)):
        if doubt[x]:
            best = -1.0
            for i in range(count * x, count * (x + 1)):
                length = math.hypot(dx[i], dy[i])
                if length > best:
                    best, gx[x], gy[x] = length, dx[i], dy[i]


@kernel
def vote_whole(
    cells: np.ndarray,
    row: int,
    cell_width: int,
    table: np.ndarray | None,
    index: np.ndarray,
    length: np.ndarray,
    start: int,
) -> None:
    """Add the hard votes of one row of pixels, from place `start` on, to a `row` of `cells`.

    The cells take turns, so that no vote waits for the one before it. Each cell still adds its own
    in reading order and in single precision, and so rounds just as scikit-image does.
    """
    for offset in range(start, start + cell_width):
        for cell in range(cells.shape[1]):
            x = np.uint64(cell * cell_width + offset)
            cells[np.uint64(row), cell, index[x] if table is None else table[index[x]]] += length[x]


@fast_kernel
def lengths(gx: np.ndarray, gy: np.ndarray, length: np.ndarray) -> None:
    """Fill `length` with each gradient's magnitude."""
    for x in range(len(length)):
        across, down = length.dtype.type(gx[x]), length.dtype.type(gy[x])
        length[x] = np.sqrt(across * across + down * down)


@fast_kernel
def positions(gx: np.ndarray, gy: np.ndarray, bins: int, signed: bool, out: np.ndarray) -> None:
    """Fill `out` with each gradient's direction, measured in bins, without calling atan2."""
    bins_per_half_turn = np.float32(bins / 2 if signed else bins)
    for x in range(len(out)):
        across, down = np.float32(gx[x]), np.float32(gy[x])
        small, large = min(abs(across), abs(down)), max(abs(across), abs(down))
        ratio = small / large if large > _ZERO else _ZERO
        turn = _ZERO
        for i in range(len(_ATAN)):
            turn = turn * ratio * ratio + _ATAN[i]
        turn *= ratio
        # That was the angle within one eighth of the circle; mirror it into place.
        turn = _HALF - turn if abs(down) > abs(across) else turn
        turn = _ONE - turn if across < _ZERO else turn
        turn = (_TWO if signed else _ONE) - turn if down < _ZERO else turn
        out[x] = turn * bins_per_half_turn


@kernel
def hard_bins(
    gx: np.ndarray,
    gy: np.ndarray,
    position: np.ndarray,
    edges: np.ndarray,
    index: np.ndarray,
    length: np.ndarray,
    doubt: np.ndarray,
) -> int:
    """Round each `position` down to a bin, and measure exactly where it is close to an edge.

    Where the arctangent's last bit would decide, cast no vote, and leave the pixel in `doubt`.
    Return how many were left.
    """
    bins, signed = len(edges) - 1, edges[-1] > 270
    margin, left = np.float32(2e-6 * bins), 0
    for x in range(len(index)):
        is_zero = (gy[x] == 0) & ((gx[x] >= 0) | (not signed))
        index[x] = 0 if is_zero else min(np.int32(position[x]), bins - 1)
        doubt[x] = (abs(position[x] - np.rint(position[x])) < margin) & (not is_zero)
    for x in range(len(index)):
        if doubt[x]:
            angle = math.degrees(math.atan2(np.float64(gy[x]), np.float64(gx[x])))
            angle %= 360 if signed else 180
            edge = round(position[x]) % bins
            edge = bins if edge == 0 and angle > edges[-1] / 2 else edge
            found = edge - (angle < edges[edge])
            index[x] = found % bins
            is_exact = gx[x] == 0 or gy[x] == 0 or abs(gx[x]) == abs(gy[x])
            doubt[x] = abs(angle - edges[edge]) < 1e-12 and not is_exact
            length[x] *= found < bins and not doubt[x]
            left += doubt[x]
    return left
