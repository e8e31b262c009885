"""Histograms of directions and of colours."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..descriptors.cells import bin_edges
from ..descriptors.orientation import angle_range
from .charts import draw_bars
from .colours import CHANNELS
from .panels import Panels, draw_picture
from .style import Figure, styled


def draw_votes(
    axes: Axes, votes: np.ndarray, top: float, *, signed: bool = False, colour: Any = "C0"
) -> None:
    """Draw one ``(bins,)`` histogram of directions, on a scale that ends at `top`."""
    span = angle_range(signed)
    axes.set(xlabel="gradient direction (°)", xticks=range(0, span + 1, span // 4), xlim=(0, span))
    axes.set(ylabel="sum of magnitudes", ylim=(0, top))
    draw_bars(axes, bin_edges(len(votes), signed=signed), votes, colour)


@styled
def show_votes(histograms: Panels, *, signed: bool = False) -> Figure:
    """Show ``(bins,)`` histograms of directions side by side, on one scale."""
    figure = Figure(min(8.0, 4.5 * len(histograms)), 2.8)
    top = 1.05 * (max(votes.max() for votes in histograms.values()) or 1)
    for index, (title, votes) in enumerate(histograms.items(), 1):
        axes = figure.add_subplot(1, len(histograms), index, title=title)
        draw_votes(axes, votes, top, signed=signed)
        if len(votes) <= 9:
            axes.set_xticks(bin_edges(len(votes), signed=signed))
    return figure


@styled
def show_colour_histograms(image: np.ndarray, histograms: np.ndarray, space: str = "RGB") -> Figure:
    """Show a picture above the ``(channels, bins)`` histograms of its colours."""
    figure = Figure(7, 5)
    grid = figure.add_gridspec(2, 1, height_ratios=(1.6, 1))
    draw_picture(figure.add_subplot(grid[0]), image)
    row_of_axes = grid[1].subgridspec(1, len(histograms)).subplots(squeeze=False)[0]
    is_share = np.isclose(histograms[0].sum(), 1)
    for index, (axes, heights) in enumerate(zip(row_of_axes, histograms, strict=True)):
        edges = np.linspace(0, 256, len(heights) + 1)
        name, colour = list(CHANNELS[space].items())[index]
        axes.stairs(heights * (100 if is_share else 1), edges, fill=True, color=colour)
        axes.set(xlabel=name, xlim=(-4, 260), xticks=(0, 128, 255))
    row_of_axes[0].set_ylabel("share of pixels (%)" if is_share else "pixels")
    return figure
