"""A figure for each step of HOG."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.patches import Rectangle

from .._support.validation import positive_pair
from ..descriptors.blocks import group_blocks
from ..descriptors.cells import cell_histograms
from ..descriptors.orientation import angle_range
from ..descriptors.pipeline import HOGSteps
from .charts import draw_bars
from .histograms import draw_votes
from .panels import draw_picture, show_pictures
from .raster import DIVERGING, SEQUENTIAL, angle_colours, glyph_mask, wheel_palette
from .style import ORANGE, YELLOW, Figure, styled


def strong(values: np.ndarray) -> float:
    """A size that nearly all `values` stay within, so that a few do not dim the rest."""
    return float(np.percentile(np.abs(values), 99) or np.abs(values).max() or 1)


def _with_key(figure: Figure, axes: Axes, shown: ScalarMappable, title: str, **key: Any) -> None:
    axes.set(title=title, xticks=[], yticks=[])
    axes.spines[:].set_visible(True)
    figure.colorbar(shown, cax=axes.inset_axes((0.05, -0.08, 0.9, 0.04)), location="bottom", **key)


@styled
def show_gradients(gx: np.ndarray, gy: np.ndarray) -> Figure:
    """Show both gradients on one scale: red where it gets brighter, blue where darker."""
    figure, top = Figure(7, 4.3), strong(np.array([gx, gy]))
    panels = {"$g_x$: change to the right": gx, "$g_y$: change downwards": gy}
    for axes, (title, values) in zip(figure.subplots(1, 2), panels.items(), strict=True):
        shown = axes.imshow(values, cmap=DIVERGING, vmin=-top, vmax=top)
        _with_key(figure, axes, shown, title, label="← darker        brighter →", extend="both")
    return figure


@styled
def show_polar(magnitude: np.ndarray, angle: np.ndarray, *, signed: bool = False) -> Figure:
    """Show the magnitude, and the orientation as a hue that fades where the magnitude does."""
    figure, top, span = Figure(7, 4.3), strong(magnitude), angle_range(signed)
    left, right = figure.subplots(1, 2)
    shown = left.imshow(magnitude, cmap=SEQUENTIAL, vmin=0, vmax=top)
    _with_key(figure, left, shown, "Magnitude", label="length of the gradient", extend="max")
    right.imshow(angle_colours(angle, 2 * magnitude / top, signed=signed))
    wheel = ScalarMappable(Normalize(0, span), ListedColormap(wheel_palette() / 255))
    ticks = np.linspace(0, span, 5)
    _with_key(figure, right, wheel, "Orientation", label="gradient direction (°)", ticks=ticks)
    return figure


def _draw_cells(axes: Axes, steps: HOGSteps) -> None:
    height, width = positive_pair(steps.settings.cell_size, "cell_size")
    rows, columns, _ = steps.cells.shape
    draw_picture(axes, steps.image)
    look: Any = {"colors": YELLOW, "linewidth": min(0.7, 12 / rows), "alpha": 0.7}
    axes.hlines(np.arange(rows + 1) * height - 0.5, -0.5, columns * width - 0.5, **look)
    axes.vlines(np.arange(columns + 1) * width - 0.5, -0.5, rows * height - 0.5, **look)
    axes.set(xlim=(-0.5, steps.image.shape[1] - 0.5), ylim=(steps.image.shape[0] - 0.5, -0.5))


def _outline(axes: Axes, steps: HOGSteps, row: int, column: int, cells: tuple[int, int]) -> None:
    height, width = positive_pair(steps.settings.cell_size, "cell_size")
    corner = (column * width - 0.5, row * height - 0.5)
    for colour, thickness in (("black", 4), (ORANGE, 2.5)):
        box = Rectangle(corner, cells[1] * width, cells[0] * height, fill=False, clip_on=False)
        axes.add_patch(box).set(edgecolor=colour, linewidth=thickness, zorder=3)


@styled
def show_cell_grid(steps: HOGSteps) -> Figure:
    """Show the picture cut into cells."""
    figure = Figure(4, 4.25)
    axes = figure.subplots()
    _draw_cells(axes, steps)
    height, width = positive_pair(steps.settings.cell_size, "cell_size")
    rows, columns, _ = steps.cells.shape
    axes.set_title(f"{rows} × {columns} cells of {height} × {width} pixels")
    return figure


def busiest_cell(steps: HOGSteps) -> tuple[int, int]:
    """The row and column of the cell with the most votes."""
    row, column = divmod(int(steps.cells.sum(axis=2).argmax()), steps.cells.shape[1])
    return row, column


@styled
def show_cell_filling(steps: HOGSteps, row: int, column: int, fraction: float = 1) -> Figure:
    """Show one cell's histogram after the first `fraction` of its pixels have voted."""
    settings = steps.settings
    height, width = positive_pair(settings.cell_size, "cell_size")
    cell = np.s_[row * height : (row + 1) * height, column * width : (column + 1) * width]
    has_voted = np.arange(height * width).reshape(height, width) < round(fraction * height * width)
    final, so_far = (
        cell_histograms(
            weight, steps.angle[cell], (height, width), settings.bins, signed=settings.signed
        )[0, 0]
        for weight in (steps.magnitude[cell], steps.magnitude[cell] * has_voted)
    )
    figure = Figure(7.5, 2.8)
    whole, zoomed, chart = figure.subplots(1, 3, width_ratios=(1, 1, 1.15))
    draw_picture(whole, steps.image, f"Row {row}, column {column}")
    _outline(whole, steps, row, column, (1, 1))
    draw_picture(
        zoomed, steps.image[cell] * 0.55, f"{has_voted.sum()} of {has_voted.size} have voted"
    )
    arrows = (steps.gx[cell] * has_voted, steps.gy[cell] * has_voted)
    scale = (steps.magnitude[cell].max() or 1) / 1.8
    zoomed.quiver(
        *arrows, color=YELLOW, angles="xy", scale_units="xy", scale=scale, minlength=0, width=0.013
    )
    top = 1.08 * (final.max() or 1)
    draw_votes(chart, final, top, signed=settings.signed, colour=(0.5, 0.5, 0.5, 0.3))
    draw_votes(chart, so_far, top, signed=settings.signed)
    chart.set_title("So far (grey: at the end)" if fraction < 1 else "The cell's histogram")
    return figure


