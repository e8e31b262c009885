"""The explorer for lesson 07: colour histograms."""

import numpy as np

from ..compiled.cells import image_to_cells
from ..datasets.changes import shuffle_pixels
from ..descriptors.color import color_histogram, to_hsv
from ..images import ImageSource
from ..plots.charts import ChartAxes, live_chart
from ..plots.histograms import draw_colour_lines
from ..plots.raster import enlarge, glyph_picture
from .controls import choice, slider, stops
from .explorer import Explorer, View
from .photo import ZOOM, Photo, cell_slider, prepare_photo

_SWAPS = {
    "none": (0, 1, 2),
    "red ↔ blue": (2, 1, 0),
    "red ↔ green": (1, 0, 2),
    "green ↔ blue": (0, 2, 1),
}


def explore_colours(picture: ImageSource = "flower") -> Explorer:
    """A photo shuffled, recoloured or dimmed, as its colour histograms and its HOG see it."""
    frame = ChartAxes("value", "pixels (tallest bin = 1)", (-3, 259), (0, 1.15), (0, 128, 255))

    def draw(
        picture: Photo, space: str, bins: int, light: int, shuffle: int, swap: str, cell_size: int
    ) -> View:
        def histograms(image: np.ndarray) -> np.ndarray:
            return color_histogram(to_hsv(image) if space == "HSV" else image, bins).reshape(3, -1)

        changed = shuffle_pixels(picture.colour, shuffle / 100).take(_SWAPS[swap], axis=2)
        changed = np.rint(changed * np.float32(light / 100)).astype(np.uint8)
        now = histograms(changed)
        overlaps = np.minimum(now, histograms(picture.colour)).sum(axis=1)
        cells = image_to_cells(changed, (cell_size, cell_size), 9)
        return View(
            {
                "The picture": enlarge(changed),
                f"Its {space} histograms": live_chart(
                    frame, lambda axes: draw_colour_lines(axes, now, space)
                ),
                "Its HOG": glyph_picture(cells, cell_size * ZOOM),
            },
            f"3 × {bins} = {3 * bins} numbers.\nOverlap with the original's histograms: "
            + ", ".join(f"{name} {part:.0%}" for name, part in zip(space, overlaps, strict=True)),
        )

    controls = {
        "space": choice("Colour space", ["RGB", "HSV"]),
        "bins": stops("Colour bins", [2, 4, 8, 16, 32, 64, 128, 256], 32),
        "light": slider("Light (%)", 20, 100, 100, step=5),
        "shuffle": slider("Shuffle (%)", 0, 100, 0),
        "swap": choice("Swap", list(_SWAPS)),
        "cell_size": cell_slider(),
    }
    return Explorer("Colour and shape", draw, controls, picture=picture, prepare=prepare_photo)
