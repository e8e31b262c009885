"""The explorers of lessons 00 to 07, moved where nbval never moves them."""

import io
from datetime import UTC, datetime
from importlib import import_module

import numpy as np
import pytest
from matplotlib import pyplot
from notebook_tools import on_screen, work_every_control
from PIL import Image

from hogcourse.explorers import chooser
from hogcourse.explorers.lesson02 import explore_gradients, explore_kernel
from hogcourse.explorers.lesson03 import explore_edge
from hogcourse.explorers.lesson04 import explore_cells, explore_votes
from hogcourse.explorers.lesson05 import explore_blocks, explore_light
from hogcourse.explorers.lesson06 import explore_motion
from hogcourse.explorers.lesson07 import explore_colours

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

EXPLORERS = [
    function
    for number in range(8)
    for name, function in vars(import_module(f"hogcourse.explorers.lesson{number:02}")).items()
    if name.startswith("explore_")
]
WITH_PICTURES = [function for function in EXPLORERS if function.__defaults__]


@pytest.fixture(autouse=True)
def _no_uploads(monkeypatch):
    monkeypatch.setattr(chooser, "_uploads", chooser._Uploads())


def upload(explorer, name, content):
    if isinstance(content, Image.Image):
        buffer = io.BytesIO()
        content.save(buffer, "png")
        content = buffer.getvalue()
    file = {"name": name, "type": "", "size": len(content), "content": memoryview(content)}
    explorer.chooser.upload.value = [file | {"last_modified": datetime.now(UTC)}]


def panel(explorer, index):
    return list(explorer.view.panels.values())[index]


@pytest.mark.parametrize("explore", EXPLORERS)
def test_every_control_changes_the_picture_and_no_figure_piles_up(explore):
    figures = pyplot.get_fignums()
    work_every_control(explore())
    assert pyplot.get_fignums() == figures


@pytest.mark.parametrize("explore", WITH_PICTURES)
def test_awkward_uploads_are_drawn(explore):
    explorer = explore()
    for mode, size in [("L", (1, 1)), ("RGBA", (3000, 2)), ("RGB", (2, 3000)), ("P", (40, 40))]:
        upload(explorer, f"{mode}.png", Image.new(mode, size))
        assert explorer.chooser.menu.value == f"{mode}.png"
        assert not explorer.problem
        assert "nan" not in explorer.view.note.split()


def test_an_upload_is_offered_everywhere_but_changes_only_its_own_explorer():
    first, second = explore_cells(), explore_motion("cat")
    before = on_screen(second)
    upload(first, "mine.png", Image.new("RGB", (50, 50), "red"))
    assert panel(first, 1)[300, 300].tolist() == [255, 0, 0]
    assert "mine.png" in second.chooser.menu.options
    assert (second.chooser.menu.value, on_screen(second)) == ("cat", before)
    upload(first, "mine.png", Image.new("RGB", (50, 50), "blue"))
    assert panel(first, 1)[300, 300].tolist() == [0, 0, 255]


def test_a_broken_upload_is_a_sentence_and_its_name_stays_text():
    explorer = explore_cells()
    before = on_screen(explorer)
    upload(explorer, "<b>notes</b>.jpg", b"not a picture")
    assert "Cannot read &lt;b&gt;notes" in explorer._note.value
    assert on_screen(explorer) == before
    upload(explorer, "good.png", Image.new("L", (9, 9)))
    assert not explorer.problem


def test_an_impossible_combination_is_a_sentence_until_it_is_undone():
    explorer = explore_blocks().move(cell_size=64, block_size=5)
    assert "A block of 5×5 cells does not fit" in explorer._note.value
    explorer.move(cell_size=16, block_size=2, progress=100)
    assert "225 × 36 = 8,100 numbers" in explorer._note.value


def test_glyphs_follow_the_edges_and_the_counts_follow_the_sliders():
    upright = np.tile(np.arange(256) % 32 < 16, (256, 1))
    explorer = explore_cells(upright).move(cell_size=64, bins=18)
    assert "4 × 4 cells × 18 bins = 288 numbers" in explorer.view.note
    rows, columns = np.nonzero(panel(explorer, 0)[384:, 384:].min(axis=2) > 200)
    assert np.ptp(rows) > 5 * np.ptp(columns)


def test_the_kernels_arithmetic_is_the_real_one():
    ramp = np.tile(np.arange(256), (256, 1))
    explorer = explore_kernel(ramp).move(x=100)
    assert explorer.view.note == "gx = − 1×99 + 1×101 = 2"
    assert explorer.move(kernel="sobel").view.note.endswith("= 8")
    assert explorer.move(direction="y").view.note.endswith("= 0")


def test_what_the_lessons_say_will_happen_does():
    wall = explore_gradients(np.full((64, 64), 0.8))
    assert np.ptp(panel(wall, 1), axis=(0, 1)).max() == 0
    assert np.ptp(panel(wall.move(border="zeros"), 1), axis=(0, 1)).max() > 100
    assert "unsigned orientation 20°" in explore_edge().move(turn=200, signed=False).view.note
    assert "50% to bin 0 and 50% to bin 8" in explore_votes().move(angle=0).view.note
    assert explore_light().move(shadow=0, contrast=0.1).view.note.endswith(("by 0%.", "by 1%."))
    assert explore_motion().move(shift=0).view.note.endswith("is 1.00.")
    assert explore_colours().move(shuffle=100).view.note.endswith("R 100%, G 100%, B 100%")
