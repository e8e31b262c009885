"""The pictures on offer. A photo given to one explorer is offered by all in the notebook."""

from itertools import count
from typing import TYPE_CHECKING

import numpy as np

from ..datasets import samples
from ..images import load_image

if TYPE_CHECKING:
    from ..images import ImageSource

GIVEN = "your picture"
LIVE = ("camera", "sketch pad")
"""Sources whose pictures stream from the browser. Only their latest frame is kept."""


class Library:
    """The samples, and the learner's own pictures."""

    def __init__(self) -> None:
        self.own: dict[str, np.ndarray] = {}
        self._sample_names: list[str] = []

    def names(self) -> list[str]:
        """Every picture that can be chosen."""
        return [*self._sample_names, *self.own]

    def add(self, source: "ImageSource", name: str = GIVEN) -> str:
        """Keep a picture, and return the name that it is listed under."""
        image = load_image(source, name=None if name == GIVEN else name)
        for number in count(1):
            listed = name if number == 1 else f"{name} ({number})"
            is_taken = listed in samples.CREDITS or listed in LIVE
            if not is_taken and np.array_equal(self.own.get(listed, image), image):
                break
        self.own[listed] = image.copy() if image is source else image
        return listed

    def picture(self, name: str) -> np.ndarray:
        """A picture at its full size, as RGB."""
        # Looking for the samples' files is too slow to do for every reply.
        self._sample_names = samples.sample_names()
        return self.own[name] if name in self.own else samples.load_sample(name)


library = Library()
