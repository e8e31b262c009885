"""A slider's redraw, from the new value to encoded pictures, beside the usual way of doing it."""

import io
import time
from importlib import import_module

import numpy as np
import skimage.feature
from matplotlib.figure import Figure
from threadpoolctl import threadpool_limits
from timing import milliseconds, print_head, print_row

from hogcourse.datasets.samples import load_sample
from hogcourse.explorers.photo import prepare_photo

GREY = prepare_photo(load_sample("flower")).grey


def the_usual_way(cell):
    _, glyphs = skimage.feature.hog(GREY, 9, (cell, cell), (2, 2), visualize=True)
    figure = Figure((10, 5))
    for axes, picture in zip(figure.subplots(1, 2), (GREY, glyphs), strict=True):
        axes.imshow(picture, cmap="gray")
    figure.savefig(io.BytesIO(), format="png")


def redraw_milliseconds(explorer):
    """The median over a drag, there and back, of the bins or else of the first slider."""
    sliders = {name: each for name, each in explorer.controls.items() if hasattr(each, "min")}
    slider, times = sliders.get("bins", next(iter(sliders.values()))), []
    values = np.unique(np.linspace(slider.min, slider.max, 17).astype(type(slider.value)))
    for value in [*values, *values[-2::-1]]:
        start = time.perf_counter()
        slider.value = value.item()
        times.append(time.perf_counter() - start)
    return 1000 * np.median(times)


def main():
    usual = dict(
        zip((16, 4), milliseconds(lambda: the_usual_way(16), lambda: the_usual_way(4)), strict=True)
    )
    print_head("Explorer", "Cell 16, ms", "Cell 4, ms")
    print_row("scikit-image and a new figure", *(f"{time:,.0f}" for time in usual.values()))
    for number in range(8):
        for name, explore in vars(import_module(f"hogcourse.explorers.lesson{number:02}")).items():
            if name.startswith("explore_"):
                explorer, row = explore(), []
                has_cells = "cell_size" in explorer.controls
                for cell in (16, 4) if has_cells else (16,):
                    time = redraw_milliseconds(
                        explorer.move(cell_size=cell) if has_cells else explorer
                    )
                    row.append(f"{time:.0f} ({usual[cell] / time:.0f}×)")
                print_row(f"{number:02} {explorer.title}", *[*row, ""][:2])


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
