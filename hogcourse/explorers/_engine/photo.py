"""The working copy of a photo, and the controls, that the explorers of HOG's steps share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from ...descriptors.cells import cell_histograms
from ...descriptors.gradients import gradients
from ...descriptors.orientation import magnitude, orientation
from ...descriptors.preprocessing import centre_square, resize, to_grey
from ...images import ImageSource
from ...plots.raster import PANEL, glyph_mask
from .explorer import Explorer
from .inputs import Control, slider
from .marks import Mark, Raster
from .view import Picture, View

SIDE = 256
"""The article's size, and small enough for plain NumPy to follow a slider."""


@dataclass(frozen=True, eq=False)
class Photo:
    """A picture's central square: in colour and grey (0 to 1) to work on, and sharp to show."""

    colour: np.ndarray
    grey: np.ndarray
    backdrop: np.ndarray


def prepare_photo(image: np.ndarray) -> Photo:
    """Make the working copies of an RGB picture."""
    square = centre_square(image)
    colour = square if len(square) == SIDE else resize(square, SIDE)
    backdrop = resize(square, PANEL) if len(square) > PANEL else np.ascontiguousarray(square)
    return Photo(colour, to_grey(colour) / 255, backdrop)


def photo_explorer(
    title: str, draw: Callable[..., View], controls: Mapping[str, Control], picture: ImageSource
) -> Explorer:
    """An explorer whose `draw` gets a :class:`Photo` as its ``picture``."""
    return Explorer(
        title, draw, controls, picture=picture, prepare=prepare_photo, frame_size=(SIDE, SIDE)
    )


def square_panel(title: str, pixels: np.ndarray, *marks: Mark, **options: Any) -> Picture:
    """A panel whose marks are placed in the working copy's pixels."""
    return Picture(title, pixels, marks, size=(SIDE, SIDE), **options)


def glyph_panel(
    title: str,
    cells: np.ndarray,
    cell_size: int,
    *marks: Mark,
    behind: Raster | None = None,
    signed: bool = False,
    full: float | None = None,
    side: int = 320,
    **options: Any,
) -> Picture:
    """White glyphs on black, or on what lies `behind` them, and under further `marks`.

    They are drawn `side` pixels across, which by default is sharp enough for one of three panels.
    """
    mask = glyph_mask(cells, cell_size * side // SIDE, signed=signed, full=full)
    covered = len(cells) * cell_size
    glyphs = Raster(mask, (0, 0, covered, covered), colour="white")
    options.setdefault("alt", "a grid of stars whose strokes lie along the picture's edges")
    layers = [*([behind] if behind else []), glyphs, *marks]
    return square_panel(title, np.zeros((1, 1)), *layers, **options)


@lru_cache(maxsize=4)
def photo_cells(
    photo: Photo, cell_size: int, bins: int, signed: bool = False, **sharing: bool
) -> np.ndarray:
    """The grey copy's cell histograms, remembered while sliders that do not affect them move."""
    strength, angle = photo_arrows(photo, signed)
    return cell_histograms(strength, angle, cell_size, bins, signed=signed, **sharing)


@lru_cache(maxsize=4)
def photo_arrows(photo: Photo, signed: bool) -> tuple[np.ndarray, np.ndarray]:
    """The magnitude and the orientation at each pixel of the grey copy."""
    gx, gy = gradients(photo.grey)
    return magnitude(gx, gy), orientation(gx, gy, signed=signed)


def cell_slider(value: int = 16) -> Control:
    """The side of a cell, in pixels."""
    return slider("Cell size", 4, 64, value)


def bins_slider(value: int = 9) -> Control:
    """The number of bins in a cell's histogram."""
    return slider("Bins", 2, 18, value)
