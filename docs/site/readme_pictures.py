"""Draw the README's animation and gallery, from pictures that ship inside our dependencies."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from hogcourse import FaceDetector
from hogcourse.datasets.samples import load_sample
from hogcourse.explorers.lesson00 import explore_hog
from hogcourse.explorers.lesson02 import explore_gradients
from hogcourse.explorers.lesson03 import explore_arrows
from hogcourse.explorers.lesson04 import explore_cells
from hogcourse.figures.files import save_animation
from hogcourse.plots.detection import annotate
from hogcourse.plots.panels import show_pictures
from hogcourse.plots.raster import font
from hogcourse.plots.style import BLUE, GREY, ink

FOLDER = Path(__file__).parents[1] / "images"
SIDE, GAP, TOP = 256, 8, 52
SMALLEST, LARGEST = 6, 32


def panel(explorer, index):
    """One of the pictures that an explorer is showing."""
    return list(explorer.view.panels.values())[index]


def slider_frame(explorer, cell_size):
    """Lesson 04's explorer at one cell size, under a drawing of its slider."""
    explorer.move(cell_size=cell_size)
    frame = Image.new("RGB", (3 * SIDE + 4 * GAP, TOP + SIDE + GAP), "white")
    for place, index in enumerate((1, 0, 2)):
        picture = Image.fromarray(panel(explorer, index)).resize((SIDE, SIDE))
        frame.paste(picture, (GAP + place * (SIDE + GAP), TOP))
    pen, y = ImageDraw.Draw(frame), TOP // 2
    handle = np.interp(cell_size, (SMALLEST, LARGEST), (96, 350))
    pen.text((GAP, y), "Cell size", ink(), font(15), anchor="lm")
    pen.line((96, y, 350, y), GREY, 4)
    pen.circle((handle, y), 9, BLUE)
    pen.text((372, y), str(cell_size), ink(), font(15), anchor="lm")
    count = explorer.view.note.split(", from")[0]
    pen.text((frame.width - GAP, y), count, ink(), font(15), anchor="rm")
    return frame


def main():
    """Write both files."""
    explorer, sizes = explore_cells(), [32, 28, 23, 19, 16, 14, 11, 8, 6]
    frames = [slider_frame(explorer, size) for size in [*sizes[4:], *sizes[-2::-1], *sizes[1:4]]]
    save_animation(frames, FOLDER / "slider.gif", 280)
    astronaut = load_sample("astronaut")
    gallery = {
        "Gradients": panel(explore_gradients("cat"), 1),
        "Directions": panel(explore_arrows("coffee"), 1),
        "Cell histograms": panel(explore_hog("temple").move(photo=80), 1),
        "A face, found": annotate(astronaut, FaceDetector.pretrained().detect(astronaut)[0]),
    }
    show_pictures(gallery).savefig(FOLDER / "gallery.jpg", dpi=180, pil_kwargs={"quality": 88})


if __name__ == "__main__":
    main()
