"""The explorer for lesson 18: a HOG turned back into a picture."""

from functools import cache, partial

import numpy as np

from ..datasets.discs import draw_discs
from ..descriptors.inversion import (
    CELL,
    around_grey,
    correlation,
    invert,
    learn_inverse,
    normalised_cells,
)
from ..descriptors.preprocessing import centre_square, resize, to_grey
from ..images import ImageSource
from ..plots.raster import glyph_mask
from . import Explorer, Picture, View, slider, stops, switch

SIDE = 240
"""Every cell size on offer divides this."""


def explore_inversion(picture: ImageSource = "cat") -> Explorer:
    """A photo, its glyphs, and the picture that is guessed from its HOG alone."""

    def draw(picture: np.ndarray, cell_size: int, bins: int, light: int, signed: bool) -> View:
        grey = picture * (light / 100)
        cells = normalised_cells(grey, cell_size, bins, signed)
        guess = resize(invert(cells, _inverse(bins, signed)), SIDE)
        glyphs = glyph_mask(cells, 3 * cell_size // 2, signed=signed)
        return View(
            [
                Picture("The photo", grey / 255),
                Picture("Its HOG, as glyphs", glyphs),
                Picture("Guessed from the HOG alone", around_grey(guess)),
            ],
            f"From {cells.size:,} numbers, a guess at {SIDE**2:,} pixels. "
            f"Its correlation with the photo is {correlation(guess, grey):.2f}.",
        )

    controls = {
        "cell_size": stops("Cell size", [5, 6, 8, 10, 12, 16, 20, 24, 30, 40], 6),
        "bins": slider("Bins", 2, 18, 12),
        "light": slider("Light (%)", 2, 100, 100, step=2),
        "signed": switch("Signed angles", True),
    }
    return Explorer("What HOG sees", draw, controls, picture=picture, prepare=_grey_square)


def _grey_square(image: np.ndarray) -> np.ndarray:
    return to_grey(resize(centre_square(image), SIDE))


@cache
def _inverse(bins: int, signed: bool) -> np.ndarray:
    """Discs look much alike at every scale, so one inverse serves for every cell size."""
    describe = partial(normalised_cells, cell_size=CELL, bins=bins, signed=signed)
    return learn_inverse(_discs(), describe)


@cache
def _discs() -> list[np.ndarray]:
    return [draw_discs(24 * CELL, seed) for seed in range(4)]
