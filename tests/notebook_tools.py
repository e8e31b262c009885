"""Reading the lessons, and working their explorers, from tests."""

import explorer_tools
import ipywidgets as widgets
import nbformat
import numpy as np

from hogcourse._support.storage import notebooks_folder
from hogcourse.explorers import Explorer

LESSONS = sorted(notebooks_folder().glob("[0-9][0-9]_*.ipynb"))


def read_lesson(number):
    (path,) = notebooks_folder().glob(f"{number:02}_*.ipynb")
    return nbformat.read(path, as_version=4)


def extreme_values(control):
    """Both ends of a slider, and every option of a menu or a tick box."""
    if isinstance(control, widgets.Checkbox):
        return [False, True]
    if hasattr(control, "min"):
        return [control.min, control.max]
    values = list(control._options_values)
    return values if isinstance(control, widgets.Dropdown) else [values[0], values[-1]]


def on_screen(explorer):
    """The bytes of each picture that the browser was sent."""
    return tuple(bytes(image.value) for image in explorer._images)


def work_every_control(explorer):
    """Move each control to its ends: it must change a picture, and never raise or go blank."""
    if isinstance(explorer, Explorer):
        return explorer_tools.work_every_control(explorer)
    children = explorer.children
    controls = dict(explorer.controls)
    if explorer.chooser:
        controls["picture"] = explorer.chooser.menu
    for name, control in controls.items():
        start = control.value
        seen = {on_screen(explorer)}
        for value in extreme_values(control):
            control.value = value
            seen.add(on_screen(explorer))
            panels = explorer.view.panels.values()
            assert all(np.isfinite(panel).all() for panel in panels), (name, value)
            assert any(np.ptp(panel) > 0 for panel in panels), (name, value)
            assert explorer.problem or explorer.view.note, (name, value)
        assert len(seen) > 1, f"{name} changes no picture in {explorer.title}"
        control.value = start
    for end in (0, -1):
        for control in explorer.controls.values():
            control.value = extreme_values(control)[end]
    assert explorer.children == children
