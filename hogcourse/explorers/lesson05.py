"""Explorers for lesson 05: block normalisation."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np

from .._support.wording import counted
from ..datasets.changes import relight
from ..descriptors.blocks import NORMS, Norm, average_over_blocks, group_blocks, normalize_blocks
from ..images import ImageSource
from ._engine.explorer import Explorer
from ._engine.gestures import Pick
from ._engine.inputs import Values, button, choice, slider, state
from ._engine.marks import Boxes
from ._engine.parts import bars, grid
from ._engine.photo import (
    SIDE,
    Photo,
    bins_slider,
    cell_slider,
    glyph_panel,
    photo_cells,
    photo_explorer,
    square_panel,
)
from ._engine.view import Axis, Chart, Picture, View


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
        stages = {"Before normalising": cells, f"After {norm}": map(average_over_blocks, blocks)}
        # The usual light fixes what is drawn white, so that fading shows as fading.
        glyphs = (
            glyph_panel(title, now, cell_size, full=np.percentile(usual.max(axis=2), 90))
            for title, (now, usual) in stages.items()
        )
        return View(
            [Picture("The picture", lit.grey), *glyphs],
            f"Compared with the usual light, the raw histograms differ by "
            f"{_change(*cells):.0%}, and the normalised blocks by "
            f"{_change(*blocks):.0%}.",
        )

    controls = {
        "brightness": slider("Brightness", 0, 0.6, 0, step=0.05),
        "contrast": slider("Contrast", 0.1, 2, 1, step=0.05),
        "shadow": slider("Shadow", 0, 0.9, 0.7, step=0.05),
        "norm": choice("Norm", NORMS, "L2-Hys"),
        "cell_size": cell_slider(),
        "bins": bins_slider(),
    }
    return photo_explorer("Changing the light", draw, controls, picture)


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
        place: tuple[float, float],
        cell_size: int,
        bins: int,
        block_size: int,
        stride: int,
    ) -> View:
        cells = photo_cells(picture, cell_size, bins)
        blocks = group_blocks(cells, block_size, stride)
        centres, half = _centres(cell_size, block_size, stride), block_size * cell_size / 2
        column, row = (int(np.abs(centres - length).argmin()) for length in place)
        x, y, raw, count = centres[column], centres[row], blocks[row, column], len(blocks)
        number = row * count + column + 1
        return View(
            [
                square_panel(
                    f"Block {number:,} of {count**2:,}",
                    picture.backdrop,
                    *grid(SIDE, SIDE, cell_size),
                    Boxes([x - half, y - half, x + half, y + half], width=3),
                    gesture=Pick(
                        "place", stride * cell_size, snapped=(x, y), hint="Drag the block"
                    ),
                ),
                _block_chart(
                    "Before normalising", "fullest bin in the photo = 1", raw / (cells.max() or 1)
                ),
                _block_chart(f"After {norm}", "value", normalize_blocks(raw, norm)),
            ],
            f"So far: {number:,} × {raw.size} = {number * raw.size:,} numbers.\nIn all: {count} × "
            f"{count} blocks × {counted(block_size**2, 'cell')} × {bins} bins = {blocks.size:,}.",
        )

    def slide(values: Values) -> Iterator[Values]:
        centres = _centres(values["cell_size"], values["block_size"], values["stride"])
        places = [(x, y) for y in centres for x in centres]
        # With thousands of blocks, skip some so that the last one comes within seconds.
        for index in np.linspace(0, len(places) - 1, min(len(places), 225)):
            yield {"place": places[round(index)]}

    controls = {
        "cell_size": cell_slider(),
        "block_size": slider("Block size", 1, 5, 2),
        "stride": slider("Stride", 1, 4, 1),
        "norm": choice("Norm", NORMS, "L2-Hys"),
        "bins": bins_slider(),
        "slide": button("Slide", slide, pause=0.04),
        "place": state((48, 80)),
    }
    return photo_explorer("The sliding block", draw, controls, picture)


def _centres(cell_size: int, block_size: int, stride: int) -> np.ndarray:
    """Where the blocks' middles lie along one side of the photo, in pixels."""
    return (np.arange(0, SIDE // cell_size - block_size + 1, stride) + block_size / 2) * cell_size


def _block_chart(title: str, ylabel: str, block: np.ndarray) -> Chart:
    """A ``(rows, columns, bins)`` block as bars, changing colour from cell to cell."""
    bins = block.shape[2]
    cells = block.size // bins
    colours = [("blue", "orange")[index // bins % 2] for index in range(block.size)]
    across = Axis("cells of the block, bin by bin", 0, cells, range(cells + 1)[:: 1 + cells // 8])
    marks = [bars(np.linspace(0, cells, block.size + 1), block.ravel(), colours)]
    return Chart(title, across, Axis(ylabel, 0, 1), marks, alt=f"the tallest is {block.max():.2f}")
