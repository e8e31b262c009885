"""Explorers for lesson 05: block normalisation."""

from functools import partial

import numpy as np

from ..datasets.changes import relight
from ..descriptors.blocks import NORMS, Norm, average_over_blocks, group_blocks
from ..descriptors.pipeline import HOGSettings, hog_steps
from ..images import ImageSource
from ..plots.charts import live_chart
from ..plots.raster import draw_boxes, draw_grid, glyph_picture
from ..plots.steps import block_axes, draw_block
from .controls import choice, slider
from .explorer import Explorer, View
from .photo import ZOOM, Photo, bins_slider, cell_slider, photo_steps, prepare_photo


def explore_light(picture: ImageSource = "astronaut") -> Explorer:
    """A photo under changing light, with its glyphs before and after normalisation."""

    def draw(
        picture: Photo,
        norm: Norm,
        brightness: float,
        contrast: float,
        shadow: float,
        cell_size: int,
        bins: int,
    ) -> View:
        settings = HOGSettings(cell_size=cell_size, bins=bins, norm=norm)
        usual = photo_steps(picture, settings)
        lit = hog_steps(relight(picture.grey, brightness, contrast, shadow), settings)
        # The usual light fixes what is drawn white, so that fading shows as fading.
        before, after = (
            glyph_picture(now, cell_size * ZOOM, full=np.percentile(then.max(axis=2), 90))
            for now, then in (
                (lit.cells, usual.cells),
                (average_over_blocks(lit.blocks), average_over_blocks(usual.blocks)),
            )
        )
        return View(
            {
                "The picture": lit.image,
                "Before normalising": before,
                f"After {norm}": after,
            },
            f"Compared with the usual light, the raw histograms differ by "
            f"{_change(lit.cells, usual.cells):.0%}, and the normalised blocks by "
            f"{_change(lit.blocks, usual.blocks):.0%}.",
        )

    controls = {
        "norm": choice("Norm", NORMS, "L2-Hys"),
        "brightness": slider("Brightness", 0, 0.6, 0, step=0.05),
        "contrast": slider("Contrast", 0.1, 2, 1, step=0.05),
        "shadow": slider("Shadow", 0, 0.9, 0.7, step=0.05),
        "cell_size": cell_slider(),
        "bins": bins_slider(),
    }
    return Explorer("Changing the light", draw, controls, picture=picture, prepare=prepare_photo)


def _change(new: np.ndarray, old: np.ndarray) -> float:
    return np.abs(new - old).sum() / (old.sum() or 1)


def explore_blocks(picture: ImageSource = "flower") -> Explorer:
    """The block sliding over the cells, with the count of numbers growing as it goes."""

    def draw(
        picture: Photo,
        norm: Norm,
        progress: float,
        cell_size: int,
        bins: int,
        block_size: int,
        stride: int,
    ) -> View:
        settings = HOGSettings(
            cell_size=cell_size, bins=bins, block_size=block_size, stride=stride, norm=norm
        )
        steps = photo_steps(picture, settings)
        count, each = len(steps.blocks), steps.blocks[0, 0].size
        index = round(progress / 100 * (count**2 - 1))
        row, column = divmod(index, count)
        step = cell_size * ZOOM
        corner = np.array([column, row]) * stride * step
        box = [*corner, *(corner + block_size * step)]
        raw = group_blocks(steps.cells, block_size, stride)[row, column] / (steps.cells.max() or 1)
        before, after = (
            live_chart(block_axes(label, 1, block_size**2), partial(draw_block, block=block))
            for label, block in (
                ("fullest bin in the photo = 1", raw),
                ("value", steps.blocks[row, column]),
            )
        )
        return View(
            {
                f"Block {index + 1} of {count**2}": draw_boxes(
                    draw_grid(picture.backdrop, step), [box], width=5
                ),
                "Before normalising": before,
                f"After {norm}": after,
            },
            f"So far: {index + 1:,} × {each} = {(index + 1) * each:,} numbers.\nIn all: {count} × "
            f"{count} blocks × {block_size**2} cells × {bins} bins = {steps.descriptor.size:,}.",
        )

    controls = {
        "norm": choice("Norm", NORMS, "L2-Hys"),
        "progress": slider("Slide (%)", 0, 100, 27.5, step=0.25),
        "cell_size": cell_slider(),
        "bins": bins_slider(),
        "block_size": slider("Block size", 1, 5, 2),
        "stride": slider("Stride", 1, 4, 1),
    }
    return Explorer("The sliding block", draw, controls, picture=picture, prepare=prepare_photo)
