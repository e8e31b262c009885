"""Draw the README's animation and gallery, from pictures that ship inside our dependencies.

The animation is filmed in JupyterLab, so this needs the ``dev`` extra and Chromium.
"""

import io
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from hogcourse import FaceDetector
from hogcourse.datasets.samples import load_sample
from hogcourse.explorers._engine.photo import photo_cells, prepare_photo
from hogcourse.explorers.lesson02 import explore_gradients
from hogcourse.explorers.lesson03 import explore_arrows
from hogcourse.figures.files import save_animation
from hogcourse.plots.detection import annotate
from hogcourse.plots.panels import show_pictures
from hogcourse.plots.raster import enlarge, glyph_mask

sys.path.append(str(Path(__file__).parents[2] / "tests"))
from jupyterlab_driver import browser_page, lab_server, run_lesson, settle, write_notebook

FOLDER = Path(__file__).parents[1] / "images"
CELL = "from hogcourse.explorers.lesson04 import explore_cells\nexplore_cells()"
POINTER = np.array([(0, 0), (0, 19), (5, 15), (8, 22), (11, 21), (8, 14), (14, 14)])

# Each stroke of the mouse: its target, whether the button is down, and the places that it passes,
# as fractions of the target's width and height.
STROKES = [
    ("[type=range] >> nth=0", True, [(x, 0.5) for x in (0.24, 0.11, 0.17, 0.33, 0.47, 0.33)]),
    ("canvas >> nth=0", True, [(0.3, 0.3), (0.5, 0.22), (0.7, 0.3), (0.8, 0.5), (0.7, 0.72)]),
    ("canvas >> nth=3", False, [(x, 0.7) for x in np.arange(0.26, 0.66, 0.08)]),
]


def film(explorer):
    """Yield a screenshot at each place of the `STROKES`, with the mouse's pointer drawn in."""
    page, frame = explorer.page, explorer.bounding_box()
    for selector, is_down, places in STROKES:
        box = explorer.locator(selector).bounding_box()
        for index, (across, down) in enumerate(places):
            x, y = box["x"] + across * box["width"], box["y"] + down * box["height"]
            page.mouse.move(x, y)
            if is_down and not index:
                page.mouse.down()
            settle(explorer)
            picture = Image.open(io.BytesIO(page.screenshot(clip=frame))).convert("RGB")
            outline = POINTER + np.array([x - frame["x"], y - frame["y"]])
            ImageDraw.Draw(picture).polygon(outline.ravel().tolist(), "white", "black")
            yield picture
        page.mouse.up()


def save_film(scratch):
    """Film lesson 04's explorer."""
    with lab_server(scratch) as server, browser_page() as page:
        write_notebook(scratch, "film.ipynb", [CELL])
        run_lesson(page, server, "film.ipynb")
        explorer = page.locator(".hog-explorer")
        explorer.scroll_into_view_if_needed()
        save_animation(list(film(explorer)), FOLDER / "slider.gif", 480)


def save_gallery():
    """Put four steps of the course side by side."""
    astronaut, temple = load_sample("astronaut"), prepare_photo(load_sample("temple"))
    glyphs = glyph_mask(photo_cells(temple, 12, 9), 24) / 255
    dimmed = enlarge(temple.backdrop)[: len(glyphs), : len(glyphs)] / 510
    gallery = {
        "Gradients": explore_gradients("cat").view.panels[1].pixels,
        "Directions": explore_arrows("coffee").view.panels[1].pixels,
        "Cell histograms": dimmed + (1 - dimmed) * glyphs[..., None],
        "A face, found": annotate(astronaut, FaceDetector.pretrained().detect(astronaut)[0]),
    }
    show_pictures(gallery).savefig(FOLDER / "gallery.jpg", dpi=180, pil_kwargs={"quality": 88})


if __name__ == "__main__":
    save_gallery()
    with tempfile.TemporaryDirectory() as folder:
        save_film(Path(folder))
