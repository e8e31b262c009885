"""Charts that redraw in a few milliseconds, because their axes are drawn only once."""

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from numpy.typing import ArrayLike
from PIL import Image

from .panels import plain
from .style import BLUE, Figure, paper, styled

_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class ChartAxes:
    """The part of a chart that stays still while a slider moves."""

    xlabel: str
    ylabel: str
    xlim: tuple[float, float]
    ylim: tuple[float, float]
    xticks: tuple[float, ...] | None = None
    xticklabels: tuple[str, ...] | None = None
    aspect: float = 1.0
    """The whole picture's width divided by its height."""

    def apply(self, axes: Axes) -> None:
        """Give these labels and limits to any Matplotlib axes."""
        if self.xticks is not None:
            axes.set_xticks(self.xticks, self.xticklabels)
        axes.set(xlabel=self.xlabel, ylabel=self.ylabel, xlim=self.xlim, ylim=self.ylim)
        axes.grid(axis="y")


@styled
def live_chart(frame: ChartAxes, draw: Callable[[Axes], object]) -> np.ndarray:
    """Render what `draw` puts on the axes, as a ``(512, 512 × aspect, 3)`` picture."""
    with _one_at_a_time:
        canvas, axes, background = _empty_chart(frame, paper())
        canvas.restore_region(background)
        fixed = set(axes.get_children())
        try:
            axes.set_prop_cycle(None)
            draw(axes)
        finally:
            for artist in sorted(axes.get_children(), key=lambda artist: artist.get_zorder()):
                if artist not in fixed:
                    axes.draw_artist(artist)
                    artist.remove()
            axes.containers.clear()
        return np.array(Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB"))


@lru_cache(maxsize=32)
def _empty_chart(frame: ChartAxes, colour: str) -> tuple[Any, Axes, Any]:
    figure = Figure(3.2 * frame.aspect, 3.2, dpi=160, facecolor=colour)
    axes = figure.subplots()
    frame.apply(axes)
    canvas: Any = figure.canvas
    canvas.draw()
    return canvas, axes, canvas.copy_from_bbox(figure.bbox)


def draw_bars(axes: Axes, edges: ArrayLike, heights: ArrayLike, color: Any = BLUE) -> None:
    """Draw a histogram's bars as one artist, many times faster than ``Axes.bar``."""
    edges, top = np.asarray(edges), np.asarray(heights)
    gap = 0.06 * np.diff(edges) * (len(top) <= 64)
    left, right = edges[:-1] + gap, edges[1:] - gap
    corners = np.array([(left, 0 * top), (left, top), (right, top), (right, 0 * top)])
    bars = PolyCollection(list(corners.transpose(2, 0, 1)), facecolors=color, linewidths=0)
    axes.add_collection(bars, autolim=False)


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
