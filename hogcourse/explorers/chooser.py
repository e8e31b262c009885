"""The picture chooser. A photo uploaded to one explorer is offered by all in the notebook."""

from functools import lru_cache
from itertools import count
from typing import Any

import ipywidgets as widgets
import numpy as np
import traitlets

from ..datasets.samples import CREDITS, load_sample, sample_names
from ..images import ImageSource, load_image
from ..plots.raster import at_most

_LONGEST_SIDE = 1024
_GIVEN = "your picture"


class _Uploads(traitlets.HasTraits):
    pictures = traitlets.Dict()


_uploads = _Uploads()
_sample = lru_cache(load_sample)


def remember(source: ImageSource, name: str) -> str:
    """Offer a picture in every chooser, and return the name that it is listed under."""
    image = at_most(load_image(source, name=None if name == _GIVEN else name), _LONGEST_SIDE)
    known = _uploads.pictures
    for number in count(1):
        listed = name if number == 1 else f"{name} ({number})"
        if listed not in CREDITS and np.array_equal(known.get(listed, image), image):
            break
    _uploads.pictures = {**known, listed: image}
    return listed


class PictureChooser(widgets.HBox):
    """A list of the sample pictures and the learner's own, with an upload button.

    Parameters
    ----------
    start : str, or anything that :func:`~hogcourse.load_image` reads
        A sample's name, or a picture.
    """

    problem = traitlets.Unicode(help="Why the last upload failed, if it did.")

    def __init__(self, start: ImageSource = "flower") -> None:
        if isinstance(start, str) and start in CREDITS:
            _sample(start)  # a missing daffodil explains itself here
        else:
            start = remember(start, _GIVEN)
        self.menu = widgets.Dropdown(description="Picture", options=self._names(), value=start)
        self.upload = widgets.FileUpload(description="Upload", accept="image/*,.heic,.heif")
        super().__init__([self.menu, self.upload])
        self.add_class("hog-chooser")
        self.upload.observe(self._receive, "value")
        _uploads.observe(self._list_uploads, "pictures")

    @property
    def picture(self) -> np.ndarray:
        """The chosen picture, as RGB of at most 1,024 pixels a side."""
        name = self.menu.value
        return _sample(name) if name in CREDITS else _uploads.pictures[name]

    @property
    def credit(self) -> str:
        """Whose picture it is."""
        return f"Picture: {CREDITS.get(self.menu.value, 'your own')}"

    @staticmethod
    def _names() -> list[str]:
        return [*sample_names(), *_uploads.pictures]

    def _list_uploads(self, _change: Any) -> None:
        chosen = self.menu.value
        with self.menu.hold_trait_notifications():
            self.menu.options = self._names()
        self.menu.value = chosen

    def _receive(self, _change: Any) -> None:
        for file in self.upload.value:
            self.problem = ""
            try:
                self.menu.value = remember(file["content"], file["name"])
            except ValueError as error:
                self.problem = str(error)
        self.upload.value = ()  # frees the bytes, and lets the same file be sent again
