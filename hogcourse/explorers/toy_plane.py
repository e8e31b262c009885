"""The square of points that the learner drags, which the toy explorers share."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from . import Axis, Chart, Control, Drag, Line, Mark, Points, Raster, button, segments, state

SIDE = 10
CREDIT = "Made-up points"
COLOURS = ("blue", "orange", "green")
SHAPES: Final = ("dot", "square")

_TICKS = (np.arange(64) + 0.5) * SIDE / 64
GRID = np.stack(np.meshgrid(_TICKS, _TICKS), axis=-1)
"""The x and y of places all over the square, as ``(rows, columns, 2)``."""


def xy(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The x and the y of ``(..., 2)`` points."""
    return points[..., 0], points[..., 1]


def plane(
    title: str, marks: Sequence[Mark], axes: tuple[str, str] = ("first number", "second number")
) -> Chart:
    """A square chart, on which the value ``points`` can be dragged."""
    x, y = (Axis(label, 0, SIDE) for label in axes)
    return Chart(title, x, y, marks, equal=True, gesture=Drag("points", 0.2, hint="Drag a point"))


def draggable(points: np.ndarray) -> dict[str, Control]:
    """The value ``points``, and a button that puts them back."""
    return {"points": state(points), "reset": button("Reset", lambda _: {"points": points})}


def two_classes(points: np.ndarray, labels: np.ndarray, names: Sequence[str]) -> list[Mark]:
    """The points of classes 0 and 1, which differ in shape as well as in colour."""
    return [
        Points(*xy(points[labels == k]), COLOURS[k], shape=SHAPES[k], size=10, name=names[k])
        for k in range(2)
    ]


def shading(leaning: np.ndarray) -> list[Mark]:
    """Tint each place of the `GRID`, from −1 for class 0's colour to 1 for class 1's."""
    rows, square = leaning.reshape(GRID.shape[:2]), (0, 0, SIDE, SIDE)
    return [
        Raster(np.clip(sign * rows, 0, 1), square, colour=colour, opacity=0.3, smooth=True)
        for sign, colour in zip((-1, 1), COLOURS, strict=False)
    ]


def contour(values: np.ndarray, level: float, *, faint: bool = False) -> Line:
    """The line on which values at the places of the `GRID` cross a level (marching squares)."""
    heights = np.dstack([GRID, values.reshape(GRID.shape[:2]) - level])
    corners = np.stack([heights[:-1, :-1], heights[:-1, 1:], heights[1:, 1:], heights[1:, :-1]], 2)
    following = np.roll(corners, 1, axis=2)
    # Each small square has an even number of crossed sides, so the crossings pair up.
    crossed = (corners[..., 2] > 0) != (following[..., 2] > 0)
    start, end = corners[crossed], following[crossed]
    crossings = start + (end - start) * start[:, 2:] / (start - end)[:, 2:]
    x0, y0, x1, y1 = crossings[:, :2].reshape(-1, 4).T
    return segments(x0, y0, x1, y1, "grey" if faint else "ink", width=1 if faint else 2)
