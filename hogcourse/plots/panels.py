"""Pictures and small arrays side by side, each under its title."""

import math
import textwrap
from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes

from .raster import DIVERGING, as_rgb
from .style import Figure, styled

Panels = Mapping[str, np.ndarray]
"""Titles, and the picture that goes under each."""


def plain(text: str) -> str:
    """Keep Matplotlib from reading a file's or a class's name as mathematics."""
    return text.replace("$", r"\$")


def draw_picture(axes: Axes, image: np.ndarray, title: str = "") -> None:
    """Show a ``uint8`` picture, or one of floats from 0 to 1, without axes."""
    axes.imshow(as_rgb(image), interpolation="nearest" if max(image.shape) <= 128 else "auto")
    axes.set_title(title)
    axes.set_axis_off()


@styled
def show_pictures(panels: Panels, columns: int | None = None, title: str = "") -> Figure:
    """Lay pictures out in rows of `columns` (by default, up to four)."""
    columns = columns or min(len(panels), 4)
    rows = math.ceil(len(panels) / columns)
    aspects = np.array([max(2 / 3, image.shape[1] / image.shape[0]) for image in panels.values()])
    width = min(8.0, 4.0 * max(columns, aspects.min()))
    # In a single row, wider pictures get wider places, so that all come out equally tall.
    places = aspects.clip(max=1.5 * aspects.min()) if len(panels) == columns else np.ones(columns)
    inches = width * places / places.sum()
    tallest = (np.resize(inches, len(panels)) / aspects).max()
    letters = int(11.5 * inches.min())
    titles = ["\n".join(textwrap.fill(line, letters) for line in n.split("\n")) for n in panels]
    heading = 0.15 + 0.19 * max(text.count("\n") + 1 for text in titles)
    figure = Figure(width, rows * (tallest + heading) + 0.3 * bool(title))
    grid = figure.add_gridspec(rows, columns, width_ratios=places)
    for index, (text, image) in enumerate(zip(titles, panels.values(), strict=True)):
        draw_picture(figure.add_subplot(grid[index], anchor="N"), image, plain(text))
    if title:
        figure.suptitle(plain(title))
    return figure


@styled
def show_numbers(panels: Panels, white: float | None = None) -> Figure:
    """Show small arrays with each value in its square: grey, or blue to red if any is negative.

    Each array's own largest value is drawn brightest, unless `white` names one for all.
    """
    figure = Figure(min(8.0, 3.0 * len(panels)), min(3.1, 8.0 / len(panels) + 0.4))
    row_of_axes = figure.subplots(1, len(panels), squeeze=False)[0]
    for axes, (title, values) in zip(row_of_axes, panels.items(), strict=True):
        values = np.atleast_2d(values).astype(float)
        top = white or np.abs(values).max() or 1
        low, cmap = (-top, DIVERGING) if values.min() < 0 or not values.any() else (0, "gray")
        shown = axes.imshow(values, cmap=cmap, vmin=low, vmax=top, interpolation="nearest")
        is_light = np.asarray(shown.to_rgba(values))[..., :3].mean(axis=-1) > 0.5
        for (row, column), value in np.ndenumerate(values):
            text = f"{round(value, 0 if top >= 20 else 2) + 0:g}".replace("-", "−")
            colour = "black" if is_light[row, column] else "white"
            axes.text(column, row, text, ha="center", va="center", color=colour, fontsize=9)
        axes.set(xticks=range(values.shape[1]), yticks=range(values.shape[0]))
        axes.set(title=title, xlabel="column (x)", ylabel="row (y)")
        axes.tick_params(length=0)
        axes.spines[:].set_visible(True)
    return figure
