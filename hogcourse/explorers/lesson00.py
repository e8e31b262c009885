"""The explorer for lesson 00: the finished HOG."""

from ..descriptors.blocks import group_blocks
from ..images import ImageSource
from . import Explorer, Raster, View, slider
from ._engine.photo import (
    SIDE,
    Photo,
    bins_slider,
    cell_slider,
    glyph_panel,
    photo_cells,
    photo_explorer,
    square_panel,
)


def explore_hog(picture: ImageSource = "flower") -> Explorer:
    """A photo beside its glyphs, with the photo fading out behind them."""

    def draw(picture: Photo, cell_size: int, bins: int, photo: int) -> View:
        cells = photo_cells(picture, cell_size, bins)
        behind = Raster(picture.backdrop, opacity=photo / 200)
        count = len(cells)
        return View(
            [
                square_panel("What you see", picture.backdrop),
                glyph_panel("What HOG keeps", cells, cell_size, behind=behind, side=512),
            ],
            f"{count} × {count} cells, with {bins} directions in each.\nThe finished descriptor "
            f"has {group_blocks(cells).size:,} numbers; the photo has {3 * SIDE**2:,}.",
        )

    controls = {
        "photo": slider("Photo (%)", 0, 100, 60, step=5),
        "cell_size": cell_slider(12),
        "bins": bins_slider(),
    }
    return photo_explorer("A photo and its HOG", draw, controls, picture)
