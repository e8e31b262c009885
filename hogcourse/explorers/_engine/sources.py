"""The pictures on offer. A photo given to one explorer is offered by all in the notebook."""

from itertools import count

import numpy as np

from ...datasets import samples
from ...images import ImageSource, load_image

GIVEN = "your picture"
LIVE = ("camera", "sketch pad")
"""Sources whose pictures stream from the browser. Only their latest frame is kept."""


class Library:
    """The samples, and the learner's own pictures."""

    def __init__(self) -> None:
        self.own: dict[str, np.ndarray] = {}
        self._sample_names: list[str] = []
        self._shrunk: set[str] = set()

    def names(self) -> list[str]:
        """Every picture that can be chosen."""
        return [*self._sample_names, *self.own]

    def add(self, source: ImageSource, name: str = GIVEN, *, shrunk: bool = False) -> str:
        """Keep a picture, which the browser may have `shrunk`, and return its name in the list."""
        image = load_image(source, name=None if name == GIVEN else name)
        for number in count(1):
            listed = name if number == 1 else f"{name} ({number})"
            is_taken = listed in samples.CREDITS or listed in LIVE
            if not is_taken and np.array_equal(self.own.get(listed, image), image):
                break
        self.own[listed] = image.copy() if image is source else image
        if shrunk:
            self._shrunk.add(listed)
        return listed

    def credit(self, name: str) -> str:
        """Whose picture this is, and whether it has lost pixels on the way here."""
        if name in self._shrunk:
            height, width = self.own[name].shape[:2]
            return f"your own, shrunk to {width:,} × {height:,} pixels for this page"
        return samples.CREDITS.get(name, "your own")

    def picture(self, name: str) -> np.ndarray:
        """A picture at its full size, as RGB."""
        # Looking for the samples' files is too slow to do for every reply.
        self._sample_names = samples.sample_names()
        return self.own[name] if name in self.own else samples.load_sample(name)


library = Library()
