"""From a descriptor back to a picture, by ridge regression (after Vondrick and others, 2013).

Many pictures share one HOG, so there is no true inverse. Instead we learn which patch of pixels
lies, on average, behind each small block of cells.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .blocks import average_over_blocks, group_blocks
from .pipeline import HOGSettings, hog_steps

CELL, SPAN = 6, 4
"""The inverse draws each cell 6 pixels wide, and reads blocks of 4 × 4 cells."""

SIDE = CELL * SPAN


def normalised_cells(grey: np.ndarray, cell_size: int, bins: int, signed: bool) -> np.ndarray:
    """A HOG laid out as ``(rows, columns, bins)``: each cell averaged over its four blocks."""
    settings = HOGSettings(cell_size=cell_size, bins=bins, signed=signed)
    return average_over_blocks(hog_steps(grey, settings).blocks)


def blocks_of(cells: np.ndarray) -> np.ndarray:
    """One row for each block of a ``(rows, columns, depth)`` descriptor."""
    return group_blocks(cells, SPAN).reshape(-1, SPAN * SPAN * cells.shape[2]).astype(np.float32)


def patches_of(grey: np.ndarray) -> np.ndarray:
    """One row for the pixels behind each block, with their brightness and contrast taken out."""
    patches = sliding_window_view(grey, (SIDE, SIDE))[::CELL, ::CELL].reshape(-1, SIDE * SIDE)
    patches = patches - patches.mean(axis=1, keepdims=True, dtype=np.float32)
    return patches / (patches.std(axis=1, keepdims=True) + 1)


def ridge_weights(inputs: np.ndarray, outputs: np.ndarray, penalty: float) -> np.ndarray:
    """The weights for which ``inputs @ weights`` is near `outputs`, but that stay small.

    Examples
    --------
    >>> ridge_weights(np.array([[1.0], [2.0]]), np.array([[2.0], [4.0]]), penalty=5)
    array([[1.]])
    """
    gram = inputs.T @ inputs + penalty * np.eye(inputs.shape[1], dtype=inputs.dtype)
    return np.linalg.solve(gram, inputs.T @ outputs)


def learn_inverse(
    pictures: Sequence[np.ndarray], describe: Callable[[np.ndarray], np.ndarray]
) -> np.ndarray:
    """Learn the weights that turn a block of cells into the patch of pixels behind it.

    Parameters
    ----------
    pictures : sequence of (H, W) ndarray
        Their sides are whole numbers of cells.
    describe : callable
        From a picture to its ``(rows, columns, depth)`` descriptor, with cells of `CELL` pixels.

    Returns
    -------
    (SPAN² × depth, SIDE²) ndarray
    """
    blocks = np.concatenate([blocks_of(describe(grey)) for grey in pictures])
    patches = np.concatenate([patches_of(grey) for grey in pictures])
    return ridge_weights(blocks, patches, penalty=0.003 * len(blocks))


def invert(cells: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Predict the patch behind every block, and average the patches where they overlap.

    Parameters
    ----------
    cells : (rows, columns, depth) ndarray
    weights : ndarray
        From :func:`learn_inverse`, for the same kind of descriptor.

    Returns
    -------
    (rows × CELL, columns × CELL) ndarray
        Above 0 where the picture was brighter than its surroundings.
    """
    rows, columns, _ = cells.shape
    patches = (blocks_of(cells) @ weights).reshape(-1, SIDE, SIDE)
    taper = np.outer(*[np.hanning(SIDE + 2)[1:-1]] * 2)  # fades at the rim, so no seams show
    total, cover = np.zeros((2, rows * CELL, columns * CELL))
    corners = np.ndindex(rows - SPAN + 1, columns - SPAN + 1)
    for (row, column), patch in zip(corners, patches * taper, strict=True):
        place = np.s_[row * CELL : row * CELL + SIDE, column * CELL : column * CELL + SIDE]
        total[place] += patch
        cover[place] += taper
    return total / cover


def around_grey(guess: np.ndarray) -> np.ndarray:
    """Make a guess fit to show, as ``uint8``: 0 becomes mid-grey, and a typical value is plain."""
    return np.clip(128 + 55 * guess / (guess.std() or 1), 0, 255).astype(np.uint8)


def correlation(a: np.ndarray, b: np.ndarray) -> float:
    """How alike two pictures are, whatever their brightness and contrast: from −1 to 1.

    A flat picture correlates with nothing.

    Examples
    --------
    >>> round(correlation(np.array([1, 2, 3]), np.array([50, 30, 10])), 6)
    -1.0
    """
    a, b = a - a.mean(), b - b.mean()
    return float(np.sum(a * b) / (np.sqrt(np.sum(a * a) * np.sum(b * b)) or 1))
