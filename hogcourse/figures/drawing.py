"""What drawing one figure gives."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ..plots.style import Figure


@dataclass(frozen=True)
class Drawing:
    """A figure with its caption, its alt text, a record of its inputs, and perhaps an animation."""

    figure: Figure
    caption: str
    alt: str
    inputs: dict[str, Any]
    frames: Iterable[Figure] | None = None
