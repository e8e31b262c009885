"""Many pictures at a glance, and what a classifier looks at in one."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from ..datasets.collection import PictureSet
from ..descriptors.dense import BLOCK, CELL, Level
from ..descriptors.preprocessing import centre_square, resize
from ..images import ImageSource, load_image
from .panels import plain, show_pictures
from .raster import PANEL, SEQUENTIAL
from .style import GREEN, RED, SKY, Figure, styled


def square(picture: ImageSource, side: int = PANEL) -> np.ndarray:
    """The middle of a picture, as a ``(side, side, 3)`` square."""
    return resize(centre_square(load_image(picture)), side)


def square_reader(dataset: PictureSet) -> Callable[[int], np.ndarray]:
    """A function from a picture's index to its square, which remembers the recent ones."""
    return lru_cache(256)(lambda index: square(dataset.pictures[index], 160))


def show_kinds(dataset: PictureSet) -> Figure:
    """Show one training picture of each class."""
    train = dataset.splits[0].train
    firsts = train[np.unique(dataset.labels[train], return_index=True)[1]]
    panels = {dataset.name_of(index): square(dataset.pictures[index], 200) for index in firsts}
    return show_pictures(panels, 6, dataset.name)


def importance_by_cell(importances: np.ndarray) -> np.ndarray:
    """The mean importance of each cell's features, from the article's 8,100 HOG numbers.

    An inner cell lies in four blocks and a corner in one, so a sum would favour the inside.
    """
    by_place = importances.reshape(15, 15, 2, 2, 9).mean(axis=-1)
    sums, blocks = np.zeros((2, 16, 16))
    for down, right in np.ndindex(2, 2):
        sums[down : down + 15, right : right + 15] += by_place[:, :, down, right]
        blocks[down : down + 15, right : right + 15] += 1
    return sums / blocks


@styled
def show_importances(importances: np.ndarray, title: str = "") -> Figure:
    """Show the importances of the article's 8,868 features, by place and by colour."""
    relative, unit = importances / importances.mean(), "importance (average feature = 1)"
    figure = Figure(7.5, 3.6)
    place, colour = figure.subplots(1, 2, width_ratios=(1, 1.25))
    heat = place.imshow(importance_by_cell(relative[:8100]), SEQUENTIAL, vmin=0)
    place.set_title("HOG, by cell")
    place.set_axis_off()
    scale = place.inset_axes((0, -0.08, 1, 0.05))
    figure.colorbar(heat, scale, orientation="horizontal", label=unit)
    bands = relative[8100:].reshape(3, 16, 16).mean(axis=2)
    styles = {"red": (RED, "-"), "green": (GREEN, "--"), "blue": (SKY, ":")}
    for band, (name, (shade, dashes)) in zip(bands, styles.items(), strict=True):
        colour.plot(np.arange(8, 256, 16), band, dashes, color=shade, label=name)
    colour.set(title="Colour, by value", xlabel="pixel value", ylabel=unit, ylim=0)
    colour.legend()
    figure.suptitle(plain(title))
    return figure


def paint_blocks(level: Level, values: np.ndarray) -> np.ndarray:
    """Dim a level's picture, except under the blocks with large `values`."""
    cells = np.zeros(level.cells.shape[:2])
    for down, right in np.ndindex(BLOCK, BLOCK):
        np.add.at(cells, tuple((level.corners + np.array([down, right])).T), values)
    light = np.sqrt(cells / (cells.max() or 1)).repeat(CELL, axis=0).repeat(CELL, axis=1)
    return (level.image * (0.25 + 0.75 * light[..., None])).astype(np.uint8)


def paint_weights(level: Level) -> np.ndarray:
    """Paint a level's blocks by their weights, and outline the heaviest to show a block's size."""
    painted, side = paint_blocks(level, level.weights), BLOCK * CELL
    top, left = level.corners[level.weights.argmax()] * CELL
    block, line = painted[top : top + side, left : left + side], max(1, len(painted) // 120)
    block[:line] = block[-line:] = block[:, :line] = block[:, -line:] = 255
    return painted


def block_patch(level: Level, index: int, *, turns: bool) -> np.ndarray:
    """The pixels under one of a level's blocks, in the block's standard pose."""
    top, left = level.corners[index] * CELL
    patch = level.image[top : top + BLOCK * CELL, left : left + BLOCK * CELL]
    pose = level.poses[index] if turns else level.poses[index] & 1
    patch = patch[:: -1 if pose & 2 else 1, :: -1 if pose & 1 else 1]
    return np.ascontiguousarray(patch.transpose(1, 0, 2) if pose & 4 else patch)
