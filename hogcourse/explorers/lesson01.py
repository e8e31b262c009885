"""Explorers for lesson 01: pictures as numbers."""

import numpy as np
from matplotlib.axes import Axes

from ..descriptors.preprocessing import adjust_gamma, resize, to_grey
from ..images import ImageSource
from ..plots.charts import ChartAxes, draw_bars, live_chart
from ..plots.raster import enlarge
from .controls import choice, slider, switch
from .explorer import Explorer, View
from .photo import Photo, prepare_photo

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
        return View(
            {"The original": picture, f"{height} rows × {width} columns": enlarge(small)},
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
        prepare=lambda image: enlarge(image, smooth=True),
    )


def explore_gamma(picture: ImageSource = "rocket") -> Explorer:
    """A power curve, what it does to a photo, and where the grey levels go."""
    curve_axes = ChartAxes("value before", "value after", (0, 1), (0, 1))
    level_axes = ChartAxes("value after", "pixels (tallest bar = 1)", (0, 1), (0, 1.05))
    before = np.linspace(0, 1, 200)

    def draw(picture: Photo, gamma: float) -> View:
        def draw_curve(axes: Axes) -> None:
            axes.plot(before, before, ":", color="grey", linewidth=1)
            axes.plot(before, adjust_gamma(before, gamma))

        after = adjust_gamma(picture.grey, gamma)
        counts, edges = np.histogram(after, 32, (0, 1))
        dark, light = np.diff(adjust_gamma(np.array([[0.1, 0.2], [0.8, 0.9]]), gamma))[:, 0]
        return View(
            {
                f"Gamma {gamma:.2g}": enlarge(after),
                "The curve": live_chart(curve_axes, draw_curve),
                "The grey levels": live_chart(
                    level_axes, lambda axes: draw_bars(axes, edges, counts / counts.max())
                ),
            },
            f"A step of 0.1 in the shadows (0.1 to 0.2) becomes {dark:.3f}.\n"
            f"The same step in the highlights (0.8 to 0.9) becomes {light:.3f}.",
        )

    controls = {"gamma": slider("Gamma", 0.2, 3, 1, step=0.05)}
    return Explorer("Gamma", draw, controls, picture=picture, prepare=prepare_photo)
