"""Explorers: controls, and a function that turns their values into pictures and charts.

There is one module for each lesson; ``lesson00`` is the shortest to read first. The ``toy_``
modules explore machine learning on points that you drag, and ``projects`` runs your own code.
The names below come from ``_engine``, and ``docs/explorers.md`` shows how to use them.
"""

from .._support.wording import counted
from ._engine.explorer import Explorer
from ._engine.gestures import Choose, Drag, EditBoxes, Gesture, Pick
from ._engine.inputs import Control, Values, button, choice, slider, state, stops, switch
from ._engine.marks import Arrows, Boxes, Labels, Line, Mark, Points, Raster
from ._engine.parts import band, bars, gallery, grid, matrix, numbers, segments
from ._engine.view import Axis, Chart, Panel, Picture, View
