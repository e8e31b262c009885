"""The Penn-Fudan street photos, with a box round each person."""

import re
from typing import Literal

import numpy as np

from .._support.validation import one_of
from .download import dataset_folder
from .labels.photos import LabelledPhoto, Labels

_BOX = re.compile(r"\((\d+), (\d+)\) - \((\d+), (\d+)\)")


def load_pedestrians(campus: Literal["Penn", "Fudan"]) -> Labels:
    """The 96 photos from Penn, for training, or the 74 from Fudan, for testing.

    The set is downloaded on first use, and raises ``DataUnavailableError`` if it cannot be.
    """
    one_of(campus, ("Penn", "Fudan"), "campus")
    folder = dataset_folder("pedestrians")
    photos = []
    for file in sorted((folder / "Annotation").glob(f"{campus}Ped*.txt")):
        # The files count from 1 and include both ends, so only the starts need to change.
        boxes = np.array(_BOX.findall(file.read_text("ascii")), float) - [1, 1, 0, 0]
        picture = folder / "PNGImages" / f"{file.stem}.png"
        photos.append(LabelledPhoto(picture.name, picture, boxes))
    return Labels("person", photos)
