"""Explorers for lesson 01: pictures as numbers."""

import numpy as np

from ..descriptors.preprocessing import adjust_gamma, resize, to_grey
from ..images import ImageSource
from ..plots.raster import PANEL, enlarge
from ._engine.explorer import Explorer
from ._engine.inputs import choice, slider, switch
from ._engine.marks import Boxes, Line, Mark, Raster
from ._engine.parts import bars
from ._engine.photo import Photo, photo_explorer
from ._engine.view import Axis, Chart, Picture, View

_CHANNELS = ("red", "green", "blue")


def explore_size(picture: ImageSource = "temple") -> Explorer:
    """A photo at fewer and fewer pixels, in colour, grey or one channel."""

    def draw(picture: np.ndarray, keep: str, width: int, smooth: bool, square: bool) -> View:
        aspect = picture.shape[0] / picture.shape[1]
        height = width if square else int(np.clip(round(width * aspect), 1, 1024))
        small = resize(picture, (height, width), smooth=smooth)
        if keep == "grey":
            small = to_grey(small) / 255
        elif keep in _CHANNELS:
            small = small[..., _CHANNELS.index(keep)]
        # The panel keeps its shape, although the number of rows is rounded.
        size, pixels = (1, 1 if square else aspect), Raster(small, smooth=False)
        return View(
            [
                Picture("The original", picture),
                Picture(f"{height} × {width} pixels", None, [pixels], size=size),
            ],
            f"An array of shape {small.shape}: {small.size:,} numbers.",
        )

    controls = {
        "keep": choice("Keep", ["colour", "grey", *_CHANNELS]),
        "width": slider("Width", 8, 256, 128, step=2),
        "smooth": switch("Smooth while shrinking", True),
        "square": switch("Squash to a square"),
    }
    return Explorer(
        "Fewer numbers",
        draw,
        controls,
        picture=picture,
        prepare=lambda image: enlarge(image, PANEL, smooth=True),
        frame_size=(PANEL, 3 * PANEL // 4),
    )


def explore_gamma(picture: ImageSource = "rocket") -> Explorer:
    """A power curve, what it does to a photo, and where the grey levels go."""
    before, steps = np.linspace(0, 1, 101) ** 2, np.array([[0, 0.1], [0.9, 1]])

    def draw(picture: Photo, gamma: float) -> View:
        after, bent = adjust_gamma(picture.grey, gamma), adjust_gamma(steps, gamma)
        counts, edges = np.histogram(after, 32, (0, 1))
        dark, light = np.diff(bent)[:, 0]
        curve: list[Mark] = [
            Boxes(np.stack([steps, bent], axis=2), "orange", width=1, fill=0.35),
            Line([0, 1], [0, 1], "grey", width=1, dashed=True),
            Line(before, adjust_gamma(before, gamma)),
        ]
        return View(
            [
                Picture(f"Gamma {gamma:g}", after),
                Chart("The curve", Axis("value before", 0, 1), Axis("value after", 0, 1), curve),
                Chart(
                    "The grey levels",
                    Axis("value after", 0, 1),
                    Axis("pixels (tallest bar = 1)", 0, 1.05),
                    [bars(edges, counts / counts.max())],
                ),
            ],
            f"A step of 0.1 in the shadows (0 to 0.1) becomes {dark:.3f}.\n"
            f"The same step in the highlights (0.9 to 1) becomes {light:.3f}.\n"
            "The orange boxes on the curve are those two steps.",
        )

    return photo_explorer("Gamma", draw, {"gamma": slider("Gamma", 0.2, 3, 1, 0.05)}, picture)
