"""The square of points that the learner drags, which the toy explorers share."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Final

import numpy as np

from .gestures import Drag
from .inputs import Control, button, state
from .marks import Line, Mark, Points, Raster
from .parts import segments
from .view import Axis, Chart

CREDIT = "Made-up points"
COLOURS = ("blue", "orange", "green")
_SHAPES: Final = ("dot", "square")
_FINENESS = 64


@dataclass(frozen=True)
class Plane:
    """Two named features, which both run from `low` to `high`."""

    features: tuple[str, str] = ("first number", "second number")
    low: float = 0
    high: float = 10

    @cached_property
    def grid(self) -> np.ndarray:
        """The ``(N, 2)`` x and y of places all over the square, row by row."""
        ticks = self.low + (np.arange(_FINENESS) + 0.5) * (self.high - self.low) / _FINENESS
        return np.stack(np.meshgrid(ticks, ticks), axis=-1).reshape(-1, 2)

    def chart(self, title: str, marks: Sequence[Mark]) -> Chart:
        """The square as a chart, on which the value ``points`` can be dragged."""
        x, y = (Axis(name, self.low, self.high) for name in self.features)
        drag = Drag("points", (self.high - self.low) / 50, hint="Drag a point")
        return Chart(title, x, y, marks, equal=True, gesture=drag)

    def shading(self, leaning: np.ndarray) -> list[Mark]:
        """Tint each place of the `grid`, from −1 for class 0's colour to 1 for class 1's."""
        rows, square = leaning.reshape(_FINENESS, -1), (self.low, self.low, self.high, self.high)
        return [
            Raster(np.clip(sign * rows, 0, 1), square, colour=colour, opacity=0.3, smooth=True)
            for sign, colour in zip((-1, 1), COLOURS, strict=False)
        ]

    def contour(self, values: np.ndarray, level: float, *, faint: bool = False) -> Line:
        """The line on which values at the places of the `grid` cross a level (marching squares)."""
        mesh = np.column_stack([self.grid, values - level]).reshape(_FINENESS, _FINENESS, 3)
        corners = np.stack([mesh[:-1, :-1], mesh[:-1, 1:], mesh[1:, 1:], mesh[1:, :-1]], axis=2)
        following = np.roll(corners, 1, axis=2)
        # Each small square has an even number of crossed sides, so the crossings pair up.
        crossed = (corners[..., 2] > 0) != (following[..., 2] > 0)
        start, end = corners[crossed], following[crossed]
        crossings = start + (end - start) * start[:, 2:] / (start - end)[:, 2:]
        x0, y0, x1, y1 = crossings[:, :2].reshape(-1, 4).T
        return segments(x0, y0, x1, y1, "grey" if faint else "ink", width=1 if faint else 2)


def xy(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The x and the y of ``(..., 2)`` points."""
    return points[..., 0], points[..., 1]


def draggable(points: np.ndarray) -> dict[str, Control]:
    """The value ``points``, and a button that puts them back."""
    return {"points": state(points), "reset": button("Reset", lambda _: {"points": points})}


def two_classes(
    points: np.ndarray, labels: np.ndarray, names: Sequence[str] = ("", "")
) -> list[Mark]:
    """The points of classes 0 and 1, which differ in shape as well as in colour."""
    return [
        Points(*xy(points[labels == k]), COLOURS[k], shape=_SHAPES[k], size=10, name=names[k])
        for k in range(2)
    ]
