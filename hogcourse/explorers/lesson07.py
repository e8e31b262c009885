"""The explorer for lesson 07: colour histograms."""

from functools import lru_cache

import numpy as np

from ..datasets.changes import shuffle_pixels
from ..descriptors.cells import cell_histograms
from ..descriptors.color import color_histogram, to_hsv
from ..descriptors.gradients import gradients
from ..descriptors.orientation import magnitude, orientation, strongest_channel
from ..images import ImageSource
from ..plots.colours import CHANNELS
from . import Axis, Chart, Explorer, Line, Picture, View, choice, slider, stops
from ._engine.photo import Photo, cell_slider, glyph_panel, photo_explorer

_SWAPS = {
    "none": (0, 1, 2),
    "red ↔ blue": (2, 1, 0),
    "red ↔ green": (1, 0, 2),
    "green ↔ blue": (0, 2, 1),
}


def explore_colours(picture: ImageSource = "flower") -> Explorer:
    """A photo shuffled, recoloured or dimmed, as its colour histograms and its HOG see it."""

    def draw(
        picture: Photo, space: str, bins: int, light: int, shuffle: int, swap: str, cell_size: int
    ) -> View:
        changed = _changed(picture, shuffle, swap, light)[0]
        now = _histograms(changed, space, bins)
        overlaps = np.minimum(now, _usual_histograms(picture, space, bins)).sum(axis=1)
        edges = np.linspace(0, 256, bins + 1).repeat(2)[1:-1]
        lines = [
            Line(edges, heights.repeat(2) / heights.max(), colour, dashed=index == 1, name=name)
            for index, (heights, (name, colour)) in enumerate(
                zip(now, CHANNELS[space].items(), strict=True)
            )
        ]
        return View(
            [
                Picture("The picture", changed),
                Chart(
                    f"Its {space} histograms",
                    Axis("value", -3, 259, (0, 128, 255)),
                    Axis("pixels (tallest bin = 1)", 0, 1.05),
                    lines,
                ),
                _glyphs(picture, shuffle, swap, light, cell_size),
            ],
            f"3 × {bins} = {3 * bins} numbers.\nOverlap with the original's histograms: "
            + ", ".join(f"{name} {part:.0%}" for name, part in zip(space, overlaps, strict=True)),
        )

    controls = {
        "shuffle": slider("Shuffle (%)", 0, 100, 0),
        "light": slider("Light (%)", 20, 100, 100, step=5),
        "swap": choice("Swap", list(_SWAPS)),
        "space": choice("Colour space", list(CHANNELS)),
        "bins": stops("Colour bins", [2, 4, 8, 16, 32, 64, 128, 256], 32),
        "cell_size": cell_slider(),
    }
    return photo_explorer("Colour and shape", draw, controls, picture)


@lru_cache(maxsize=1)
def _changed(photo: Photo, shuffle: int, swap: str, light: int) -> tuple[np.ndarray, ...]:
    """The changed picture, with the magnitude and orientation of its strongest channel."""
    image = shuffle_pixels(photo.colour, shuffle / 100)[..., _SWAPS[swap]]
    levels = np.rint(image * np.float32(light / 100))
    gx, gy = strongest_channel(*gradients(levels))
    return levels.astype(np.uint8), magnitude(gx, gy), orientation(gx, gy)


@lru_cache(maxsize=1)
def _glyphs(photo: Photo, shuffle: int, swap: str, light: int, cell_size: int) -> Picture:
    _, strength, angle = _changed(photo, shuffle, swap, light)
    return glyph_panel("Its HOG", cell_histograms(strength, angle, cell_size), cell_size)


def _histograms(image: np.ndarray, space: str, bins: int) -> np.ndarray:
    return color_histogram(to_hsv(image) if space == "HSV" else image, bins).reshape(3, -1)


@lru_cache(maxsize=1)
def _usual_histograms(photo: Photo, space: str, bins: int) -> np.ndarray:
    return _histograms(photo.colour, space, bins)
