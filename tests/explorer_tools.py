"""Working an explorer from a test, through the messages that a browser would send."""

import json
import re
from importlib import import_module

import numpy as np

from hogcourse.explorers import Raster
from hogcourse.explorers._engine.protocol import respond
from hogcourse.explorers._engine.sources import library

HOG_EXPLORERS = [
    function
    for number in range(8)
    for name, function in vars(import_module(f"hogcourse.explorers.lesson{number:02}")).items()
    if name.startswith("explore_")
]
"""The explorers of lessons 00 to 07, none of which needs an argument."""

_WRONG_PLURAL = re.compile(
    r"(?<![\d.,])1 (bin|block|boxe|cell|example|face|number|photo|picture|point|tree|window|word)s"
)


def send(explorer, *events, buffers=()):
    """The reply to some events, as the browser would read it."""
    reply, _ = respond(explorer, {"events": events}, buffers)
    return json.loads(json.dumps(reply, allow_nan=False))


def on_screen(explorer):
    """Every mark that the browser would draw, as text that can be compared."""
    reply = send(explorer)
    assert "panels" in reply, reply["problem"]
    return json.dumps([panel["marks"] for panel in reply["panels"]])


def extreme_values(control):
    """Both ends of a slider, and every option of a menu or a tick box."""
    values = list(control.options.values())
    return {
        "switch": [False, True],
        "slider": [control.low, control.high],
        "stops": values[:1] + values[-1:],
        "choice": values,
    }.get(control.kind, [])


def work_every_control(explorer):
    """Work each control, gesture and source. Each must change the drawing, and none may raise."""
    start, source = explorer.values, explorer.source
    for name, control in list(explorer.controls.items()):
        if values := extreme_values(control):
            seen = {_checked(explorer)} | {_checked(explorer.move(**{name: v})) for v in values}
            assert len(seen) > 1, f"{name} changes nothing in {explorer.title}"
            explorer.move(**start)
    for index, panel in enumerate(explorer.view.panels):
        if panel.gesture:
            _work_gesture(explorer, index)
            explorer.move(**start)
    if source:
        seen = {_checked(explorer.choose(name)) for name in library.names()[:3]}
        assert len(seen) > 1, f"the picture changes nothing in {explorer.title}"
        explorer.choose(source)
    for name, control in list(explorer.controls.items()):
        if control.kind == "button":
            _checked(explorer.press(name))
    for end in (0, -1):
        for name in explorer.controls:
            if values := extreme_values(explorer.controls[name]):
                explorer.move(**{name: values[end]})
        _checked(explorer)
    explorer.move(**start)


def _work_gesture(explorer, index):
    panel = explorer.view.panels[index]
    assert panel.gesture.hint, f"nothing invites the gesture on {panel.title}"
    corner, far = np.reshape(panel.extent, (2, 2)).astype(float)
    seen = {_checked(explorer)}
    # The last two drags run off the panel.
    for shares in [(0.1, 0.1, 0.6, 0.1), (0.5, 0.5, 0.7, 0.6), (0.4, 0.4, -1, -1), (0, 0, 2, 2)]:
        ends = corner + np.reshape(shares, (2, 2)) * (far - corner)
        seen.add(_checked(explorer.drag(index, *ends)))
    assert len(seen) > 1, f"the pointer changes nothing on {panel.title}"
    seen = {_checked(explorer)}
    for key in ["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown", "Enter", "Space", "Delete"]:
        seen.add(_checked(explorer.key(index, key)))
    assert len(seen) > 1, f"the keys change nothing on {panel.title}"


def _checked(explorer):
    view = explorer.view
    assert explorer.problem or view.note, explorer.values
    assert "nan" not in view.note.replace("%", " ").replace(".", " ").split(), view.note
    assert not _WRONG_PLURAL.search(view.alt), view.alt
    for panel in view.panels:
        rasters = [mark.pixels for mark in panel.layers if isinstance(mark, Raster)]
        assert all(np.isfinite(pixels).all() for pixels in rasters), panel.title
    drawn = [mark for panel in view.panels for mark in panel.layers]
    assert any(not isinstance(m, Raster) or np.ptp(m.pixels.astype(float)) for m in drawn), "blank"
    return on_screen(explorer)
