"""The explorer for lesson 00: the finished HOG."""

import numpy as np

from ..descriptors.blocks import group_blocks
from ..images import ImageSource
from ..plots.raster import glyph_picture
from .controls import slider
from .explorer import Explorer, View
from .photo import SIDE, ZOOM, Photo, bins_slider, cell_slider, photo_cells, prepare_photo


def explore_hog(picture: ImageSource = "flower") -> Explorer:
    """A photo beside its glyphs, with the photo fading out behind them."""

    def draw(picture: Photo, cell_size: int, bins: int, photo: int) -> View:
        cells = photo_cells(picture, cell_size, bins)
        behind = (picture.backdrop * np.float32(photo / 100)).astype(np.uint8)
        count = len(cells)
        return View(
            {
                "What you see": picture.backdrop,
                "What HOG keeps": glyph_picture(cells, cell_size * ZOOM, behind),
            },
            f"{count} × {count} cells, with {bins} directions in each.\nThe finished descriptor "
            f"has {group_blocks(cells).size:,} numbers; the photo has {3 * SIDE**2:,}.",
        )

    controls = {
        "photo": slider("Photo (%)", 0, 100, 60, step=5),
        "cell_size": cell_slider(12),
        "bins": bins_slider(),
    }
    return Explorer("A photo and its HOG", draw, controls, picture=picture, prepare=prepare_photo)
