"""The compiled version of :mod:`hogcourse.descriptors.uoctti`.

Each of the 31 numbers has a plane of its own, and the loops run along whole planes, so that
they vectorise as well for a small crop as for a large scene.
"""

from contextlib import nullcontext

import numpy as np

from .._support.progress import progress
from ..descriptors.blocks import CAP, ENERGY_FLOOR
from .jit import fast_kernel, kernel, read_only

# The slopes of the borders between directions, within one quadrant.
_TAN_10, _TAN_30, _TAN_50, _TAN_70 = np.tan(np.radians([10, 30, 50, 70])).astype(np.float32)
_PIXELS_AT_ONCE = 2048  # few enough to stay in the processor's fastest cache


def uoctti_stack(images: np.ndarray, cell_size: int) -> np.ndarray:
    """Describe ``(N, C, H, W)`` pictures of uint8 or float32, as ``(N, 31, rows, columns)``."""
    count, channels, height, width = images.shape
    rows, columns = ((length + cell_size // 2) // cell_size for length in (height, width))
    planes = np.zeros((count, 31, rows * columns), np.float32)
    flat = read_only(images).reshape(count, channels, height * width)
    # The working arrays are made here because Numba is slow to compile NumPy's functions.
    work = np.zeros((2, max(1, _PIXELS_AT_ONCE // width) * width), np.float32)
    energy, factors = (
        np.empty(rows * columns, np.float32),
        np.empty((4, rows * columns), np.float32),
    )
    corners = np.empty((rows + 1, columns + 1), np.float32)
    is_ready = getattr(_summarise, "signatures", True)
    with nullcontext() if is_ready else progress("Compiling the HOG, once only (about 2 s)"):
        shares = *_shares(height, cell_size, rows), *_shares(width, cell_size, columns)
        _vote(flat, width, *shares, work, planes)
        _summarise(planes, energy, corners, factors)
    return planes.reshape(count, 31, rows, columns)


@kernel
def _shares(pixels: int, cell_size: int, cells: int) -> tuple[np.ndarray, np.ndarray]:
    """The two cells that each pixel along an axis votes in, and their fractions."""
    index, fraction = np.empty((pixels, 2), np.uint32), np.empty((pixels, 2), np.float32)
    for pixel in range(pixels):
        position = (pixel + 0.5) / cell_size - 0.5
        for side in range(2):
            cell = int(np.floor(position)) + side
            index[pixel, side] = min(max(cell, 0), cells - 1)
            fraction[pixel, side] = (1 - abs(position - cell)) * (0 <= cell < cells)
    return index, fraction


@kernel
def _arrows(image: np.ndarray, start: int, count: int, width: int, work: np.ndarray) -> None:
    """Fill `work` with the magnitudes and the bins of `count` pixels of a flattened picture."""
    strength, direction = work[0], work[1]
    strength.fill(0)
    zero, nine, eighteen = np.float32(0), np.float32(9), np.float32(18)
    for channel in range(len(image)):
        left, right = image[channel, start - 1 :], image[channel, start + 1 :]
        above, below = image[channel, start - width :], image[channel, start + width :]
        for i in range(count):
            gx = np.float32(right[i]) - np.float32(left[i])
            gy = np.float32(below[i]) - np.float32(above[i])
            run, rise = abs(gx), abs(gy)
            turn = np.float32(rise > _TAN_10 * run) + np.float32(rise > _TAN_30 * run)
            turn += np.float32(rise > _TAN_50 * run) + np.float32(rise > _TAN_70 * run)
            downwards = turn if gx >= zero else nine - turn
            upwards = nine + turn if gx <= zero else eighteen - turn
            nearest = downwards if gy >= zero else upwards
            nearest = nearest if nearest < eighteen else zero
            length = np.sqrt(gx * gx + gy * gy)
            # Arithmetic, because an "if" here compiles to a store that is slow on some processors.
            wins, stays = np.float32(length > strength[i]), np.float32(length <= strength[i])
            strength[i] = wins * length + stays * strength[i]
            direction[i] = wins * nearest + stays * direction[i]


@fast_kernel
def _vote(
    images: np.ndarray,
    width: int,
    row: np.ndarray,
    of_row: np.ndarray,
    column: np.ndarray,
    of_column: np.ndarray,
    work: np.ndarray,
    planes: np.ndarray,
) -> None:
    """Add every interior pixel's vote to the first 18 planes."""
    height, cells = len(row), np.uint64(planes.shape[2])
    columns = np.uint64(column[-1, 1] + 1)
    band = work.shape[1] // width
    for n in range(len(images)):
        votes = planes[n].reshape(-1)
        for top in range(1, height - 1, band):
            bottom = min(top + band, height - 1)
            _arrows(images[n], top * width, (bottom - top) * width, width, work)
            for y in range(top, bottom):
                strength, direction = work[0, (y - top) * width :], work[1, (y - top) * width :]
                upper, lower = votes[row[y, 0] * columns :], votes[row[y, 1] * columns :]
                of_upper, of_lower = of_row[y, 0], of_row[y, 1]
                # Unsigned indices spare Numba the test for counting from the end.
                for x in range(np.uint64(1), np.uint64(width - 1)):
                    plane = np.uint64(np.int32(direction[x])) * cells
                    for side in range(2):
                        slot, vote = plane + column[x, side], strength[x] * of_column[x, side]
                        upper[slot] += vote * of_upper
                        lower[slot] += vote * of_lower


@fast_kernel
def _block_factors(energy: np.ndarray, corners: np.ndarray, factors: np.ndarray) -> None:
    """Fill the ``(4, cells)`` factors. A block is centred on each corner of the grid."""
    rows, columns = corners.shape[0] - 1, corners.shape[1] - 1
    for y in range(rows + 1):
        above, below = energy[max(y - 1, 0) * columns :], energy[min(y, rows - 1) * columns :]
        block, last = corners[y], columns - 1
        block[0], block[columns] = 2 * (above[0] + below[0]), 2 * (above[last] + below[last])
        for x in range(columns - 1):
            block[x + 1] = above[x] + below[x] + above[x + 1] + below[x + 1]
    flat = corners.reshape(-1)
    for i in range(len(flat)):
        flat[i] = np.float32(1) / np.sqrt(flat[i] + np.float32(ENERGY_FLOOR))
    for k in range(len(factors)):
        for y in range(rows):
            source, target = corners[y + k // 2, k % 2 :], factors[k, y * columns :]
            for x in range(columns):
                target[x] = source[x]


@fast_kernel
def _summarise(
    planes: np.ndarray, energy: np.ndarray, corners: np.ndarray, factors: np.ndarray
) -> None:
    """Turn the votes in the first 18 planes into all 31 numbers, in place."""
    cells, cap = len(energy), np.float32(CAP)
    half, texture_scale = np.float32(0.5), np.float32(18**-0.5)
    f0, f1, f2, f3 = factors[0], factors[1], factors[2], factors[3]
    # These are 4, 27 and 9. Constants would make the compiler spend seconds unrolling the loops.
    blocks = len(factors)
    bins = planes.shape[1] - blocks
    undirected = bins // 3
    for n in range(len(planes)):
        energy.fill(0)
        for k in range(undirected):
            one_way, other_way, both = planes[n, k], planes[n, k + 9], planes[n, k + 18]
            for i in range(cells):
                both[i] = one_way[i] + other_way[i]
                energy[i] += both[i] * both[i]
        _block_factors(energy, corners, factors)
        for block in range(blocks):
            texture, factor = planes[n, 27 + block], factors[block]
            for k in range(18, bins):
                both = planes[n, k]
                for i in range(cells):
                    texture[i] += texture_scale * min(both[i] * factor[i], cap)
        for k in range(bins):
            plane = planes[n, k]
            for i in range(cells):
                vote = plane[i]
                upper = min(vote * f0[i], cap) + min(vote * f1[i], cap)
                plane[i] = half * (upper + min(vote * f2[i], cap) + min(vote * f3[i], cap))
