"""Explorers for lesson 05: block normalisation."""

from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from ..datasets.changes import relight
from ..descriptors.blocks import NORMS, Norm, average_over_blocks, group_blocks, normalize_blocks
from ..images import ImageSource
from ..plots.charts import live_chart
from ..plots.raster import draw_boxes, draw_grid, glyph_picture
from ..plots.steps import block_axes, draw_block
from .controls import choice, slider
from .explorer import Explorer, View
from .photo import ZOOM, Photo, bins_slider, cell_slider, photo_cells, prepare_photo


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
        lit = _relit(picture, brightness, contrast, shadow)
        cells = [photo_cells(each, cell_size, bins) for each in (lit, picture)]
        blocks = [normalize_blocks(group_blocks(each), norm) for each in cells]
        # The usual light fixes what is drawn white, so that fading shows as fading.
        before, after = (
            glyph_picture(now, cell_size * ZOOM, full=np.percentile(then.max(axis=2), 90))
            for now, then in (cells, map(average_over_blocks, blocks))
        )
        return View(
            {
                "The picture": lit.grey,
                "Before normalising": before,
                f"After {norm}": after,
            },
            f"Compared with the usual light, the raw histograms differ by "
            f"{_change(*cells):.0%}, and the normalised blocks by "
            f"{_change(*blocks):.0%}.",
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


@lru_cache(maxsize=1)
def _relit(photo: Photo, brightness: float, contrast: float, shadow: float) -> Photo:
    return replace(photo, grey=relight(photo.grey, brightness, contrast, shadow))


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
        cells = photo_cells(picture, cell_size, bins)
        blocks = group_blocks(cells, block_size, stride)
        count, each = len(blocks), blocks[0, 0].size
        index = round(progress / 100 * (count**2 - 1))
        row, column = divmod(index, count)
        step = cell_size * ZOOM
        corner = np.array([column, row]) * stride * step
        box = [*corner, *(corner + block_size * step)]
        raw = blocks[row, column]
        before, after = (
            live_chart(block_axes(label, 1, block_size**2), partial(draw_block, block=block))
            for label, block in (
                ("fullest bin in the photo = 1", raw / (cells.max() or 1)),
                ("value", normalize_blocks(raw, norm)),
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
            f"{count} blocks × {block_size**2} cells × {bins} bins = {blocks.size:,}.",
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
