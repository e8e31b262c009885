"""The explorer for lesson 06: the whole descriptor."""

from ..datasets.changes import move
from ..descriptors.pipeline import HOGSettings, hog_steps
from ..descriptors.similarity import cosine_similarity
from ..images import ImageSource
from ..plots.raster import SEQUENTIAL, colourise, enlarge, glyph_picture
from .controls import slider
from .explorer import Explorer, View
from .photo import ZOOM, Photo, bins_slider, cell_slider, prepare_photo


def explore_motion(picture: ImageSource = "astronaut") -> Explorer:
    """A photo shifted, turned and zoomed, and how much of its descriptor survives."""

    def draw(picture: Photo, shift: int, turn: int, zoom: float, cell_size: int, bins: int) -> View:
        settings = HOGSettings(cell_size=cell_size, bins=bins)
        still = hog_steps(picture.grey, settings)
        moved = hog_steps(move(picture.grey, shift, turn, zoom), settings)
        by_block = (*still.blocks.shape[:2], -1)
        alike = cosine_similarity(still.blocks.reshape(by_block), moved.blocks.reshape(by_block))
        return View(
            {
                "Moved": glyph_picture(moved.cells, cell_size * ZOOM, enlarge(moved.image)),
                "The original": picture.grey,
                "Changed blocks are darker": enlarge(colourise(alike, 0.3, 1, SEQUENTIAL)),
            },
            f"The similarity of the two descriptors is "
            f"{cosine_similarity(still.descriptor, moved.descriptor):.2f}.",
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
