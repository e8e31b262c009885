"""Bars and lines that several figures share."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from numpy.typing import ArrayLike

from .panels import plain
from .style import BLUE, Figure, styled


def draw_bars(axes: Axes, edges: ArrayLike, heights: ArrayLike, color: Any = BLUE) -> None:
    """Draw a histogram's bars as one artist, many times faster than ``Axes.bar``."""
    edges, top = np.asarray(edges), np.asarray(heights)
    gap = 0.06 * np.diff(edges) if len(top) <= 64 else 0  # thin bars need no gaps
    left, right = edges[:-1] + gap, edges[1:] - gap
    corners = np.array([(left, 0 * top), (left, top), (right, top), (right, 0 * top)])
    bars = PolyCollection(list(corners.transpose(2, 0, 1)), facecolors=color, linewidths=0)
    axes.add_collection(bars, autolim=False)
    axes.grid(axis="y")


@styled
def show_lines(
    x: ArrayLike, lines: Mapping[str, ArrayLike], xlabel: str, ylabel: str, **limits: Any
) -> Figure:
    """Plot named curves over the same `x`, told apart by colour and by dashes."""
    figure = Figure(6, 3)
    axes = figure.add_subplot(xlabel=xlabel, ylabel=ylabel, **limits)
    for (name, y), dashes in zip(lines.items(), cycle(("-", "--", ":", "-."))):
        axes.plot(x, y, dashes, label=name)
    axes.grid()
    figure.legend(loc="outside right center")
    return figure


@styled
def show_growth(
    x: Sequence[float], xlabel: str, series: Mapping[str, Sequence[float]], title: str = ""
) -> Figure:
    """Show one chart for each of the `series`, against an `x` that grows by factors."""
    figure = Figure(7.5, 3.0)
    row_of_axes = figure.subplots(1, len(series), squeeze=False)[0]
    for axes, (ylabel, values) in zip(row_of_axes, series.items(), strict=True):
        axes.semilogx(x, values, "o-")
        axes.set_xticks(x, [f"{value:,g}" for value in x])
        axes.set(xlabel=xlabel, ylabel=ylabel, ylim=(0, 1.08 * max(values) or 1))
        axes.minorticks_off()
        axes.grid(axis="y")
    figure.suptitle(plain(title))
    return figure
