"""What an explorer shows, as plain data. The browser and the still both draw from this."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np

from .gestures import Gesture
from .marks import Mark, Raster


@dataclass(frozen=True, eq=False)
class Picture:
    """A panel whose units are pixels, with y running downwards."""

    title: str
    pixels: np.ndarray | None
    """As for a :class:`Raster`. With ``None``, the marks lie on the page; give a `size` then."""
    marks: Sequence[Mark] = ()
    _: KW_ONLY
    size: tuple[float, float] | None = None
    """The width and height in the marks' units, if these are not the pixels' own."""
    gesture: Gesture | None = None
    alt: str = ""
    """What a screen reader says after the title."""

    @property
    def extent(self) -> tuple[float, float, float, float]:
        """The places of the left, top, right and bottom edges."""
        if self.size:
            return 0, 0, *self.size
        if self.pixels is None:
            raise ValueError(f"The picture {self.title!r} has no pixels; give it a size.")
        return 0, 0, self.pixels.shape[1], self.pixels.shape[0]

    @property
    def aspect(self) -> float:
        """The width divided by the height."""
        return self.extent[2] / self.extent[3]

    @property
    def layers(self) -> list[Mark]:
        """Everything to draw, from the back to the front."""
        return [*([] if self.pixels is None else [Raster(self.pixels)]), *self.marks]


@dataclass(frozen=True, eq=False)
class Axis:
    """One axis of a chart. It runs backwards if `low` is the larger."""

    label: str
    low: float
    high: float
    ticks: Sequence[float] | np.ndarray | None = None
    names: Sequence[str] | None = None
    """What to write at the ticks, in place of their numbers."""
    _: KW_ONLY
    log: bool = False

    def marked(self) -> tuple[list[float], list[str]]:
        """The ticks and their texts. By default, the ticks are a few round numbers.

        Examples
        --------
        >>> Axis("x", -0.1, 1.05).marked()[1]
        ['0', '0.25', '0.5', '0.75', '1']
        """
        low, high = sorted((self.low, self.high))
        if self.ticks is not None:
            ticks = np.asarray(self.ticks, dtype=float)
        elif self.log:
            ticks = 10 ** np.arange(np.ceil(np.log10(low)), np.floor(np.log10(high)) + 1)
        else:
            least = (high - low) / 5.5 or 1
            steps = 10 ** np.floor(np.log10(least)) * np.array([1, 2, 2.5, 5, 10])
            step = steps[steps >= least][0]
            ticks = step * np.arange(np.ceil(low / step - 1e-9), high / step + 1e-9) + 0
        names = [f"{tick:,g}".replace("-", "−") for tick in ticks]
        return ticks.tolist(), names if self.names is None else list(map(str, self.names))


@dataclass(frozen=True, eq=False)
class Chart:
    """A panel with two labelled axes."""

    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark] = ()
    _: KW_ONLY
    aspect: float = 1
    """The width divided by the height. A chart grows wider than this if there is room."""
    equal: bool = False
    """Make a unit as long on one axis as on the other, so that right angles look right."""
    gesture: Gesture | None = None
    alt: str = ""

    @property
    def extent(self) -> tuple[float, float, float, float]:
        """The places of the left, top, right and bottom edges."""
        return self.x.low, self.y.high, self.x.high, self.y.low

    @property
    def layers(self) -> list[Mark]:
        """Everything to draw, from the back to the front."""
        return list(self.marks)


Panel = Picture | Chart


@dataclass(frozen=True, eq=False)
class View:
    """What an explorer shows for one setting of its controls."""

    panels: Sequence[Panel]
    note: str = ""
    """Plain text under the panels: up to three lines of about 110 letters."""

    @property
    def alt(self) -> str:
        """The whole view in words."""
        panels = (": ".join(filter(None, (panel.title, panel.alt))) for panel in self.panels)
        return " ".join([*(text.rstrip(".") + "." for text in panels), *self.note.split()])
