"""The explorer of HOG's settings, which lesson 10b judges on validation pictures."""

from typing import Any

import numpy as np

from ..classification.tuning import (
    BINS,
    CELL_SIZES,
    Setting,
    finest_cells,
    merge_cells,
    setting_table,
)
from ..datasets.collection import PictureSet
from ..datasets.samples import CREDITS, load_sample
from ..plots.flowers import square
from ..plots.raster import PANEL, glyph_mask
from . import Axis, Chart, Explorer, Line, Mark, Picture, Points, Raster, View, stops, switch


def explore_settings(flowers: PictureSet, sweep: dict[Setting, list[float]]) -> Explorer:
    """Move four settings, and see the validation accuracy that `sweep` measured for them."""
    photo = square(load_sample("flower"))
    finest, dimmed = finest_cells(photo)[None], photo // 2
    every = 100 * np.array(list(sweep.values()))
    scale = Axis("validation accuracy (%)", max(0, every.min() - 3), every.max() + 3)

    def chart(setting: Setting, name: str, values: tuple[Any, ...], label: str) -> Chart:
        accuracies = 100 * np.array([sweep[setting._replace(**{name: v})] for v in values])
        here, places = values.index(getattr(setting, name)), np.arange(len(values))
        marks: list[Mark] = [
            *(Line(places, split, "grey", width=1) for split in accuracies.T),
            Line(places, accuracies.mean(axis=1), width=3),
            Points(here, accuracies[here].mean(), "orange", size=13),
        ]
        across = Axis(label, -0.3, len(values) - 0.7, places, list(map(str, values)))
        return Chart(f"Changing only the {label}", across, scale, marks)

    def draw(cell_size: int, bins: int, signed: bool, overlap: bool) -> View:
        setting = Setting(cell_size, bins, signed, 1 if overlap else 2)
        cells = merge_cells(finest, setting)[0]
        glyphs = Raster(glyph_mask(cells, PANEL // len(cells), signed=signed), colour="white")
        splits = ", ".join(f"{accuracy:.1%}" for accuracy in sweep[setting])
        return View(
            [
                Picture(f"{setting_table(finest, setting).size:,} numbers", dimmed, [glyphs]),
                chart(setting, "cell_size", CELL_SIZES, "cell size"),
                chart(setting, "band_count", BINS, "bins"),
            ],
            f"HOG alone under an SVM: {np.mean(sweep[setting]):.1%} on validation pictures "
            f"(splits: {splits}).\nGrey lines are single splits; the thick line is their mean.",
        )

    controls = {
        "cell_size": stops("Cell size", CELL_SIZES, 16),
        "bins": stops("Bins", BINS, 9),
        "signed": switch("Signed angles"),
        "overlap": switch("Blocks overlap", True),
    }
    credit = f"Measured on: {flowers.name}. Picture: {CREDITS['flower']}"
    return Explorer("Four settings", draw, controls, credit=credit)
