"""An explorer's description: its controls, their values, and the view that they give."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Self

import numpy as np

from ...datasets.samples import CREDITS
from ...images import ImageSource
from ...plots.raster import at_most
from .gestures import Hand
from .inputs import Control, Values
from .sources import library
from .view import View

_WAYS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}


class Description:
    """The state of an :class:`~hogcourse.explorers.Explorer`, whose docstring has the arguments."""

    def __init__(
        self,
        title: str,
        draw: Callable[..., View],
        controls: Mapping[str, Control | Callable[[Values], Control]],
        *,
        picture: ImageSource | None = None,
        prepare: Callable[[np.ndarray], Any] = np.asarray,
        longest_side: int | None = 1024,
        frame_size: tuple[int, int] = (640, 480),
        on_change: Callable[[Values, Values], Values | None] | None = None,
        credit: str = "",
    ) -> None:
        self.title, self.frame_size = title, frame_size
        self._draw, self._prepare, self._on_change = draw, prepare, on_change
        self._longest_side, self._credit = longest_side, credit
        self._declared = dict(controls)
        self.controls: dict[str, Control] = {}
        self.values: dict[str, Any] = {}
        self.source: str | None = None
        self.playing: tuple[str, Iterator[Values]] | None = None
        self._picture: dict[str, Any] = {}
        self._hands: dict[int, Hand] = {}
        self._assign({})
        self._settled = self.values
        if picture is not None:
            self.choose(picture)
        self._view = self._draw(**self.values, **self._picture)
        self._problem, self._is_stale = "", False

    @property
    def view(self) -> View:
        """What is on show. While there is a `problem`, it is the last view that could be drawn."""
        self._refresh()
        return self._view

    @property
    def problem(self) -> str:
        """Why the present values cannot be drawn, if they cannot."""
        self._refresh()
        return self._problem

    @property
    def credit(self) -> str:
        """Whose picture or data this is."""
        if self.source is None:
            return self._credit
        return f"Picture: {library.credit(self.source)}"

    def move(self, **values: Any) -> Self:
        """Set values by name, as working their controls would."""
        self._assign(values)
        self._settle()
        return self

    def choose(self, picture: ImageSource) -> Self:
        """Show a picture that is on offer, by its name, or a new one."""
        if not (isinstance(picture, str) and (picture in CREDITS or picture in library.own)):
            picture = library.add(picture)
        return self.show_frame(library.picture(picture), picture)

    def show_frame(self, image: np.ndarray, source: str) -> Self:
        """Show an RGB picture without keeping it, as for one frame from the camera."""
        small = at_most(image, self._longest_side) if self._longest_side else image
        self._picture = {"picture": self._prepare(small)}
        self.source, self._is_stale = source, True
        return self

    def press(self, name: str) -> Self:
        """Press a button, and if its action plays, play it to the end."""
        self.start(name)
        while self.playing:
            self.advance()
        return self

    def start(self, name: str) -> None:
        """Press a button. If its action plays, take the first step; if it was playing, stop."""
        was_playing, self.playing = self.playing, None
        action = self.controls[name].action
        if action and not (was_playing and was_playing[0] == name):
            result = action(self.values)
            if isinstance(result, Iterator):
                self.playing = name, result
                self.advance()
            else:
                self.move(**result or {})

    def advance(self) -> None:
        """Take the next step of the action that is playing."""
        playing, self.playing = self.playing, None  # an action that raises stays stopped
        if playing and (changes := next(playing[1], None)) is not None:
            self.move(**changes)
            self.playing = playing

    def point(
        self, panel: int, phase: str, x: float, y: float, unit: tuple[float, float] | None = None
    ) -> Self:
        """Report the pointer on a panel; see :meth:`Gesture.point` and :class:`Hand`."""
        hand, gesture = self.hand(panel), self._view.panels[panel].gesture
        hand.at = np.array([x, y], dtype=float)
        if unit:
            hand.unit = np.abs(unit)
        if phase == "down":
            hand.start, hand.before = hand.at, self.values
        if gesture:
            self._assign(gesture.point(hand, phase, self.values))
            if phase == "up" or gesture.hover:
                self._settle()
        return self

    def click(self, panel: int, x: float, y: float) -> Self:
        """Click at a place on a panel, in the panel's units."""
        return self.drag(panel, (x, y), (x, y))

    def drag(self, panel: int, start: tuple[float, float], end: tuple[float, float]) -> Self:
        """Drag from one place on a panel to another."""
        self._refresh()
        self.point(panel, "down", *start)
        return self.point(panel, "move", *end).point(panel, "up", *end)

    def key(self, panel: int, key: str, shift: bool = False) -> Self:
        """Press ``"ArrowLeft"`` or another arrow, ``"Enter"``, ``"Space"`` or ``"Delete"``."""
        shown, hand = self.view.panels[panel], self.hand(panel)
        if not shown.gesture:
            return self
        if key not in _WAYS:
            return self.move(**shown.gesture.command(hand, key, self.values))
        left, top, right, bottom = shown.extent
        way = np.sign([right - left, bottom - top]) * _WAYS[key]
        return self.move(**shown.gesture.nudge(hand, way, shift, self.values))

    def hand(self, panel: int) -> Hand:
        """The pointer's state on a panel, with that panel's present limits."""
        low, high = np.sort(np.reshape(self._view.panels[panel].extent, (2, 2)), axis=0)
        hand = self._hands.get(panel)
        if hand is None or not np.array_equal([hand.low, hand.high], [low, high]):
            unit = (high - low) / 300  # until the browser says how large the panel is
            hand = self._hands.setdefault(panel, Hand(low, high, unit, before=self.values))
            hand.low, hand.high, hand.unit = low, high, unit
        return hand

    def _assign(self, changes: Values) -> None:
        if unknown := changes.keys() - self._declared.keys():
            raise ValueError(f"There is no control {min(unknown)!r}; use {list(self._declared)}.")
        values = {**self.values, **changes}
        for name, declared in self._declared.items():
            control = declared if isinstance(declared, Control) else declared(values)
            self.controls[name] = control
            if control.kind != "button":
                values[name] = control.nearest(values.get(name, control.start))
        self.values, self._is_stale = values, True

    def _settle(self) -> None:
        before, self._settled = self._settled, self.values
        if self._on_change:
            self._assign(self._on_change(self.values, before) or {})
            self._settled = self.values

    def _refresh(self) -> None:
        if self._is_stale:
            try:
                self._view, self._problem = self._draw(**self.values, **self._picture), ""
            except ValueError as error:
                self._problem = str(error)
            self._is_stale = False
