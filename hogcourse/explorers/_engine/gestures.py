"""What pointing at a panel does. Each gesture has a keyboard equal.

The browser only reports where the pointer is and which key was pressed. A gesture turns that
into changes to the explorer's values.
"""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Values
from .marks import Boxes, Mark, Points

Target = str | tuple[str, str]
"""The name of one value, or the names of two sliders that hold x and y."""

_GRIP = 12
"""How near a corner must be to be grabbed, in pixels of the screen."""


@dataclass
class Hand:
    """The pointer on one panel. Places are arrays of x and y, in the panel's units."""

    low: np.ndarray
    high: np.ndarray
    """The panel's limits."""
    unit: np.ndarray
    """The size of one pixel of the screen."""
    at: np.ndarray = field(default_factory=lambda: np.zeros(2))
    start: np.ndarray = field(default_factory=lambda: np.zeros(2))
    before: Values = field(default_factory=dict)
    """The values at the moment of the press."""
    chosen: int = 0
    """Which of several things was touched last. The keys act on that one."""
    pinned: Values = field(default_factory=dict)
    """The values to go back to when a hovering mouse leaves."""

    def inside(self, place: np.ndarray) -> np.ndarray:
        """The nearest place on the panel. Rounded down, it is always a valid pixel."""
        return np.clip(place, self.low, self.high - 1e-9 * (self.high - self.low))


@dataclass(frozen=True, eq=False)
class Gesture:
    """The base of all gestures. Each method returns the values to change."""

    _: KW_ONLY
    hint: str = ""
    """A few words that invite the gesture, such as "Click a cell"."""
    hover: bool = False
    """Follow a mouse even when no button is down."""

    keys = "arrow keys"
    cursor = "crosshair"

    def point(self, hand: Hand, phase: str, values: Values) -> Values:
        """The pointer went ``"down"``, did a ``"move"``, came ``"up"``, or did ``"leave"``."""
        return {}

    def nudge(self, hand: Hand, way: np.ndarray, shift: bool, values: Values) -> Values:
        """An arrow key was pressed; `way` is its direction in the panel's units, as ±1 and 0."""
        return {}

    def command(self, hand: Hand, key: str, values: Values) -> Values:
        """``"Enter"``, ``"Space"`` or ``"Delete"`` was pressed."""
        return {}

    def handles(self, hand: Hand, values: Values) -> list[Mark]:
        """Marks to show only while the panel has the keyboard."""
        return []


@dataclass(frozen=True, eq=False)
class Pick(Gesture):
    """Set a value to the place ``(x, y)`` under the pointer. An arrow key moves it by `step`."""

    name: Target
    step: float = 1
    _: KW_ONLY
    snapped: tuple[float, float] | None = None
    """Where the picked thing is drawn, if it snaps to a grid. The keys step on from there."""

    def point(self, hand: Hand, phase: str, values: Values) -> Values:
        """Follow the pointer. After hovering, go back to where the last click was."""
        if phase == "leave":
            pinned, hand.pinned = hand.pinned, {}
            return pinned
        if phase != "move":
            hand.pinned = {}
        elif self.hover and not hand.pinned:
            hand.pinned = _put(self.name, _get(self.name, values))
        return _put(self.name, hand.inside(hand.at))

    def nudge(self, hand: Hand, way: np.ndarray, shift: bool, values: Values) -> Values:
        """Take one step, or five with Shift."""
        place = _get(self.name, values) if self.snapped is None else np.array(self.snapped)
        hand.pinned = {}
        return _put(self.name, hand.inside(place + way * self.step * (5 if shift else 1)))


@dataclass(frozen=True, eq=False)
class Choose(Gesture):
    """Set a value to the option whose box is under the pointer: a bar, a tile or a cell."""

    name: str
    boxes: ArrayLike
    """``(N, 4)``, as ``x0, y0, x1, y1``."""
    options: Sequence[Any] | None = None
    """What each box stands for; by default, its index."""
    _: KW_ONLY
    forget: bool = False
    """Set the value to ``None`` when the mouse leaves."""

    cursor = "pointer"

    def point(self, hand: Hand, phase: str, values: Values) -> Values:
        """Choose the box under the pointer."""
        if phase == "leave":
            return {self.name: None} if self.forget else {}
        under = np.flatnonzero(_holds(_rows(self.boxes, 4), hand.at))
        return {self.name: self._options()[under[0]]} if len(under) else {}

    def nudge(self, hand: Hand, way: np.ndarray, shift: bool, values: Values) -> Values:
        """Go to the nearest box in that direction."""
        options, centres = self._options(), _centres(_rows(self.boxes, 4))
        if values[self.name] not in options:
            return {self.name: options[0]} if options else {}
        offsets = (centres - centres[options.index(values[self.name])]) / hand.unit
        ahead, aside = offsets @ way, np.abs(offsets @ way[::-1])
        distance = np.where(ahead > 1e-6, ahead + 3 * aside, np.inf)
        return {self.name: options[distance.argmin()]} if np.isfinite(distance).any() else {}

    def _options(self) -> list[Any]:
        return list(range(len(_rows(self.boxes, 4))) if self.options is None else self.options)


