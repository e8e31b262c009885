"""Figures 1 to 9: one photo, through the steps of HOG."""

import numpy as np

from ..descriptors.color import color_histogram
from ..plots.histograms import show_colour_histograms
from ..plots.panels import show_pictures
from ..plots.raster import at_most
from ..plots.steps import (
    busiest_cell,
    show_block,
    show_cell_filling,
    show_cell_grid,
    show_glyphs,
    show_gradients,
    show_polar,
)
from .inputs import Drawing, Inputs

_PRINTED_SIDE = 2400  # more pixels than this cannot show in a column, and only slow things down


def _size(image: np.ndarray) -> str:
    return f"{image.shape[1]} × {image.shape[0]} pixels"


def photo(inputs: Inputs) -> Drawing:
    """The photo itself."""
    return Drawing(
        show_pictures({_size(inputs.photo): at_most(inputs.photo, _PRINTED_SIDE)}),
        f"The photo as it was taken, at {_size(inputs.photo)}.",
        f"A photograph, {inputs.photo_file.name}." if inputs.photo_path else "A yellow daffodil.",
        inputs.describe_photo(),
    )


def resized(inputs: Inputs) -> Drawing:
    """Before and after preprocessing."""
    small = inputs.steps.image
    return Drawing(
        show_pictures(
            {
                _size(inputs.photo): at_most(inputs.photo, _PRINTED_SIDE),
                f"Grey, {_size(small)}": small,
            }
        ),
        f"The photo is made grey, resized to {_size(small)}, and stretched from black to white.",
        "The photo on the left, and a square grey copy of it on the right.",
        inputs.describe_photo(),
    )


def gradients(inputs: Inputs) -> Drawing:
    """The two central differences."""
    return Drawing(
        show_gradients(inputs.steps.gx, inputs.steps.gy),
        "The two gradients: each pixel's right neighbour minus its left, and the one below minus "
        "the one above. Red marks a rise in brightness, and blue a fall.",
        "Two pale squares with red and blue outlines: upright edges, then level ones.",
        inputs.describe_photo(),
    )


def magnitude_orientation(inputs: Inputs) -> Drawing:
    """The gradients as lengths and angles."""
    return Drawing(
        show_polar(inputs.steps.magnitude, inputs.steps.angle),
        "The length and the direction of each gradient. Angles run clockwise from the right, "
        "and their colours fade where the gradient is weak.",
        "Two dark squares: outlines glow by strength on the left, and are coloured by direction "
        "on the right.",
        inputs.describe_photo(),
    )


def cell_grid(inputs: Inputs) -> Drawing:
    """The cells."""
    count = len(inputs.steps.cells)
    return Drawing(
        show_cell_grid(inputs.steps),
        f"The picture is cut into {count} × {count} cells, each {inputs.cell_size} pixels wide.",
        f"The grey picture under a yellow grid of {count} rows and {count} columns.",
        inputs.describe_photo(),
    )


def cell_histogram(inputs: Inputs) -> Drawing:
    """One cell's votes being counted."""
    steps, cell = inputs.steps, busiest_cell(inputs.steps)
    return Drawing(
        show_cell_filling(steps, *cell, fraction=0.625),
        f"One cell's histogram fills up. Each pixel adds its gradient's length to one of "
        f"{inputs.bins} bins, chosen by its direction.",
        "The picture with one cell marked; that cell enlarged, with an arrow on each pixel that "
        "has voted; and a bar chart of the votes by direction.",
        inputs.describe_photo(),
        (show_cell_filling(steps, *cell, fraction=part) for part in np.linspace(0, 1, 13)),
    )


def glyphs(inputs: Inputs) -> Drawing:
    """Every cell's histogram."""
    return Drawing(
        show_glyphs(inputs.steps),
        "Each cell's histogram as a glyph. A stroke lies along the edges that voted for its bin, "
        "and is brighter the fuller that bin is.",
        "The grey picture, beside a grid of white stars on black that trace its outlines.",
        inputs.describe_photo(),
    )


def block(inputs: Inputs) -> Drawing:
    """The block sliding over the cells."""
    steps, count = inputs.steps, len(inputs.steps.blocks)
    row, column = (min(index, count - 1) for index in busiest_cell(steps))
    # A stretch of the way that starts a little before the still, and turns a row's end if it can.
    start = max(0, min(row * count + column - 4, count**2 - 18))
    places = [divmod(index, count) for index in range(start, min(start + 18, count**2))]
    return Drawing(
        show_block(steps, row, column),
        f"A block of 2 × 2 cells slides over the grid, and its {4 * inputs.bins} values are "
        f"divided by their length. The {count**2:,} blocks give {steps.descriptor.size:,} numbers.",
        "The gridded picture with four cells outlined, and bar charts of their values before and "
        "after normalisation.",
        inputs.describe_photo(),
        (show_block(steps, *place) for place in places),
    )


def colour_histograms(inputs: Inputs) -> Drawing:
    """The article's colour features."""
    histograms = color_histogram(inputs.photo).reshape(3, -1)
    return Drawing(
        show_colour_histograms(at_most(inputs.photo, _PRINTED_SIDE), histograms),
        "The share of the photo's pixels at each of the 256 levels of red, green and blue.",
        "The photo above three histograms: one red, one green and one blue.",
        inputs.describe_photo(),
    )
