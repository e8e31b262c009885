"""The explorer for lesson 06: the whole descriptor."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from ..datasets.changes import move
from ..descriptors.blocks import group_blocks, normalize_blocks
from ..descriptors.similarity import cosine_similarity
from ..images import ImageSource
from ..plots.raster import SEQUENTIAL, colourise
from . import Drag, Explorer, Line, Picture, Raster, View, slider
from ._engine.photo import (
    SIDE,
    Photo,
    bins_slider,
    cell_slider,
    glyph_panel,
    photo_cells,
    photo_explorer,
)


def explore_motion(picture: ImageSource = "astronaut") -> Explorer:
    """A photo shifted, turned and zoomed, and how much of its descriptor survives."""

    def draw(
        picture: Photo, shift: int, down: int, turn: int, zoom: float, cell_size: int, bins: int
    ) -> View:
        moved = _moved(picture, shift, down, turn, zoom)
        cells = [photo_cells(each, cell_size, bins) for each in (picture, moved)]
        by_block = (len(cells[0]) - 1, len(cells[0]) - 1, -1)
        before, after = (normalize_blocks(group_blocks(each)).reshape(by_block) for each in cells)
        # As complex numbers, the photo's corners are turned and zoomed by one multiplication.
        corners = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j, -1 - 1j]) * SIDE / 2
        rim = corners * zoom * np.exp(1j * np.radians(turn)) + complex(shift, down)
        return View(
            [
                glyph_panel(
                    "Moved",
                    cells[1],
                    cell_size,
                    Line(rim.real + SIDE / 2, rim.imag + SIDE / 2, "sky", dashed=True),
                    behind=Raster(moved.grey, opacity=0.55),
                    gesture=Drag(("shift", "down"), hint="Drag the picture"),
                ),
                Picture("The original", picture.grey),
                Picture(
                    "Changed blocks are darker",
                    colourise(cosine_similarity(before, after), 0.3, 1, SEQUENTIAL),
                ),
            ],
            "Beyond the dashed line the photo is mirrored, so that its rim adds no edges.\n"
            "The similarity of the two descriptors is "
            f"{cosine_similarity(before.ravel(), after.ravel()):.2f}.",
        )

    controls = {
        "shift": slider("Shift right", -48, 48, 3),
        "down": slider("Shift down", -48, 48, 0),
        "turn": slider("Turn (°)", 0, 180, 0),
        "zoom": slider("Zoom", 0.5, 2, 1, step=0.02),
        "cell_size": cell_slider(),
        "bins": bins_slider(),
    }
    return photo_explorer("Shift, turn and zoom", draw, controls, picture)


@lru_cache(maxsize=1)
def _moved(photo: Photo, shift: int, down: int, turn: int, zoom: float) -> Photo:
    return replace(photo, grey=move(photo.grey, shift, turn, zoom, down=down))
