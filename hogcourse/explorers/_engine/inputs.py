"""The controls of an explorer, as plain data."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

Values = Mapping[str, Any]
"""Controls' names and their values."""

Action = Callable[[Values], Values | Iterator[Values] | None]
Options = Sequence[Any] | Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Control:
    """One input. Make it with one of the functions below."""

    kind: Literal["slider", "stops", "choice", "switch", "button", "state"]
    label: str = ""
    start: Any = None
    low: float = 0
    high: float = 0
    step: float = 1
    options: Mapping[str, Any] = field(default_factory=dict)
    action: Action | None = None
    pause: float = 0

    def nearest(self, value: Any) -> Any:
        """The closest value that this control can hold.

        Examples
        --------
        >>> slider("Gamma", 0.2, 3, 1, step=0.05).nearest(1.06)
        1.05
        """
        if self.kind == "slider":
            steps = round((min(max(value, self.low), self.high) - self.low) / self.step)
            return min(round(self.low + steps * self.step, 10), self.high)
        if self.options and value not in self.options.values():
            return self.start
        return value

    def read(self, text: str) -> Any:
        """The value that is meant by what was typed into a slider's box.

        Examples
        --------
        >>> stops("Bins", [2, 4, 8, 16], 8).read("5")
        4
        """
        if text.strip() in self.options:
            return self.options[text.strip()]
        typed = _number(text)
        numbered = {_number(name): value for name, value in self.options.items()}
        numbers = [number for number in numbered if not math.isnan(number)]
        if math.isnan(typed) or (self.options and not numbers):
            raise ValueError(f"{self.label} cannot be {text!r}; move its slider to see what can.")
        if self.options:
            return numbered[min(numbers, key=lambda number: abs(number - typed))]
        return self.nearest(typed)


def slider(label: str, low: float, high: float, value: float, step: float = 1) -> Control:
    """A slider with a box to type in. It gives whole numbers if `low` and `step` are whole."""
    return Control("slider", label, value, low, high, step)


def stops(label: str, options: Options, value: Any) -> Control:
    """A slider that stops only at the given values; a mapping gives them names."""
    return Control("stops", label, value, options=_named(options, value))


def choice(label: str, options: Options, value: Any = None) -> Control:
    """A menu, which starts at `value` or at its first option."""
    named = _named(options, value)
    start = next(iter(named.values())) if value is None else value
    return Control("choice", label, start, options=named)


def switch(label: str, value: bool = False) -> Control:
    """A tick box."""
    return Control("switch", label, value)


def button(label: str, action: Action, *, pause: float = 0.1) -> Control:
    """A button. Its `action` takes all the values, and returns those to change, if any.

    An action that yields its changes is played: the explorer is redrawn after each, `pause`
    seconds apart, until it ends or the button is pressed again. Long work shows progress so.
    """
    return Control("button", label, action=action, pause=pause)


def state(value: Any) -> Control:
    """A value with no widget of its own, which gestures and buttons change."""
    return Control("state", start=value)


def _named(options: Options, value: Any) -> dict[str, Any]:
    named = dict(options) if isinstance(options, Mapping) else {str(o): o for o in options}
    if not named or (value is not None and value not in named.values()):
        raise ValueError(f"The value {value!r} is not among the options {list(named)}.")
    return named


def _number(text: str) -> float:
    """Read a number as it is shown, or with a decimal comma; NaN if it is none."""
    whole, comma, rest = text.strip().replace("−", "-").partition(",")
    groups_thousands = len(rest.split(",")[0]) == 3 and whole.strip("-0")
    try:
        return float(whole + (rest.replace(",", "") if groups_thousands else comma and "." + rest))
    except ValueError:
        return math.nan
