"""Explorers for lesson 04: cell histograms."""

from typing import Any

import numpy as np

from .._support.wording import counted
from ..descriptors.cells import Shares, bin_edges, bin_shares, cell_shares
from ..images import ImageSource
from ..plots.raster import glyph_mask
from ._engine.explorer import Explorer
from ._engine.gestures import Choose, Pick
from ._engine.inputs import choice, slider, state, switch
from ._engine.marks import Boxes, Line, Mark, Raster
from ._engine.parts import bars, grid
from ._engine.photo import (
    SIDE,
    Photo,
    bins_slider,
    cell_slider,
    glyph_panel,
    photo_arrows,
    photo_cells,
    photo_explorer,
    square_panel,
)
from ._engine.view import Axis, Chart, Picture, View

VOTES = {
    "hard": (False, False),
    "shared between bins": (True, False),
    "shared between bins and cells": (True, True),
}


def explore_cells(picture: ImageSource = "flower") -> Explorer:
    """Cell size and bins on a photo, with one cell's histogram and the voters for one bar."""

    def draw(
        picture: Photo,
        cell_size: int,
        bins: int,
        votes: str,
        signed: bool,
        place: tuple[float, float],
        bar: int | None,
    ) -> View:
        sharing = dict(
            zip(("interpolate_angle", "interpolate_position"), VOTES[votes], strict=True)
        )
        cells = photo_cells(picture, cell_size, bins, signed, **sharing)
        count, edges = len(cells), bin_edges(bins, signed=signed)
        column, row = (min(int(length) // cell_size, count - 1) for length in place)
        box = Boxes(np.array([column, row, column + 1, row + 1]) * cell_size)
        share = 100 * cells[row, column] / (cells[row, column].sum() or 1)
        note = (
            f"{count} × {count} cells × {bins} bins = {cells.size:,} numbers, "
            f"from {SIDE**2:,} pixels.\nEach cell holds {cell_size**2:,} voters; "
            f"each bin is {edges[1]:.3g}° wide."
        )
        lit = None
        if bar is not None and bar < bins:
            lit = votes_for(picture, cell_size, bins, signed, (row, column, bar), *VOTES[votes])
            note += (
                f"\n{counted(int(np.count_nonzero(lit)), 'pixel')} voted for {edges[bar]:.3g}° to "
                f"{edges[bar + 1]:.3g}°, and gave {share[bar]:.0f}% of this cell's total."
            )
        middle = (column + 0.5) * cell_size, (row + 0.5) * cell_size
        pick = Pick("place", cell_size, snapped=middle, hint="Click a cell")
        colours = ["orange" if index == bar else "blue" for index in range(bins)]
        strips = [(edges[index], 0, edges[index + 1], 100) for index in range(bins)]
        return View(
            [
                square_panel(
                    f"{count} × {count} cells",
                    picture.backdrop,
                    *grid(SIDE, SIDE, cell_size),
                    box,
                    gesture=pick,
                ),
                glyph_panel("Their glyphs", cells, cell_size, box, signed=signed, gesture=pick),
                _close_up(picture, cells[row, column], row, column, cell_size, signed, bar, lit),
                _votes_chart(
                    f"Votes: row {row}, column {column}",
                    edges,
                    [bars(edges, share, colours)],
                    gesture=Choose("bar", strips, hover=True, forget=True, hint="Point at a bar"),
                    alt=f"the tallest bar starts at {edges[share.argmax()]:.3g}°",
                ),
            ],
            note,
        )

    controls = {
        "cell_size": cell_slider(),
        "bins": bins_slider(),
        "votes": choice("Votes", list(VOTES)),
        "signed": switch("Signed angles"),
        "place": state((72, 72)),
        "bar": state(None),
    }
    return photo_explorer("Cells and bins", draw, controls, picture)


def votes_for(
    photo: Photo,
    cell_size: int,
    bins: int,
    signed: bool,
    slot: tuple[int, int, int],
    between_bins: bool,
    between_cells: bool,
) -> np.ndarray:
    """What each pixel adds to the `slot` at ``(row, column, bin)``, as ``(SIDE, SIDE)``."""

    def part(shares: Shares, wanted: int) -> np.ndarray:
        return np.sum([fraction * (index == wanted) for index, fraction in shares], axis=0)

    strength, angle = photo_arrows(photo, signed)
    of_cells = cell_shares(SIDE, cell_size, SIDE // cell_size, interpolate=between_cells)
    of_bins = bin_shares(angle, bins, signed=signed, interpolate=between_bins)
    row, column, bar = slot
    return strength * np.outer(part(of_cells, row), part(of_cells, column)) * part(of_bins, bar)


def _close_up(
    photo: Photo,
    histogram: np.ndarray,
    row: int,
    column: int,
    cell_size: int,
    signed: bool,
    bar: int | None,
    lit: np.ndarray | None,
) -> Picture:
    """One cell with the half cell round it that may share its votes, above the cell's glyph.

    The voters for the `bar` that is pointed at, and its stroke, take the bar's colour.
    """
    margin = (cell_size + 1) // 2
    side, top, left = cell_size + 2 * margin, row * cell_size, column * cell_size

    def around(pixels: np.ndarray) -> np.ndarray:
        return np.pad(pixels, margin)[top : top + side, left : left + side]

    upper, lower = (0, 0, side, side), (0, 1.04 * side, side, 2.04 * side)
    marks: list[Mark] = [Raster(around(photo.grey) * (1 if lit is None else 0.4), upper)]
    marks.append(Raster(glyph_mask(histogram[None, None], 160, signed=signed), lower))
    if lit is not None:
        # The weakest voter must still show.
        glow = (lit > 0) * (0.35 + 0.65 * lit / (lit.max() or 1))
        marks.append(Raster(around(glow), upper, colour="orange"))
        stroke = glyph_mask(np.eye(len(histogram))[None, None, bar], 160, signed=signed)
        marks.append(Raster(stroke, lower, colour="orange"))
    marks.append(Boxes([margin, margin, side - margin, side - margin], width=1))
    alt = "its pixels enlarged, above its glyph"
    return Picture("One cell", None, marks, size=(side, lower[3]), alt=alt)


def _votes_chart(title: str, edges: np.ndarray, marks: list[Mark], **options: Any) -> Chart:
    is_round = (edges % 1 == 0).all()
    ticks = edges if is_round else np.linspace(0, edges[-1], 5)
    directions = Axis("gradient direction (°)", 0, edges[-1], ticks)
    return Chart(title, directions, Axis("share of the votes (%)", 0, 100), marks, **options)


def explore_votes() -> Explorer:
    """One pixel's vote, cast whole and shared, as its angle turns."""

    def draw(angle: int, bins: int) -> View:
        panels, sentences, edges = [], [], bin_edges(bins)
        strips = [(degree - 0.5, 0, degree + 0.5, 100) for degree in range(180)]
        for title, interpolate in {"Hard vote": False, "Interpolated vote": True}.items():
            share = np.zeros(bins)
            for index, fraction in bin_shares(np.array(angle), bins, interpolate=interpolate):
                share[index] += 100 * fraction
            marks: list[Mark] = [
                bars(edges, share),
                Line([angle] * 2, [0, 100], "red", dashed=True),
            ]
            gesture = Choose("angle", strips, hint="Drag the dashed line")
            panels.append(_votes_chart(title, edges, marks, aspect=1.5, gesture=gesture))
            parts = (f"{share[index]:.0f}% to bin {index}" for index in share.nonzero()[0])
            sentences.append(f"{title}: {' and '.join(parts)}.")
        return View(panels, "\n".join(sentences))

    controls = {"angle": slider("Angle (°)", 0, 179, 19), "bins": bins_slider()}
    return Explorer("One vote", draw, controls)
