"""The controls of an explorer, all with one look."""

from collections.abc import Mapping, Sequence
from typing import Any

import ipywidgets as widgets


def slider(label: str, low: float, high: float, value: float, step: float = 1) -> widgets.Widget:
    """A slider that reports while it moves; of whole numbers, unless `step` is a float."""
    options = {"description": label, "min": low, "max": high, "value": value, "step": step}
    if isinstance(step, int):
        return widgets.IntSlider(**options)
    return widgets.FloatSlider(**options)


def stops(label: str, options: Sequence[Any] | Mapping[str, Any], value: Any) -> widgets.Widget:
    """A slider that stops only at the given values; a mapping gives them names."""
    return widgets.SelectionSlider(description=label, options=options, value=value)


def choice(
    label: str, options: Sequence[Any] | Mapping[str, Any], value: Any = None
) -> widgets.Widget:
    """A drop-down list, which starts at `value` or at its first option."""
    start = {} if value is None else {"value": value}
    return widgets.Dropdown(description=label, options=options, **start)


def switch(label: str, value: bool = False) -> widgets.Widget:
    """A tick box."""
    return widgets.Checkbox(description=label, value=value)