@dataclass(frozen=True, eq=False)
class Drag(Gesture):
    """Move a thing as far as the pointer moves. An arrow key moves it by `step`.

    The value is a point ``(x, y)``, a box ``(x0, y0, x1, y1)``, or an array with one of these in
    each row. Of several, the nearest moves, and Space goes on to the next.
    """

    name: Target
    step: float = 1

    keys = "arrow keys; Space for the next one"
    cursor = "grab"

    def point(self, hand: Hand, phase: str, values: Values) -> Values:
        """Grab the nearest thing, and carry it."""
        if phase == "leave":
            return {}
        things = _get(self.name, hand.before)
        if phase == "down" and things.size:
            offsets = (_centres(np.atleast_2d(things)) - hand.at) / hand.unit
            hand.chosen = int(np.hypot(*offsets.T).argmin())
        return self._moved(hand, things, hand.at - hand.start)

    def nudge(self, hand: Hand, way: np.ndarray, shift: bool, values: Values) -> Values:
        """Take one step, or five with Shift."""
        return self._moved(hand, _get(self.name, values), way * self.step * (5 if shift else 1))

    def command(self, hand: Hand, key: str, values: Values) -> Values:
        """Go on to the next thing."""
        hand.chosen += key in ("Space", "Enter")
        return {}

    def handles(self, hand: Hand, values: Values) -> list[Mark]:
        """Ring the one of several things that the keys move."""
        things = _get(self.name, values)
        if things.ndim < 2 or len(things) < 2:
            return []
        x, y = _centres(things)[hand.chosen % len(things)]
        return [Points(x, y, "ink", shape="ring", size=20)]

    def _moved(self, hand: Hand, things: np.ndarray, offset: np.ndarray) -> Values:
        if not things.size:
            return {}
        rows = np.atleast_2d(things)
        corners = rows[hand.chosen % len(rows)].reshape(-1, 2)
        # Sliders have limits of their own. Anything else stays on the panel.
        corners += _kept_inside(corners, offset, hand) if isinstance(self.name, str) else offset
        return _put(self.name, things)