def show_glyphs(steps: HOGSteps) -> Figure:
    """Show the picture beside the glyphs of its cells."""
    size = max(8, 1024 // max(steps.cells.shape[:2]))
    glyphs = glyph_mask(steps.cells, size, signed=steps.settings.signed)
    return show_pictures({"The picture": steps.image, "Its cells as glyphs": glyphs})


def draw_block(axes: Axes, block: np.ndarray) -> None:
    """Draw a ``(rows, columns, bins)`` block as bars, changing colour from cell to cell."""
    cells, bins = block.shape[0] * block.shape[1], block.shape[2]
    ticks = range(0, cells + 1, 1 if cells <= 9 else 4)
    axes.set(xlabel="cells of the block, bin by bin", xticks=ticks, xlim=(0, cells))
    colours = np.repeat([f"C{cell % 2}" for cell in range(cells)], bins)
    draw_bars(axes, np.linspace(0, cells, block.size + 1), block.ravel(), list(colours))


@styled
def show_block(steps: HOGSteps, row: int, column: int) -> Figure:
    """Show where one block lies, and its values before and after normalisation."""
    settings = steps.settings
    raw = group_blocks(steps.cells, settings.block_size, settings.stride)
    down, across, rows, columns, _ = raw.shape
    figure = Figure(7.5, 3.8)
    grid = figure.add_gridspec(2, 2)
    photo = figure.add_subplot(grid[:, 0])
    _draw_cells(photo, steps)
    stride = positive_pair(settings.stride, "stride")
    _outline(photo, steps, row * stride[0], column * stride[1], (rows, columns))
    photo.set_title(f"Block {row * across + column + 1} of {down * across}")
    for place, (label, blocks) in enumerate(
        {"before": raw, f"after {settings.norm}": steps.blocks}.items()
    ):
        axes = figure.add_subplot(grid[place, 1])
        axes.set(ylabel=label, ylim=(0, 1.05 * (blocks.max() or 1)))
        draw_block(axes, blocks[row, column])
        if place == 0:
            axes.set(xlabel="", title=f"Its {raw[0, 0].size} of the {raw.size:,} numbers")
    return figure
