"""Explorers for lesson 04: cell histograms."""

from functools import partial

import numpy as np

from ..descriptors.cells import bin_edges, bin_shares
from ..images import ImageSource
from ..plots.charts import live_chart
from ..plots.histograms import angle_axes, draw_votes
from ..plots.raster import draw_boxes, draw_grid, glyph_picture
from .controls import choice, slider, switch
from .explorer import Explorer, View
from .photo import SIDE, ZOOM, Photo, bins_slider, cell_slider, photo_cells, prepare_photo

VOTES = {
    "hard": (False, False),
    "shared between bins": (True, False),
    "shared between bins and cells": (True, True),
}


def explore_cells(picture: ImageSource = "flower") -> Explorer:
    """Cell size and bins on a photo, with one cell picked out and its histogram."""

    def draw(
        picture: Photo, cell_size: int, bins: int, x: int, y: int, votes: str, signed: bool
    ) -> View:
        between_bins, between_cells = VOTES[votes]
        cells = photo_cells(
            picture,
            cell_size,
            bins,
            signed,
            interpolate_angle=between_bins,
            interpolate_position=between_cells,
        )
        count = len(cells)
        row, column = min(y // cell_size, count - 1), min(x // cell_size, count - 1)
        step = cell_size * ZOOM
        box = [np.array([column, row, column + 1, row + 1]) * step]
        glyphs = glyph_picture(cells, step, picture.backdrop, signed=signed)
        share = 100 * cells[row, column] / (cells[row, column].sum() or 1)
        chart = live_chart(angle_axes(signed), lambda axes: draw_votes(axes, share, signed=signed))
        return View(
            {
                "Every histogram as a glyph": draw_boxes(glyphs, box, width=2),
                f"{count} × {count} cells": draw_boxes(
                    draw_grid(picture.backdrop, step), box, width=5
                ),
                f"The cell in row {row}, column {column}": chart,
            },
            f"{count} × {count} cells × {bins} bins = {cells.size:,} numbers, "
            f"from {SIDE**2:,} pixels.\nEach cell holds {cell_size**2:,} voters; "
            f"each bin is {bin_edges(bins, signed=signed)[1]:.3g}° wide.",
        )

    controls = {
        "votes": choice("Votes", list(VOTES)),
        "cell_size": cell_slider(),
        "bins": bins_slider(),
        "x": slider("Pick a cell: x", 0, SIDE - 1, 72),
        "y": slider("Pick a cell: y", 0, SIDE - 1, 72),
        "signed": switch("Signed angles"),
    }
    return Explorer(
        "Cells and bins", draw, controls, picture=picture, prepare=prepare_photo, lead=True
    )


def explore_votes() -> Explorer:
    """One pixel's vote, cast whole and shared, as its angle turns."""

    def draw(angle: int, bins: int) -> View:
        panels, sentences = {}, []
        for title, interpolate in {"Hard vote": False, "Interpolated vote": True}.items():
            share = np.zeros(bins)
            for index, fraction in bin_shares(np.array(angle), bins, interpolate=interpolate):
                share[index] += 100 * fraction
            panels[title] = live_chart(
                angle_axes(aspect=1.5), partial(draw_votes, votes=share, marked_angle=angle)
            )
            parts = (f"{share[index]:.0f}% to bin {index}" for index in share.nonzero()[0])
            sentences.append(f"{title}: {' and '.join(parts)}.")
        return View(panels, "\n".join(sentences))

    controls = {"angle": slider("Angle (°)", 0, 179, 19), "bins": bins_slider()}
    return Explorer("One vote", draw, controls)