@dataclass(frozen=True, eq=False)
class EditBoxes(Gesture):
    """Draw, move, resize and delete the boxes in an ``(N, 4)`` value.

    Dragging a corner resizes a box. Dragging inside the chosen box moves it, and dragging
    anywhere else draws a new one. A click chooses a box, and a click on its cross deletes it.
    """

    name: str
    _: KW_ONLY
    fixed: bool = False
    """Keep the number of boxes: they can only be moved and resized."""

    @property
    def keys(self) -> str:  # type: ignore[override]
        """The keyboard's equal, in words."""
        keys = "arrows move, Shift and arrows resize, Space for the next box"
        return keys if self.fixed else f"{keys}, Enter adds, Delete removes"

    def point(self, hand: Hand, phase: str, values: Values) -> Values:
        """Work out afresh, from the boxes at the press, what this drag makes of them."""
        if phase == "leave":
            return {}
        boxes = _rows(hand.before[self.name], 4)
        if np.abs((hand.at - hand.start) / hand.unit).max() < 4:
            return {self.name: self._clicked(hand, boxes) if phase == "up" else boxes}
        corners = boxes[:, [[0, 1], [2, 1], [2, 3], [0, 3]]]
        gaps = np.abs((corners - hand.start) / hand.unit).max(axis=2)
        # The middle of a small box must still move it.
        grip = np.minimum(_GRIP, ((boxes[:, 2:] - boxes[:, :2]) / hand.unit).min(axis=1) / 3)
        grabbed = np.argwhere(gaps < grip[:, None])
        under = _smallest_first(boxes, hand.start)
        if len(grabbed):
            hand.chosen, corner = grabbed[0]
            boxes[hand.chosen] = _between(corners[hand.chosen, corner - 2], hand.at, hand)
        elif hand.chosen in under or (self.fixed and under):
            hand.chosen = hand.chosen if hand.chosen in under else under[0]
            ends = boxes[hand.chosen].reshape(2, 2)
            ends += _kept_inside(ends, hand.at - hand.start, hand)
        elif not self.fixed:
            hand.chosen = len(boxes)
            boxes = np.vstack([boxes, _between(hand.start, hand.at, hand)])
        is_sliver = ((boxes[:, 2:] - boxes[:, :2]) / hand.unit)[hand.chosen :][:1] < 3
        return {self.name: _rows(hand.before[self.name], 4) if is_sliver.any() else boxes}

    def nudge(self, hand: Hand, way: np.ndarray, shift: bool, values: Values) -> Values:
        """Move the chosen box, or with Shift its far corner, by a hundredth of the panel."""
        boxes, step = _rows(values[self.name], 4), (hand.high - hand.low).max() / 100
        if hand.chosen < len(boxes):
            ends = boxes[hand.chosen].reshape(2, 2)
            if shift:
                ends[1] = np.clip(ends[1] + way * step, ends[0] + step, hand.high)
            else:
                ends += _kept_inside(ends, way * step, hand)
        return {self.name: boxes}

    def command(self, hand: Hand, key: str, values: Values) -> Values:
        """Choose the next box, add one in the middle, or delete the chosen one."""
        boxes = _rows(values[self.name], 4)
        if key == "Space" or self.fixed:
            hand.chosen = hand.chosen + 1 if hand.chosen + 1 < len(boxes) else 0
        elif key == "Enter":
            middle, half = (hand.low + hand.high) / 2, (hand.high - hand.low).min() / 8
            hand.chosen, boxes = len(boxes), np.vstack([boxes, [*middle - half, *middle + half]])
        elif hand.chosen < len(boxes):
            boxes = np.delete(boxes, hand.chosen, axis=0)
            hand.chosen = max(len(boxes) - 1, 0)
        return {self.name: boxes}

    def handles(self, hand: Hand, values: Values) -> list[Mark]:
        """The chosen box's corners, and its cross."""
        boxes = _rows(values[self.name], 4)
        if hand.chosen >= len(boxes):
            return []
        box = boxes[hand.chosen]
        x, y = _cross(box, hand)
        cross = [Points(x, y, "red", size=18), Points(x, y, "white", shape="cross", size=8)]
        return [
            Boxes(box, "white", width=1, dashed=True),
            Points(box[[0, 2, 2, 0]], box[[1, 1, 3, 3]], "white", shape="square", size=7),
            *([] if self.fixed else cross),
        ]

    def _clicked(self, hand: Hand, boxes: np.ndarray) -> np.ndarray:
        if hand.chosen < len(boxes) and not self.fixed:
            gap = (_cross(boxes[hand.chosen], hand) - hand.start) / hand.unit
            if np.hypot(*gap) < _GRIP:
                boxes, hand.chosen = np.delete(boxes, hand.chosen, axis=0), len(boxes)
                return boxes
        hand.chosen = [*_smallest_first(boxes, hand.start), len(boxes)][0]
        return boxes


def _get(name: Target, values: Values) -> np.ndarray:
    return np.array(values[name] if isinstance(name, str) else [values[n] for n in name], float)


def _put(name: Target, value: np.ndarray) -> Values:
    if isinstance(name, str):
        return {name: tuple(value.tolist()) if value.ndim == 1 else value}
    return dict(zip(name, value.tolist(), strict=True))


def _rows(values: ArrayLike, length: int) -> np.ndarray:
    return np.array(values, dtype=float).reshape(-1, length)


def _centres(things: np.ndarray) -> np.ndarray:
    """The middle of each row, whether it is a point or a box."""
    return (things[:, :2] + things[:, -2:]) / 2


def _holds(boxes: np.ndarray, place: np.ndarray) -> np.ndarray:
    return np.all((boxes[:, :2] <= place) & (place <= boxes[:, 2:]), axis=1)


def _smallest_first(boxes: np.ndarray, place: np.ndarray) -> list[int]:
    """The boxes that hold a place, in the order that lets one inside another be reached."""
    order = np.argsort((boxes[:, 2:] - boxes[:, :2]).prod(axis=1))
    return order[_holds(boxes[order], place)].tolist()


def _between(one: np.ndarray, other: np.ndarray, hand: Hand) -> np.ndarray:
    """The box with these opposite corners, cut to the panel."""
    return np.sort(np.clip([one, other], hand.low, hand.high), axis=0).ravel()


def _kept_inside(corners: np.ndarray, offset: np.ndarray, hand: Hand) -> np.ndarray:
    """As much of an offset as leaves all the corners on the panel."""
    return np.clip(offset, hand.low - corners.min(axis=0), hand.high - corners.max(axis=0))


def _cross(box: np.ndarray, hand: Hand) -> np.ndarray:
    """Where a box's delete button is: over its top edge, but always on the panel."""
    margin = _GRIP * hand.unit
    place = np.array([(box[0] + box[2]) / 2, box[1] - margin[1]])
    return np.clip(place, hand.low + margin, hand.high - margin)
