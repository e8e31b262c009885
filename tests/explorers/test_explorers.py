"""The explorers of lessons 00 to 07, moved where nbval never moves them."""

import subprocess
import sys

import numpy as np
import pytest
from explorer_tools import HOG_EXPLORERS, send, work_every_control
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.ndimage import affine_transform
from skimage.feature import hog

from hogcourse.datasets.changes import move
from hogcourse.descriptors.similarity import cosine_similarity
from hogcourse.explorers import Raster
from hogcourse.explorers._engine.photo import photo_cells, prepare_photo
from hogcourse.explorers.lesson01 import explore_gamma
from hogcourse.explorers.lesson02 import explore_gradients, explore_kernel
from hogcourse.explorers.lesson03 import explore_edge
from hogcourse.explorers.lesson04 import VOTES, explore_cells, explore_votes, votes_for
from hogcourse.explorers.lesson05 import explore_blocks, explore_light
from hogcourse.explorers.lesson06 import explore_motion
from hogcourse.explorers.lesson07 import explore_colours

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

NOISE = np.random.default_rng(0).integers(0, 256, (256, 256, 3), dtype=np.uint8)

NUMPY_ALONE = """
import sys
for name in "PIL scipy skimage sklearn matplotlib numba IPython anywidget ipywidgets".split():
    sys.modules[name] = None
import numpy as np
from explorer_tools import HOG_EXPLORERS, send

image = np.random.default_rng(0).integers(0, 256, (300, 600, 3), dtype=np.uint8)
for explore in HOG_EXPLORERS:
    reply = send(explore(image) if explore.__defaults__ else explore())
    assert reply["panels"] and not reply["problem"], reply["problem"]
"""


def panel(explorer, index):
    return explorer.view.panels[index].pixels


@pytest.mark.slow
@pytest.mark.parametrize("explore", HOG_EXPLORERS)
def test_every_control_and_gesture_changes_the_picture(explore):
    work_every_control(explore())


@pytest.mark.parametrize("explore", [each for each in HOG_EXPLORERS if each.__defaults__])
def test_awkward_pictures_are_drawn(explore):
    explorer = explore("cat")
    for shape in [(1, 1), (2, 3000, 4), (3000, 2, 3), (40, 40)]:
        reply = send(explorer.choose(np.zeros(shape, np.uint8)))
        assert not reply["problem"]
        assert "nan" not in reply["note"].split()


@pytest.mark.slow
def test_they_need_numpy_alone(request):
    folder = str(request.path.parents[1])
    code = f"import sys; sys.path.append({folder!r})\n{NUMPY_ALONE}"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_an_impossible_combination_is_a_sentence_until_it_is_undone():
    explorer = explore_blocks("cat").move(cell_size=64, block_size=5)
    assert "A block of 5×5 cells does not fit" in explorer.problem
    explorer.move(cell_size=16, block_size=2).press("slide")
    assert not explorer.problem
    assert "225 × 36 = 8,100 numbers" in explorer.view.note
    assert "Block 224 of" in explorer.key(0, "ArrowLeft").view.panels[0].title
    assert "× 1 cell ×" in explorer.move(block_size=1).view.note


@settings(max_examples=15, deadline=None, derandomize=True)
@given(
    st.integers(4, 64), st.integers(2, 18), st.booleans(), st.sampled_from(list(VOTES)), st.data()
)
def test_the_lit_voters_add_up_to_their_bar(cell_size, bins, signed, votes, data):
    photo, (angle, position) = prepare_photo(NOISE), VOTES[votes]
    sharing = {"interpolate_angle": angle, "interpolate_position": position}
    cells = photo_cells(photo, cell_size, bins, signed, **sharing)
    slot = tuple(data.draw(st.integers(0, length - 1)) for length in cells.shape)
    lit = votes_for(photo, cell_size, bins, signed, slot, angle, position)
    assert lit.sum() == pytest.approx(cells[slot])


def test_the_shadow_step_grows_for_every_gamma_below_1():
    explorer = explore_gamma("cat")
    for gamma in np.arange(0.2, 0.99, 0.05):
        lines = explorer.move(gamma=gamma).view.note.splitlines()
        shadows, highlights = (float(line.split()[-1][:-1]) for line in lines[:2])
        assert shadows > 0.1 > highlights
    assert explorer.move(gamma=1.05).view.panels[0].title == "Gamma 1.05"


def test_the_edge_turns_with_the_hand_wherever_it_is_grabbed():
    explorer = explore_edge()
    assert explorer.click(0, 128, 30).values["turn"] == 30
    assert explorer.drag(0, (128, 30), (230, 128)).values["turn"] == 120
    assert explorer.drag(0, (128, 128), (128, 10)).values["turn"] == 270


def test_hovering_previews_a_pixel_and_a_click_keeps_it():
    explorer = explore_kernel("cat").point(0, "move", 90, 70)
    assert (explorer.values["x"], explorer.values["y"]) == (90, 70)
    assert explorer.point(0, "leave", 0, 0).values["x"] == 36
    explorer.point(0, "move", 50, 60).click(0, 50, 60).point(0, "move", 9, 9)
    assert explorer.point(0, "leave", 0, 0).values["x"] == 50


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.floats(-30, 30), st.floats(-30, 30), st.floats(0, 360), st.floats(0.5, 2))
def test_a_picture_moves_as_scipy_moves_it(shift, down, degrees, scale):
    grey = NOISE[:20, :31, 0] / 255
    cos, sin = np.cos(np.radians(degrees)) / scale, np.sin(np.radians(degrees)) / scale
    back, centre = np.array([[cos, -sin], [sin, cos]]), np.array([9.5, 15])
    offset = centre - back @ (centre + np.array([down, shift]))
    expected = affine_transform(grey, back, offset, order=1, mode="reflect")
    np.testing.assert_allclose(move(grey, shift, degrees, scale, down=down), expected, atol=1e-9)


def test_the_similarity_is_that_of_the_whole_descriptors():
    grey = prepare_photo(NOISE).grey
    before, after = (hog(each, 9, (16, 16), (2, 2)) for each in (grey, move(grey, 11, 20)))
    explorer = explore_motion(NOISE).drag(0, (100, 100), (108, 100)).move(turn=20)
    assert explorer.view.note.endswith(f"is {cosine_similarity(before, after):.2f}.")


def test_glyphs_follow_the_edges_and_the_counts_follow_the_sliders():
    upright = np.tile(np.arange(256) % 32 < 16, (256, 1))
    explorer = explore_cells(upright).move(cell_size=64, bins=18)
    assert "4 × 4 cells × 18 bins = 288 numbers" in explorer.view.note
    behind, glyphs = (mark for mark in explorer.view.panels[1].layers if isinstance(mark, Raster))
    assert not behind.pixels.any(), "the glyphs must stand alone"
    side = len(glyphs.pixels) // 4
    rows, columns = np.nonzero(glyphs.pixels[-side:, -side:] > 200)
    assert np.ptp(rows) > 5 * np.ptp(columns)


def test_the_kernels_arithmetic_is_the_real_one():
    ramp = np.tile(np.arange(256), (256, 1))
    explorer = explore_kernel(ramp).move(x=100)
    assert explorer.view.note.endswith("\ngx = − 1×99 + 1×101 = 2")
    assert explorer.view.panels[3].title == "Their sum: 2"
    red, _, blue = panel(explorer, 3)[128, 100]
    assert red > blue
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
