"""The working copy of a photo, and the controls, that the explorers of HOG's steps share."""

from dataclasses import dataclass
from functools import lru_cache

import ipywidgets as widgets
import numpy as np

from ..descriptors.cells import cell_histograms
from ..descriptors.gradients import gradients
from ..descriptors.orientation import magnitude, orientation
from ..descriptors.preprocessing import centre_square, resize, to_grey
from ..plots.raster import PANEL
from .controls import slider

SIDE = 256
"""The article's size, and small enough for plain NumPy to follow a slider."""

ZOOM = PANEL // SIDE


@dataclass(frozen=True, eq=False)
class Photo:
    """A picture's central square: in colour and grey (0 to 1) to work on, and large to draw on."""

    colour: np.ndarray
    grey: np.ndarray
    backdrop: np.ndarray


def prepare_photo(image: np.ndarray) -> Photo:
    """Make the working copies of an RGB picture."""
    square = centre_square(image)
    colour = resize(square, SIDE)
    return Photo(colour, to_grey(colour) / 255, resize(square, PANEL))


@lru_cache(maxsize=4)
def photo_cells(
    photo: Photo, cell_size: int, bins: int, signed: bool = False, **sharing: bool
) -> np.ndarray:
    """The grey copy's cell histograms, remembered while sliders that do not affect them move."""
    strength, angle = _arrows(photo, signed)
    return cell_histograms(strength, angle, cell_size, bins, signed=signed, **sharing)


@lru_cache(maxsize=4)
def _arrows(photo: Photo, signed: bool) -> tuple[np.ndarray, np.ndarray]:
    gx, gy = gradients(photo.grey)
    return magnitude(gx, gy), orientation(gx, gy, signed=signed)


def cell_slider(value: int = 16) -> widgets.Widget:
    """The side of a cell, in pixels."""
    return slider("Cell size", 4, 64, value)


def bins_slider(value: int = 9) -> widgets.Widget:
    """The number of bins in a cell's histogram."""
    return slider("Bins", 2, 18, value)
