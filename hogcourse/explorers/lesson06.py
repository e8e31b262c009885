"""The explorer for lesson 06: the whole descriptor."""

import numpy as np

from ..compiled.cells import image_to_cells
from ..datasets.changes import move
from ..descriptors.descriptor import hog
from ..descriptors.similarity import cosine_similarity
from ..images import ImageSource
from ..plots.raster import SEQUENTIAL, colourise, enlarge, glyph_picture
from .controls import slider
from .explorer import Explorer, View
from .photo import ZOOM, Photo, bins_slider, cell_slider, prepare_photo


def explore_motion(picture: ImageSource = "astronaut") -> Explorer:
    """A photo shifted, turned and zoomed, and how much of its descriptor survives."""

    def draw(picture: Photo, shift: int, turn: int, zoom: float, cell_size: int, bins: int) -> View:
        still, moved = (
            np.rint(255 * grey).astype(np.uint8)
            for grey in (picture.grey, move(picture.grey, shift, turn, zoom))
        )
        before, after = (hog(grey, bins, cell_size, 2) for grey in (still, moved))
        cells = image_to_cells(moved, (cell_size, cell_size), bins)
        by_block = (len(cells) - 1, len(cells) - 1, -1)
        alike = cosine_similarity(before.reshape(by_block), after.reshape(by_block))
        return View(
            {
                "Moved": glyph_picture(cells, cell_size * ZOOM, enlarge(moved)),
                "The original": still,
                "Changed blocks are darker": enlarge(colourise(alike, 0.3, 1, SEQUENTIAL)),
            },
            f"The similarity of the two descriptors is {cosine_similarity(before, after):.2f}.",
        )

    controls = {
        "shift": slider("Shift (pixels)", 0, 32, 3),
        "turn": slider("Turn (°)", 0, 180, 0),
        "zoom": slider("Zoom", 0.5, 2, 1, step=0.02),
        "cell_size": cell_slider(),
        "bins": bins_slider(),
    }
    return Explorer(
        "Shift, turn and zoom", draw, controls, picture=picture, prepare=prepare_photo, lead=True
    )
