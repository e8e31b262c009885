"""Photos with boxes round one kind of object, whatever file they came from."""

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from ..._support.wording import counted
from ...images import ImageSource
from ..subfolders import TRAIN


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
    part : int
        Its place in a ready-made split: `TRAIN`, `VALIDATION` or `TEST`. Without one, `TRAIN`.
    """

    name: str
    picture: ImageSource
    boxes: np.ndarray
    ignored: np.ndarray = field(default_factory=lambda: np.empty((0, 4)))
    part: int = TRAIN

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
        boxes = counted(len(self.boxes), "box", "boxes")
        return f"{self.name}: {boxes} in {counted(len(self.photos), 'photo')}"


Examples = str | os.PathLike[str] | Labels | Sequence[tuple[ImageSource, ArrayLike]]
"""A folder or file of labels, what ``read_labels`` returns, or pairs of a picture and its boxes."""

Notes = defaultdict[str, list[object]]
"""For each thing that was done while reading, the files to which it was done."""
