"""Flipping and turning a block of cells by reordering its numbers, without going back to pixels.

A block is ``(rows, columns, channels)``. Its first `histograms` × 8 channels are signed
histograms of 8 bins; any further channels have no direction.
"""

import numpy as np

BINS = 8


def mirror_block(block: np.ndarray, histograms: int) -> np.ndarray:
    """What the mirrored pixels would give: columns run backwards, and θ becomes 180° − θ."""
    return _reflect_bins(block[:, ::-1], histograms, BINS // 2)


def transpose_block(block: np.ndarray, histograms: int) -> np.ndarray:
    """What the pixels would give with x and y exchanged, in which θ becomes 90° − θ."""
    return _reflect_bins(block.transpose(1, 0, 2), histograms, BINS // 4)


def _reflect_bins(block: np.ndarray, histograms: int, about: int) -> np.ndarray:
    order = np.arange(block.shape[2])
    bins = order[: histograms * BINS].reshape(histograms, BINS)
    bins[:] = bins[:, (about - 1 - np.arange(BINS)) % BINS]
    return block[..., order]


def pose_block(block: np.ndarray, histograms: int, pose: int) -> np.ndarray:
    """Flip a block as the bits of `pose` say: 1 across, then 2 down, then 4 diagonally.

    Examples
    --------
    >>> pose_block(np.array([[1, 2], [3, 4]])[..., None], 0, pose=3)[..., 0]
    array([[4, 3],
           [2, 1]])
    """
    if pose & 1:
        block = mirror_block(block, histograms)
    if pose & 2:
        block = transpose_block(block, histograms)
        block = transpose_block(mirror_block(block, histograms), histograms)
    return transpose_block(block, histograms) if pose & 4 else block


def standard_poses(lightness: np.ndarray) -> np.ndarray:
    """The pose that brings each block's lighter side to the right, and a little down.

    A petal's tip then gives much the same numbers, whichever way the petal points.

    Parameters
    ----------
    lightness : (blocks, side, side) ndarray
        One number for each cell.

    Examples
    --------
    >>> standard_poses(np.array([[[0, 5], [1, 6]], [[5, 0], [6, 1]]]))
    array([0, 1])
    """
    from_middle = np.arange(lightness.shape[1]) - (lightness.shape[1] - 1) / 2
    right = np.einsum("byx,x->b", lightness, from_middle)
    down = np.einsum("byx,y->b", lightness, from_middle)
    return (right < 0) + 2 * (down < 0) + 4 * (np.abs(down) > np.abs(right))
