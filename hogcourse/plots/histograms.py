"""Histograms of directions and of colours."""

import numpy as np
from matplotlib.axes import Axes

from ..descriptors.cells import bin_edges
from ..descriptors.orientation import angle_range
from .charts import ChartAxes, draw_bars
from .panels import Panels
from .style import RED, Figure, styled


def angle_axes(
    signed: bool = False,
    ylabel: str = "share of the votes (%)",
    top: float = 100,
    aspect: float = 1,
) -> ChartAxes:
    """The axes of a histogram of directions."""
    span = angle_range(signed)
    ticks = tuple(range(0, span + 1, span // 4))
    return ChartAxes("gradient direction (°)", ylabel, (0, span), (0, top), ticks, aspect=aspect)


def draw_votes(
    axes: Axes, votes: np.ndarray, marked_angle: float | None = None, *, signed: bool = False
) -> None:
    """Draw one ``(bins,)`` histogram of directions, and perhaps mark an angle on it."""
    draw_bars(axes, bin_edges(len(votes), signed=signed), votes, "C0")
    if marked_angle is not None:
        axes.axvline(marked_angle, color=RED, linestyle="--")


@styled
def show_votes(histograms: Panels, *, signed: bool = False) -> Figure:
    """Show ``(bins,)`` histograms of directions side by side, on one scale."""
    figure = Figure(min(8.0, 4.5 * len(histograms)), 2.8)
    top = 1.05 * (max(votes.max() for votes in histograms.values()) or 1)
    for index, (title, votes) in enumerate(histograms.items(), 1):
        axes = figure.add_subplot(1, len(histograms), index, title=title)
        angle_axes(signed, "sum of magnitudes", top).apply(axes)
        if len(votes) <= 9:
            axes.set_xticks(bin_edges(len(votes), signed=signed))
        draw_votes(axes, votes, signed=signed)
    return figure
