"""A view as a Matplotlib figure, for pages that are read without a kernel."""

import textwrap
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba, to_rgba_array

from ...plots.colours import NAMED
from ...plots.panels import plain
from ...plots.raster import as_rgb, at_most
from ...plots.style import GREY, Figure, ink, paper, styled
from .marks import Arrows, Boxes, Colours, Labels, Line, Mark, Points, Raster
from .view import Chart, Panel, View

_POINT = 0.72
"""A pixel of the screen, in Matplotlib's points."""
_WIDTH = 8.4
_MARKERS = {"dot": "o", "ring": "o", "square": "s", "triangle": "^", "cross": "x"}


@styled
def draw_still(view: View, title: str = "", credit: str = "") -> Figure:
    """Draw the panels in a row, with the sentence and the credit under them."""
    aspects = np.clip([panel.aspect for panel in view.panels], 0.6, 3)
    height = min(3.4, _WIDTH / aspects.sum())
    lines = [part for line in view.note.splitlines() for part in textwrap.wrap(line, 120)]
    footer = 0.18 * len(lines) + 0.22
    figure = Figure(_WIDTH, height + 0.75 + footer)
    engine: Any = figure.get_layout_engine()
    share = footer / figure.get_figheight()
    engine.set(rect=(0, share, 1, 1 - share))
    row = figure.subplots(1, len(aspects), width_ratios=list(aspects), squeeze=False)[0]
    for axes, panel, inches in zip(row, view.panels, aspects * height, strict=True):
        axes.set_title(plain(textwrap.fill(panel.title, int(13 * inches))), fontsize=9.5)
        _draw_panel(axes, panel, inches)
    figure.suptitle(plain(title), x=0.01, ha="left", fontweight="bold")
    figure.text(0.01, share, plain("\n".join(lines)), va="top", fontsize=9)
    figure.text(0.01, 0, plain(credit), va="bottom", fontsize=7.5, color=GREY)
    return figure


def _draw_panel(axes: Axes, panel: Panel, inches: float) -> None:
    for order, mark in enumerate(panel.layers):
        before = set(axes.get_children())
        _draw_mark(axes, mark, panel, inches)
        for artist in set(axes.get_children()) - before:
            artist.set(zorder=1 + order / 1000, in_layout=False)
    if isinstance(panel, Chart):
        for axis, drawn, letter in ((panel.x, axes.xaxis, "x"), (panel.y, axes.yaxis, "y")):
            axes.set(**{f"{letter}scale": "log" if axis.log else "linear"})
            ticks, names = axis.marked()
            drawn.set_ticks(ticks, map(plain, names), fontsize=8 if len(ticks) < 12 else 6)
            drawn.set_label_text(plain(axis.label), fontsize=8.5)
        if sum(len(name) + 1 for name in panel.x.marked()[1]) > 14 * inches:
            axes.tick_params("x", labelrotation=90)
        axes.minorticks_off()
        axes.set_aspect("equal" if panel.equal else "auto")
    else:
        axes.set_aspect("equal", anchor="N")
        axes.set_axis_off()
    left, top, right, bottom = panel.extent
    axes.set(xlim=(left, right), ylim=(bottom, top))
    if any(getattr(mark, "name", "") for mark in panel.layers):
        axes.legend(fontsize=7.5, frameon=True, edgecolor="none").set_in_layout(False)


def _draw_mark(axes: Axes, mark: Mark, panel: Panel, inches: float) -> None:
    if isinstance(mark, Raster):
        _draw_raster(axes, mark, panel)
        return
    colours, name = _rgba(mark.colour), plain(getattr(mark, "name", ""))
    match mark:
        case Boxes():
            _draw_boxes(axes, mark, name, rim=not isinstance(panel, Chart))
        case Line():
            look: Any = {"color": colours[0], "linewidth": mark.width * _POINT}
            dashes = "--" if mark.dashed and mark.width else "-"
            axes.plot(mark.x, mark.y, dashes, alpha=mark.opacity, label=name, **look)
            if mark.fill:
                axes.fill(mark.x, mark.y, color=colours[0], alpha=mark.fill, linewidth=0)
        case Arrows():
            places = [*np.reshape(mark.tails, (-1, 2)).T, *np.reshape(mark.vectors, (-1, 2)).T]
            look = {"angles": "xy", "scale_units": "xy", "scale": 1, "units": "inches"}
            look |= {"width": mark.width / 100, "minlength": 0, "color": colours[0]}
            axes.quiver(*places, label=name, **look)
        case Points():
            look = {"facecolors": "none", "edgecolors": colours} if mark.shape == "ring" else {}
            look = {"marker": _MARKERS[mark.shape], "label": name, **(look or {"color": colours})}
            axes.scatter(mark.x, mark.y, (mark.size * _POINT) ** 2, alpha=mark.opacity, **look)
        case Labels():
            size, longest = mark.size * _POINT, max(map(len, mark.texts), default=0) or 1
            if mark.room:  # a letter is about 0.6 of its size wide
                room = 60 * inches * mark.room / abs(panel.extent[2] - panel.extent[0])
                size = max(4, min(size, room / (0.6 * longest)))
            places = [np.ravel(mark.x), np.ravel(mark.y)]
            for index, (x, y, text) in enumerate(zip(*places, mark.texts, strict=True)):
                look = {"color": colours[index % len(colours)], "fontsize": size, "clip_on": True}
                axes.text(x, y, plain(text), ha=mark.align, va="center", **look)


def _draw_raster(axes: Axes, mark: Raster, panel: Panel) -> None:
    x0, y0, x1, y1 = panel.extent if mark.box is None else np.ravel(mark.box)
    pixels = at_most(as_rgb(mark.pixels), 1024)
    if mark.colour:
        paint = np.full_like(pixels, 255 * _rgba(mark.colour)[0, :3])
        pixels = np.dstack([paint, pixels[..., 0]])
    blend = "auto" if mark.is_smooth else "nearest"
    axes.imshow(pixels, extent=(x0, x1, y1, y0), alpha=mark.opacity, interpolation=blend)


def _draw_boxes(axes: Axes, mark: Boxes, name: str, rim: bool) -> None:
    boxes, colours = np.reshape(mark.boxes, (-1, 4)), _rgba(mark.colour)
    corners, width = list(boxes[:, [[0, 1], [2, 1], [2, 3], [0, 3]]]), mark.width * _POINT
    if rim and width:
        axes.add_collection(PolyCollection(corners, fc="none", ec="black", lw=width + 1.4))
    look: Any = {"facecolors": colours * (1, 1, 1, mark.fill), "edgecolors": colours}
    look |= {"linewidths": width, "linestyles": "--" if mark.dashed and width else "-"}
    axes.add_collection(PolyCollection(corners, label=name, **look))
    if len(mark.labels) <= 8:  # in a crowd they would cover the other boxes
        plate = {"facecolor": "black", "alpha": 0.7, "pad": 1, "linewidth": 0}
        for (x, y), text in zip(boxes[:, :2], mark.labels, strict=False):
            axes.text(x, y, plain(text), color="white", fontsize=7.5, va="bottom", bbox=plate)


def _rgba(colours: Colours) -> np.ndarray:
    known = {**NAMED, "ink": ink(), "paper": paper()}
    listed = [colours] if isinstance(colours, str) else colours
    return to_rgba_array([to_rgba(known.get(colour, colour)) for colour in listed])
