"""What all explorers share: controls, gestures, sources, messages and stills."""

import io
import re
from pathlib import Path

import numpy as np
import pytest
from explorer_tools import send, work_every_control
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from hogcourse.explorers import (
    Axis,
    Boxes,
    Chart,
    Drag,
    EditBoxes,
    Explorer,
    Line,
    Picture,
    Points,
    View,
    button,
    choice,
    gallery,
    matrix,
    slider,
    state,
    stops,
)
from hogcourse.explorers._engine import notebook
from hogcourse.explorers._engine.protocol import respond

PAPER = np.full((300, 300), 0.5)


def on_paper(gesture, start, **options):
    def draw(things):
        return View([Picture("Paper", PAPER, [Boxes(things)], gesture=gesture)], "A note.")

    return Explorer("Boxes", draw, {"things": state(start)}, **options)


def mirror(picture="cat", **options):
    def draw(picture, level):
        return View([Picture("Mirror", picture, [Line([0, 1], [level, np.nan])])], "A note.")

    return Explorer("Mirror", draw, {"level": slider("Level", 0, 9, 0)}, picture=picture, **options)


def upload(explorer, name, content):
    if isinstance(content, Image.Image):
        buffer = io.BytesIO()
        content.save(buffer, "png")
        content = buffer.getvalue()
    for offset, part in ((0, content[:9]), (9, content[9:])):
        event = {"type": "file", "name": name, "offset": offset, "last": offset > 0, "buffer": 0}
        reply = send(explorer, event, buffers=[memoryview(part)])
    return reply


