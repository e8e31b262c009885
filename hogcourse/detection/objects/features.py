"""What the detector sees of a box: for each cell, the 31 numbers of HOG and three of colour."""

from dataclasses import dataclass, replace
from math import floor, log2

import numpy as np

from ...descriptors.uoctti import DEPTH
from .geometry import around, centres, sizes

# Brightness, red against green, and yellow against blue, scaled to weigh about as much as HOG.
OPPONENT_COLOURS = np.array([[2 / 3, 2 / 3, 2 / 3], [4, -4, 0], [2, 2, -4]], np.float32) / 255


@dataclass(frozen=True, eq=False, repr=False)
class Octaves:
    """A photo at full size, half size, quarter size and so on, to cut from without aliasing.

    Attributes
    ----------
    levels : dict of (3, H, W) ndarray of uint8
        Level ``k`` has been halved ``k`` times.
    size : (width, height)
        Of the full photo, in whose pixels all boxes are given.
    """

    levels: dict[int, np.ndarray]
    size: tuple[int, int]

    @classmethod
    def of(cls, rgb: np.ndarray) -> "Octaves":
        """Halve an ``(H, W, 3)`` picture of uint8 until little is left."""
        from ...compiled.sampling import sample_box

        levels = [np.array(np.moveaxis(rgb, 2, 0), order="C")]
        while min(levels[-1].shape[1:]) > 8:
            height, width = ((length + 1) // 2 for length in levels[-1].shape[1:])
            levels.append(np.empty((3, height, width), np.uint8))
            sample_box(levels[-2], np.array([0.0, 0, 2 * width, 2 * height]), levels[-1])
        return cls(dict(enumerate(levels)), (rgb.shape[1], rgb.shape[0]))

    def coarser_than(self, pixels: float) -> "Octaves":
        """Drop the levels that are never needed if one sample spans at least so many `pixels`."""
        finest = min(floor(log2(pixels)), max(self.levels))
        return replace(self, levels={k: v for k, v in self.levels.items() if k >= finest})

    def cut(self, boxes: np.ndarray, height: int, width: int) -> np.ndarray:
        """Resample ``(N, 4)`` boxes as ``(N, 3, height, width)``, each from the fittest level."""
        from ...compiled.sampling import sample_box

        finest, coarsest = min(self.levels), max(self.levels)
        crops = np.empty((len(boxes), 3, height, width), np.uint8)
        for box, crop in zip(boxes, crops, strict=True):
            k = min(max(floor(log2((box[3] - box[1]) / height) + 0.25), finest), coarsest)
            sample_box(self.levels[k], box / 2**k, crop)
        return crops


def cell_features(
    photo: Octaves, boxes: np.ndarray, rows: int, columns: int, cell_size: int
) -> np.ndarray:
    """Divide each of ``(N, 4)`` boxes into a grid of cells, as ``(N, 34, rows, columns)``."""
    from ...compiled.uoctti import uoctti_stack

    shape = uoctti_stack(photo.cut(boxes, rows * cell_size, columns * cell_size), cell_size)
    means = photo.cut(boxes, rows, columns).reshape(len(boxes), 3, rows * columns)
    colour = OPPONENT_COLOURS @ means.astype(np.float32)
    return np.concatenate([shape, colour.reshape(len(boxes), 3, rows, columns)], axis=1)


@dataclass(frozen=True)
class Window:
    """The object covers `columns` by `rows` cells, and one more all round shows its context."""

    columns: int
    rows: int
    cell_size: int

    def __post_init__(self) -> None:
        if min(self.columns, self.rows) < 1 or not 2 <= self.cell_size <= 64:
            raise ValueError(f"{self} is no window; use at least one cell, of 2 to 64 pixels.")

    @classmethod
    def shaped_like(cls, boxes: np.ndarray, cells: float, cell_size: int) -> "Window":
        """A window of about so many `cells`, with the median proportions of the boxes."""
        aspect = np.median(np.divide(*sizes(boxes).T)).clip(1 / 30, 30)
        columns, rows = (max(1, round(np.sqrt(cells * ratio))) for ratio in (aspect, 1 / aspect))
        return cls(columns, rows, cell_size)

    @property
    def shape(self) -> tuple[int, int, int]:
        """Of one window's features: ``(34, rows + 2, columns + 2)``."""
        return DEPTH + len(OPPONENT_COLOURS), self.rows + 2, self.columns + 2

    @property
    def grid(self) -> np.ndarray:
        """The object's columns and rows, in the order of x and y."""
        return np.array([self.columns, self.rows])

    def scales(self, boxes: np.ndarray) -> np.ndarray:
        """For each box, the photo's pixels to a cell at which the window fits it best."""
        return sizes(boxes) @ self.grid / (self.grid @ self.grid)  # This is least squares.

    def fit(self, boxes: np.ndarray) -> np.ndarray:
        """Give boxes the window's proportions, so that nothing in them is squeezed."""
        return around(centres(boxes), np.outer(self.scales(boxes), self.grid))

    def describe(self, photo: Octaves, boxes: np.ndarray) -> np.ndarray:
        """The features of boxes that have the window's proportions, one long row for each."""
        # A second ring of cells lets the first be normalised as it would be in a whole photo.
        wider = around(centres(boxes), sizes(boxes) * (self.grid + 4) / self.grid)
        cells = cell_features(photo, wider, self.rows + 4, self.columns + 4, self.cell_size)
        return cells[:, :, 1:-1, 1:-1].reshape(len(boxes), np.prod(self.shape))
