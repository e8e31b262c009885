"""The kinds of output that the kernel and the builder pass between them."""

from collections.abc import Iterable

FIGURE = "application/vnd.hogcourse.figure+json"
EXPLORER = "application/vnd.hogcourse.explorer+json"
WITHHELD = "application/vnd.hogcourse.withheld+json"

PRACTICE_FACES = "lfw_subset"
BLOOD_CELLS = "blood_cells"


def unlicensed(opened: Iterable[str]) -> list[str]:
    """The data sets whose photos may not be shown: all, but for the MIT-licensed blood cells."""
    return sorted(set(opened) - {BLOOD_CELLS})