def test_the_manuals_example_works():
    page = (Path(__file__).parents[2] / "docs/explorers.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    work_every_control(names["explorer"])


def test_the_helper_notices_a_dead_control():
    explorer = Explorer("Dead", lambda a: on_paper(None, []).view, {"a": slider("A", 0, 1, 0)})
    with pytest.raises(AssertionError, match="a changes nothing"):
        work_every_control(explorer)


@pytest.mark.parametrize(
    ("control", "text", "value"),
    [
        (stops("Bins", [2, 4, 8, 16, 32, 64, 128], 32), "4", 4),
        (stops("Pictures", {"20": 20, "1,000": 1000}, 20), "900", 1000),
        (stops("Scene", {"a": 0, "b": 1}, 0), " b ", 1),
        (slider("Gamma", 0.2, 3, 1, 0.05), "1,05", 1.05),
        (slider("Noise", 0, 1, 0, 0.005), "0,125", 0.125),
        (slider("Count", 0, 5000, 0), "1,200", 1200),
        (slider("Shift", -9, 9, 0), "−3.2", -3),
        (slider("Shift", -9, 9, 0), "inf", 9),
    ],
)
def test_typed_numbers(control, text, value):
    assert control.read(text) == value
    assert type(control.read(text)) is type(value)


@pytest.mark.parametrize("text", ["", "nan", "four"])
def test_other_typing_is_refused_and_changes_nothing(text):
    explorer = mirror().move(level=3)
    assert (
        "Level cannot be"
        in send(explorer, {"type": "typed", "name": "level", "text": text})["refusal"]
    )
    assert explorer.values["level"] == 3


def test_one_control_can_limit_another():
    controls = {
        "size": choice("Size", [64, 4]),
        "word": lambda values: slider("Word", 1, values["size"], 40),
    }
    explorer = Explorer("Words", lambda size, word: View([], f"{word}"), controls)
    reply = send(explorer, {"type": "set", "name": "size", "value": 1})
    assert (reply["note"], reply["controls"][1]["high"]) == ("4", 4)
    with pytest.raises(ValueError, match="no control 'wrod'"):
        explorer.move(wrod=1)


def test_a_button_plays_until_it_ends_or_is_pressed_again():
    def count(values):
        return ({"n": values["n"] + step} for step in (1, 2, 3))

    controls = {"n": state(0), "go": button("Go", count)}
    explorer = Explorer("Count", lambda n: View([], f"{n}"), controls)
    press, advance = {"type": "press", "name": "go"}, {"type": "advance"}
    replies = [send(explorer, event) for event in (press, advance, press, advance)]
    assert [reply["note"] for reply in replies] == ["1", "2", "2", "2"]
    assert [bool(reply["playing"]) for reply in replies] == [True, True, False, False]
    assert explorer.press("go").view.note == "5"


def test_any_error_in_draw_is_a_sentence_and_the_explorer_recovers():
    explorer = Explorer("Share", lambda n: View([], f"{6 // n}"), {"n": slider("N", 0, 3, 1)})
    set_n = {"type": "set", "name": "n"}
    assert send(explorer, set_n | {"value": 0})["problem"].startswith("ZeroDivisionError")
    assert send(explorer, set_n | {"value": 2})["note"] == "3"


def test_an_interrupted_explorer_still_replies():
    def draw(n):
        if n:
            raise KeyboardInterrupt
        return View([])

    explorer = Explorer("Slow", draw, {"n": slider("N", 0, 1, 0)})
    assert "interrupted" in send(explorer.move(n=1))["problem"]


def test_pixels_are_sent_only_when_the_browser_lacks_them():
    explorer = mirror()
    first, (pixels,) = respond(explorer, {})
    assert pixels == explorer.view.panels[0].pixels.tobytes()
    assert respond(explorer.move(level=2), {"have": first["keys"]})[1] == []
    assert len(respond(explorer.choose("coffee"), {"have": first["keys"]})[1]) == 1
    assert send(explorer)["panels"][0]["marks"][1]["y"] == [2, None]


def test_an_upload_is_offered_everywhere_but_changes_only_its_own_explorer():
    first, second = mirror(), mirror()
    upload(first, "mine.png", Image.new("RGB", (5, 5), "red"))
    assert first.view.panels[0].pixels[2, 2].tolist() == [255, 0, 0]
    assert (second.source, send(second)["sources"][-1]) == ("cat", "mine.png")
    for name in ("mine.png", "cat", "camera"):
        assert upload(first, name, Image.new("L", (5, 5)))["source"] == f"{name} (2)"


def test_a_broken_upload_is_a_sentence_and_loses_nothing():
    explorer = mirror()
    reply = upload(explorer, "notes.jpg", b"this is not a picture")
    assert reply["refusal"].startswith("Cannot read notes.jpg")
    assert reply["source"] == "cat"
    assert not upload(explorer, "good.png", Image.new("L", (9, 9)))["refusal"]


def test_a_large_photo_is_shrunk_only_if_the_explorer_wants_that():
    photo = np.zeros((30, 4000, 3), np.uint8)
    assert mirror(photo).view.panels[0].pixels.shape == (8, 1024, 3)
    assert mirror(photo, longest_side=None).view.panels[0].pixels.shape == photo.shape


def test_a_photo_that_the_browser_shrank_says_so():
    event = {"type": "pixels", "name": "mine.jpg", "width": 3, "buffer": 0, "shrunk": True}
    assert "shrunk to 3 × 2 pixels" in send(mirror(), event, buffers=[bytes(24)])["credit"]


def test_camera_frames_are_drawn_and_not_kept():
    explorer, frame = mirror(), np.random.default_rng(0).integers(0, 256, (4, 6, 4), np.uint8)
    event = {"type": "frame", "name": "camera", "width": 6, "buffer": 0}
    reply = send(explorer, event, buffers=[frame.tobytes()])
    assert np.array_equal(explorer.view.panels[0].pixels, frame[..., :3])
    assert reply["source"] == "camera"
    assert (reply["keys"], reply["echoes"]) == ([], {reply["panels"][0]["marks"][0]["key"]: 0})
    assert "camera" not in reply["sources"]


def test_the_nearest_point_is_dragged_and_up_is_up_on_a_chart():
    def draw(points):
        axis = Axis("", -1, 1)
        return View([Chart("", axis, axis, [Points(*points.T)], gesture=Drag("points", 0.1))])

    start = np.array([[-0.5, 0], [0.5, 0]])
    explorer = Explorer("Points", draw, {"points": state(start)})
    explorer.drag(0, (0.4, 0.1), (9, 0.3)).key(0, "ArrowUp").key(0, "Space").key(0, "ArrowLeft")
    np.testing.assert_allclose(explorer.values["points"], [[-0.6, 0], [1, 0.3]])
    assert start[1, 0] == 0.5


def test_boxes_are_drawn_moved_resized_and_deleted_and_saved_once_each():
    saved = []
    explorer = on_paper(
        EditBoxes("things"), [], on_change=lambda now, _: saved.append(now["things"].tolist())
    )
    explorer.drag(0, (150, 150), (50, 100))
    explorer.drag(0, (100, 120), (110, 140))
    explorer.drag(0, (158, 171), (400, 200))
    explorer.drag(0, (10, 10), (11, 60))
    explorer.click(0, 100, 150).click(0, 180, 108)
    drawn, moved, resized = [[50, 100, 150, 150]], [[60, 120, 160, 170]], [[60, 120, 300, 200]]
    assert saved == [drawn, moved, resized, resized, resized, []]


PLACES = st.tuples(st.floats(-50, 350), st.floats(-50, 350))
KEYS = st.sampled_from(["ArrowLeft", "ArrowDown", "ArrowUp", "Enter", "Space", "Delete"])


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.booleans(), st.lists(st.tuples(PLACES, PLACES) | st.tuples(KEYS, st.booleans())))
def test_edited_boxes_are_always_sound(fixed, steps):
    explorer = on_paper(EditBoxes("things", fixed=fixed), np.array([[20, 20, 200, 298.0]]))
    for step in steps:
        (explorer.key if isinstance(step[0], str) else explorer.drag)(0, *step)
        boxes = explorer.values["things"]
        assert (boxes[:, :2] < boxes[:, 2:]).all()
        assert ((boxes > -1e-9) & (boxes < 300 + 1e-9)).all()
        assert len(boxes) == 1 or not fixed


