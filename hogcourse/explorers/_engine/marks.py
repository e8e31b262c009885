"""The six things that can be drawn on a panel.

Places are in the panel's own units: pixels on a picture, and the axes' units on a chart. Widths
and sizes are in pixels of the screen. A colour is a name from
:data:`~hogcourse.plots.colours.NAMED`, ``"ink"`` or ``"paper"`` (which follow the theme), or
``"#rrggbb"``. A mark with a `name` is listed in its panel's legend.
"""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

Colours = str | Sequence[str]
"""One colour for all of a mark's items, or one for each."""


@dataclass(frozen=True, eq=False)
class Raster:
    """Pixels, ``(H, W)`` or ``(H, W, 3)``, of ``uint8`` or of floats from 0 to 1."""

    pixels: np.ndarray
    box: ArrayLike | None = None
    """``x0, y0, x1, y1``, with the first row at ``y0``. By default it fills the panel, upright."""
    _: KW_ONLY
    opacity: float = 1
    colour: str | None = None
    """Treat ``(H, W)`` pixels as a stencil: paint this colour where they are bright."""
    smooth: bool | None = None
    """Blend pixels when enlarging. By default, those of small arrays stay square."""

    @property
    def is_smooth(self) -> bool:
        """Whether the pixels are blended."""
        return max(self.pixels.shape[:2]) > 128 if self.smooth is None else self.smooth


@dataclass(frozen=True, eq=False)
class Boxes:
    """Rectangles, ``(N, 4)`` as ``x0, y0, x1, y1``. On a picture they get a dark rim."""

    boxes: ArrayLike
    colour: Colours = "sky"
    _: KW_ONLY
    width: float = 2
    fill: float = 0
    """The opacity of the inside."""
    dashed: bool = False
    labels: Sequence[str] = ()
    """Written outside the boxes, first ones first, and only where they cover no other box."""
    name: str = ""


@dataclass(frozen=True, eq=False)
class Line:
    """A line through points. A NaN breaks it."""

    x: ArrayLike
    y: ArrayLike
    colour: str = "blue"
    _: KW_ONLY
    width: float = 2
    dashed: bool = False
    opacity: float = 1
    fill: float = 0
    """The opacity of the area that the line encloses."""
    name: str = ""


@dataclass(frozen=True, eq=False)
class Arrows:
    """Arrows from ``(N, 2)`` `tails` along ``(N, 2)`` `vectors`, both as x and y."""

    tails: ArrayLike
    vectors: ArrayLike
    colour: str = "yellow"
    _: KW_ONLY
    width: float = 2
    name: str = ""


@dataclass(frozen=True, eq=False)
class Points:
    """Dots, or other small shapes, `size` pixels across."""

    x: ArrayLike
    y: ArrayLike
    colour: Colours = "blue"
    _: KW_ONLY
    shape: Literal["dot", "ring", "square", "triangle", "cross"] = "dot"
    size: float = 8
    opacity: float = 1
    name: str = ""


@dataclass(frozen=True, eq=False)
class Labels:
    """Short pieces of text, each centred vertically on its point."""

    x: ArrayLike
    y: ArrayLike
    texts: Sequence[str]
    colour: Colours = "ink"
    _: KW_ONLY
    size: float = 12
    align: Literal["left", "center", "right"] = "center"
    room: float | None = None
    """The widest that a text may be, in the panel's units. Longer ones are made to fit."""


Mark = Raster | Boxes | Line | Arrows | Points | Labels
