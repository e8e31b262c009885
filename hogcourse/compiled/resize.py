"""A compiled version of ``skimage.transform.resize``, which is most of the article's running time.

It blurs and then interpolates, with SciPy's arithmetic in SciPy's order. The last bit matters:
it decides whether a level gradient votes at 0° or at 180°.
"""

from functools import lru_cache

import numpy as np

from .._support.validation import Size, positive_pair
from .jit import kernel, read_only


def resize_like_skimage(image: np.ndarray, shape: Size) -> np.ndarray:
    """Resize an ``(H, W, 3)`` picture of ``uint8`` to ``(rows, columns, 3)`` floats from 0 to 1.

    Examples
    --------
    >>> resize_like_skimage(np.full((9, 6, 3), 51, dtype=np.uint8), (2, 3))[..., 0]
    array([[0.2, 0.2, 0.2],
           [0.2, 0.2, 0.2]])
    """
    rows, columns = positive_pair(shape, "image_size")
    height, width, _ = image.shape
    resized = np.empty((rows, columns, 3))
    pixels = read_only(image).reshape(height, width * 3)
    _blur_and_sample(pixels, _plan(height, rows), _plan(width, columns), resized)
    return resized.clip(image.min() * (1 / 255), image.max() * (1 / 255), out=resized)


@lru_cache(maxsize=256)
def _plan(old: int, new: int) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """For one axis: the blur's weights, the mirrored margin, and each new pixel's sources."""
    sigma = max(0.0, (old / new - 1) / 2)
    radius = int(4 * sigma + 0.5)
    bell = np.exp(-0.5 / (sigma * sigma or 1) * np.arange(-radius, radius + 1) ** 2)
    if not radius:  # the loops want a pair of taps, even if they weigh nothing
        radius, bell = 1, np.pad(bell, 1)
    position = np.abs((np.arange(new) + 0.5) * (old / new) - 0.5) * (old > 1)
    lower = position.astype(int)
    neighbours = np.pad(np.arange(old), (0, 1), "reflect")[np.c_[lower, lower + 1]]
    share = 1 - (position - lower)
    padded = np.pad(np.arange(old), radius, "reflect")
    return bell / bell.sum(), padded, neighbours, np.c_[share, 1 - share]


@kernel
def _blur_and_sample(pixels: np.ndarray, down: tuple, across: tuple, resized: np.ndarray) -> None:
    _, _, rows, row_shares = down
    bell, padded, columns, shares = across
    line, blurred = np.empty(3 * len(padded)), np.empty(pixels.shape[1])
    # One entry for each channel of each new column, so that a new row is a single loop.
    channel = np.arange(3 * len(columns)) % 3
    left = (3 * columns[:, 0].repeat(3) + channel).astype(np.uint64)
    right = (3 * columns[:, 1].repeat(3) + channel).astype(np.uint64)
    of_left, of_right = shares[:, 0].repeat(3), shares[:, 1].repeat(3)
    done = -1
    for row in range(len(rows)):
        target = resized[row].reshape(-1)
        for side in range(2):
            if rows[row, side] != done:  # only the rows that are sampled are ever blurred
                done = rows[row, side]
                _blur_row(pixels, done, down[0], down[1], bell, padded, line, blurred)
            of_row = row_shares[row, side]
            for i in range(len(target)):
                total = target[i] if side else 0.0
                total += blurred[left[i]] * of_row * of_left[i]
                target[i] = total + blurred[right[i]] * of_row * of_right[i]


@kernel
def _blur_row(
    pixels: np.ndarray,
    row: int,
    row_bell: np.ndarray,
    padded_rows: np.ndarray,
    bell: np.ndarray,
    padded: np.ndarray,
    line: np.ndarray,
    blurred: np.ndarray,
) -> None:
    length, row_radius, radius = len(blurred), len(row_bell) // 2, len(bell) // 2
    middle, centre, own = line[3 * radius :], pixels[row], row_bell[row_radius]
    # The centre's share joins the first pair of taps, which saves a pass along the row.
    for tap in range(row_radius):
        above = pixels[padded_rows[row + tap]]
        below = pixels[padded_rows[row + 2 * row_radius - tap]]
        weight = row_bell[tap]
        for x in range(length):
            total = middle[x] if tap else centre[x] * (1 / 255) * own
            middle[x] = total + (above[x] * (1 / 255) + below[x] * (1 / 255)) * weight
    for tap in range(radius):
        for place in (tap, len(padded) - 1 - tap):
            for channel in range(3):
                line[3 * place + channel] = middle[3 * padded[place] + channel]
    own = bell[radius]
    for tap in range(radius):
        left, right, weight = line[3 * tap :], line[3 * (2 * radius - tap) :], bell[tap]
        for x in range(length):
            total = blurred[x] if tap else middle[x] * own
            blurred[x] = total + (left[x] + right[x]) * weight
