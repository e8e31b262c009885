"""The figures' names, in order."""

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .inputs import Drawing, Inputs

_GROUPS = {
    "steps": (
        *("photo", "resized", "gradients", "magnitude-orientation", "cell-grid"),
        *("cell-histogram", "glyphs", "block", "colour-histograms"),
    ),
    "faces": ("detections", "precision-recall", "false-positives", "template"),
    "flowers": ("leak", "ladder", "confusion"),
}
NAMES = [name for group in _GROUPS.values() for name in group]
ANIMATED = ("cell-histogram", "block")


def choose(wanted: Iterable[str]) -> list[str]:
    """Resolve names, numbers and groups, perhaps joined by commas. None at all means every one.

    Examples
    --------
    >>> choose(["glyphs,1", "flowers"])
    ['photo', 'glyphs', 'leak', 'ladder', 'confusion']
    """
    known = {str(number): (name,) for number, name in enumerate(NAMES, 1)}
    meanings = {name: (name,) for name in NAMES} | known | _GROUPS
    chosen: set[str] = set()
    for word in ",".join(wanted).replace(",", " ").split():
        if (key := word.lower().lstrip("0")) not in meanings:
            raise ValueError(
                f"There is no figure {word!r}; use a number from 1 to {len(NAMES)}, or one of "
                f"{', '.join([*NAMES, *_GROUPS])}."
            )
        chosen.update(meanings[key])
    return [name for name in NAMES if name in chosen or not chosen]


def group_of(name: str) -> str:
    """Whether a figure belongs to "steps", "faces" or "flowers"."""
    return next(group for group, names in _GROUPS.items() if name in names)


def drawer(name: str) -> "Callable[[Inputs], Drawing]":
    """The function that draws a figure. Only its own group's code is imported."""
    return getattr(import_module(f".of_{group_of(name)}", __package__), name.replace("-", "_"))
