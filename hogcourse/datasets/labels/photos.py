"""Photos with boxes round one kind of object, whatever file they came from."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ...images import ImageSource


@dataclass(frozen=True, eq=False, repr=False)
class LabelledPhoto:
    """One photo, and a box round every object in it.

    Attributes
    ----------
    name : str
        What messages and reports call the photo.
    picture : path, bytes, Pillow image or array
    boxes : (N, 4) ndarray
        Zero-based ``x0, y0, x1, y1`` in the upright picture, with exclusive ends.
    ignored : (M, 4) ndarray
        Difficult objects and crowds, which count neither as objects nor as background.
    """

    name: str
    picture: ImageSource
    boxes: np.ndarray
    ignored: np.ndarray = field(default_factory=lambda: np.empty((0, 4)))

    def __repr__(self) -> str:
        return f"LabelledPhoto({self.name!r}, boxes={len(self.boxes)})"


@dataclass(frozen=True, eq=False, repr=False)
class Labels:
    """The object's name, its photos, and notes on whatever was left out or mended."""

    name: str
    photos: Sequence[LabelledPhoto]
    notes: Sequence[str] = ()

    @property
    def boxes(self) -> np.ndarray:
        """The boxes of all the photos, as ``(N, 4)``."""
        return np.concatenate([np.empty((0, 4)), *(photo.boxes for photo in self.photos)])

    def __repr__(self) -> str:
        boxes, photos = len(self.boxes), len(self.photos)
        return (
            f"{self.name}: {boxes:,} box{'es' * (boxes != 1)} "
            f"in {photos:,} photo{'s' * (photos != 1)}"
        )
