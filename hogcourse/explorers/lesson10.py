"""The explorer for lesson 10: HOG's settings, judged on validation pictures."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..classification.tuning import (
    BINS,
    CELL_SIZES,
    Setting,
    finest_cells,
    merge_cells,
    setting_table,
)
from ..datasets.collection import PictureSet
from ..extractors import HOGExtractor
from ..plots.charts import ChartAxes, live_chart
from ..plots.raster import PANEL, enlarge, glyph_picture
from ..plots.style import GREY, ORANGE
from .controls import stops, switch
from .explorer import Explorer, View


def explore_settings(flowers: PictureSet, sweep: dict[Setting, list[float]]) -> Explorer:
    """Move four settings, and see the validation accuracy that `sweep` measured for them."""
    picture = flowers.pictures[flowers.splits[0].train[0]]
    finest = finest_cells(picture)[None]
    backdrop = enlarge(HOGExtractor().prepare(picture), PANEL, smooth=True)
    every = 100 * np.array(list(sweep.values()))
    limits = (max(0, every.min() - 3), every.max() + 3)

    def chart(setting: Setting, name: str, values: tuple[Any, ...], label: str) -> np.ndarray:
        accuracies = 100 * np.array([sweep[setting._replace(**{name: v})] for v in values])
        here, places = values.index(getattr(setting, name)), tuple(range(len(values)))

        def draw(axes: Axes) -> None:
            axes.plot(accuracies, color=GREY, linewidth=0.8)
            axes.plot(accuracies.mean(axis=1), "o-", color="C0")
            axes.plot(here, accuracies[here].mean(), "o", color=ORANGE, markersize=11)

        span, names = (-0.3, len(values) - 0.7), tuple(map(str, values))
        return live_chart(
            ChartAxes(label, "validation accuracy (%)", span, limits, places, names), draw
        )

    def draw(cell_size: int, bins: int, signed: bool, overlap: bool) -> View:
        setting = Setting(cell_size, bins, signed, 1 if overlap else 2)
        cells = merge_cells(finest, setting)[0]
        splits = ", ".join(f"{accuracy:.1%}" for accuracy in sweep[setting])
        return View(
            {
                f"{setting_table(finest, setting).size:,} numbers": glyph_picture(
                    cells, PANEL // len(cells), backdrop, signed=signed
                ),
                "If only the cell size changes": chart(
                    setting, "cell_size", CELL_SIZES, "cell size"
                ),
                "If only the bins change": chart(setting, "band_count", BINS, "bins"),
            },
            f"HOG alone under an SVM: {np.mean(sweep[setting]):.1%} on validation pictures "
            f"(splits: {splits}).\nGrey lines are single splits; the thick line is their mean.",
        )

    controls = {
        "cell_size": stops("Cell size", CELL_SIZES, 16),
        "bins": stops("Bins", BINS, 9),
        "signed": switch("Signed angles"),
        "overlap": switch("Blocks overlap", True),
    }
    return Explorer("Four settings", draw, controls, credit=f"Measured on: {flowers.name}")