def test_a_cell_and_a_tile_are_chosen_by_pointer_and_keys():
    def draw(cell, tile):
        table = matrix("Table", np.eye(3), "abc", choose="cell", chosen=cell)
        return View([table, gallery("Tiles", [PAPER] * 5, columns=3, choose="tile")])

    explorer = Explorer("Choose", draw, {"cell": state(None), "tile": state(0)})
    assert explorer.click(0, 2.5, 0.5).values["cell"] == (0, 2)
    assert explorer.key(0, "ArrowDown").key(0, "ArrowRight").values["cell"] == (1, 2)
    assert explorer.click(1, 1.5, 1.5).values["tile"] == 4
    assert explorer.key(1, "ArrowUp").values["tile"] == 1


@pytest.mark.slow
def test_the_still_shows_the_same_view_and_its_text_stays_text(monkeypatch):
    def draw():
        red = np.tile(np.uint8([255, 0, 0]), (9, 9, 1))
        upper_left = Boxes([0, 0, 3, 3], "#00ff00", width=0, fill=1)
        return View([Picture('"><b>$x^$', red, [upper_left])], "It costs $2 or $_.")

    explorer, outputs = Explorer("Still", draw, {}), []
    png, _ = explorer.still()._repr_png_()
    pixels = np.array(Image.open(io.BytesIO(png)).convert("RGB"))
    red, green = (np.argwhere((pixels == c).all(axis=2)) for c in [(255, 0, 0), (0, 255, 0)])
    assert len(red) / len(green) == pytest.approx(8, rel=0.05)
    assert (green.mean(axis=0) < red.mean(axis=0)).all()
    monkeypatch.setattr(notebook, "display", lambda formats, **_: outputs.append(formats))
    explorer._ipython_display_()
    assert "application/vnd.jupyter.widget-view+json" in outputs[0]
    assert outputs[1]["image/png"]
    assert 'alt="Still. &quot;&gt;&lt;b&gt;$x^$. It costs' in outputs[1]["text/html"]
