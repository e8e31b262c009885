"""Dense blocks: small descriptions of shape and colour, from all over a picture at five sizes.

Each cell gets 30 numbers: a signed histogram of 8 bins for brightness, for redness and for
yellowness, then those three planes' means, and their deviations. A block is 4 × 4 cells.
"""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..images import ImageSource, load_image
from .blocks import group_blocks
from .poses import BINS, pose_block, standard_poses
from .preprocessing import LUMA_WEIGHTS, resize

CELL, BLOCK = 6, 4

SCALES = ((360, 2), (255, 1), (180, 1), (128, 1), (90, 1))
"""The picture's shorter side in pixels, and the number of cells from one block to the next."""

OPPONENTS = np.array([LUMA_WEIGHTS, [1, -1, 0], [0.5, 0.5, -1]], dtype=np.float32) / 255
"""Red, green and blue to brightness, red against green, and yellow against blue."""

MEANS = slice(3 * BINS, 3 * BINS + 3)

# Mean brightness counts half, as shade changes it. Colour deviations are small, and count double.
_COLOUR_SCALE = np.array([0.5, 1, 1, 1, 2, 2], dtype=np.float32)
_FAINT = 1e-4 * BLOCK**2  # added to a block's votes, so that a flat one gives zeros


class Kind(NamedTuple):
    """Which of a cell's numbers a block holds, and whether it is turned or only mirrored."""

    channels: slice
    histograms: int
    turns: bool


KINDS = {
    "brightness edges": Kind(slice(0, BINS), histograms=1, turns=False),
    "colour edges": Kind(slice(BINS, 3 * BINS), histograms=2, turns=False),
    "all edges": Kind(slice(0, 3 * BINS), histograms=3, turns=True),
    "colours": Kind(slice(3 * BINS, None), histograms=0, turns=True),
}


class Level(NamedTuple):
    """A picture at one size, ready to be cut into blocks.

    Attributes
    ----------
    image : (H, W, 3) ndarray of uint8
    cells : (H / 6, W / 6, 30) ndarray
    corners : (blocks, 2) ndarray
        The row and column of each block's top left cell.
    poses, weights : (blocks,) ndarray
    """

    image: np.ndarray
    cells: np.ndarray
    corners: np.ndarray
    poses: np.ndarray
    weights: np.ndarray


def dense_levels(
    image: ImageSource, scales: Sequence[tuple[int, int]] = SCALES, keep: float = 0.5
) -> list[Level]:
    """Prepare a picture at each of the `scales`. All the levels' weights together sum to 1.

    Only the share `keep` of the blocks that weigh most is kept. The lighter half would take as
    long as the heavier, and add almost nothing.

    Examples
    --------
    >>> [len(level.corners) for level in dense_levels(np.eye(50))]
    [421, 761, 365, 162, 72]
    """
    pixels = load_image(image)
    # A panorama is squeezed, so that no picture takes much longer than any other.
    shape = np.minimum(np.divide(pixels.shape[:2], min(pixels.shape[:2])), 2.5)
    levels = []
    for side, stride in scales:
        rows, columns = np.rint(shape * side / CELL).astype(int)
        pixels = resize(pixels, (rows * CELL, columns * CELL))
        cells = describe_cells(pixels)
        corners = np.mgrid[: rows - BLOCK + 1 : stride, : columns - BLOCK + 1 : stride]
        corners = corners.reshape(2, -1).T
        poses = standard_poses(_by_block(cells[..., MEANS] @ [1, 0.5, 0], stride))
        weights = subject_weights(cells, corners, stride)
        kept = np.sort(np.argsort(weights, kind="stable")[int(len(weights) * (1 - keep)) :])
        share = side / sum(each for each, _ in scales)
        weights = (share * weights[kept] / weights[kept].sum()).astype(np.float32)
        levels.append(Level(pixels, cells, corners[kept], poses[kept], weights))
    return levels


def describe_cells(image: np.ndarray) -> np.ndarray:
    """Give each cell of an RGB picture its 30 numbers, as ``(rows, columns, 30)``."""
    from ..compiled.cells import image_to_cells

    planes = (OPPONENTS @ image.reshape(-1, 3).T.astype(np.float32)).reshape(3, *image.shape[:2])
    votes = {"signed": True, "interpolate_angle": True, "interpolate_position": True}
    edges = [image_to_cells(plane, (CELL, CELL), BINS, **votes) / CELL**2 for plane in planes]
    means = _cell_means(planes)
    deviations = np.sqrt(np.maximum(_cell_means(planes**2) - means**2, 0))
    return np.concatenate([*edges, means, deviations], axis=-1)


def subject_weights(cells: np.ndarray, corners: np.ndarray, stride: int) -> np.ndarray:
    """Guess which blocks show the subject: those near the middle, and unlike the rim in colour."""
    colour = cells[..., MEANS]
    rim = np.ones(cells.shape[:2], bool)
    rim[2:-2, 2:-2] = False
    # The Mahalanobis distance: where the rim has many greens, another green is not unusual.
    difference = colour - colour[rim].mean(axis=0)
    covariance = np.cov(colour[rim].T) + 0.03**2 * np.eye(3)
    distance = np.sqrt(np.sum((difference @ np.linalg.inv(covariance)) * difference, axis=-1))
    unusual = _by_block(distance.clip(0.01, 5), stride).mean(axis=(1, 2))
    place = (corners + BLOCK / 2) / cells.shape[:2] - 0.5
    central = np.exp(-np.sum(place**2, axis=1) / (2 * 0.3**2))
    return central * unusual**2


def cut_blocks(level: Level, kind: Kind) -> np.ndarray:
    """One row for each of a level's blocks, in its standard pose.

    Edges get the L1-sqrt norm. Colours are not normalised: their strength is their meaning.
    """
    from ..compiled.sampling import gather_rows

    cells = level.cells[..., kind.channels]
    _, columns, channels = cells.shape
    # Each cell lies in up to 16 blocks, so it is quicker to take the square root before cutting.
    values = np.sqrt(cells) if kind.histograms else cells * _COLOUR_SCALE
    starts = np.ravel_multi_index(tuple(level.corners.T), cells.shape[:2]) * channels
    offsets = _offsets(columns, channels, kind.histograms)
    poses = level.poses if kind.turns else level.poses & 1
    blocks = gather_rows(values.ravel(), starts, offsets, poses)
    if kind.histograms:
        blocks /= np.sqrt(np.vecdot(blocks, blocks) + _FAINT)[:, None]
    return blocks


@functools.cache
def _offsets(columns: int, channels: int, histograms: int) -> np.ndarray:
    """For each of the eight poses, how far each of a block's numbers lies from its corner."""
    places = np.arange(BLOCK * columns * channels, dtype=np.uint32)
    block = places.reshape(BLOCK, columns, channels)[:, :BLOCK]
    return np.array([pose_block(block, histograms, pose).ravel() for pose in range(8)])


def _by_block(values: np.ndarray, stride: int) -> np.ndarray:
    """From one number for each cell to ``(blocks, 4, 4)``."""
    return group_blocks(values[..., None], BLOCK, stride).reshape(-1, BLOCK, BLOCK)


def _cell_means(planes: np.ndarray) -> np.ndarray:
    count, height, width = planes.shape
    rows = planes.reshape(count, height // CELL, CELL, width).sum(axis=2)
    sums = rows.reshape(-1, CELL) @ np.ones(CELL, np.float32)  # much faster than a short sum
    return sums.reshape(count, height // CELL, -1).transpose(1, 2, 0) / CELL**2
