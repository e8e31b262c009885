"""Explorers: controls, and a function that turns their values into pictures and charts.

There is one module for each lesson. ``docs/explorers.md`` shows how to write an explorer.
"""

from .description import Explorer
from .gestures import Choose, Drag, EditBoxes, Gesture, Pick
from .inputs import Control, Values, button, choice, slider, state, stops, switch
from .marks import Arrows, Boxes, Labels, Line, Mark, Points, Raster
from .parts import band, bars, gallery, grid, matrix, numbers, segments
from .view import Axis, Chart, Panel, Picture, View, counted

__all__ = [
    "Arrows",
    "Axis",
    "Boxes",
    "Chart",
    "Choose",
    "Control",
    "Drag",
    "EditBoxes",
    "Explorer",
    "Gesture",
    "Labels",
    "Line",
    "Mark",
    "Panel",
    "Pick",
    "Picture",
    "Points",
    "Raster",
    "Values",
    "View",
    "band",
    "bars",
    "button",
    "choice",
    "counted",
    "gallery",
    "grid",
    "matrix",
    "numbers",
    "segments",
    "slider",
    "state",
    "stops",
    "switch",
]
