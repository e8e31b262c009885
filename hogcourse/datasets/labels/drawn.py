"""Boxes that a learner draws, kept beside the photos as a COCO file that other tools can read."""

import json
import os
import re
import unicodedata
from itertools import count

import numpy as np
from PIL import Image

from ..._support.storage import atomic_path, user_path
from ...images import load_image
from .formats import Entry, Mark, read_json
from .locating import is_photo, key, list_files
from .photos import Labels
from .placing import place_boxes, stored_shape
from .reading import read_labels


class DrawnLabels:
    """The boxes round one kind of object in a folder of photos. Each change is saved at once.

    Parameters
    ----------
    folder : path
        It is made when there is first something to save.
    name : str
        What the object is called.
    sample : Labels, optional
        Further photos to offer. Each is copied into the folder when it is first labelled. Their
        own boxes are never copied: they are the answers to compare with.

    Attributes
    ----------
    file : Path
        ``NAME.coco.json`` in the folder. It lists only the photos that have been labelled.
    """

    def __init__(
        self, folder: str | os.PathLike[str], name: str, sample: Labels | None = None
    ) -> None:
        self.folder, self.name = user_path(folder), unicodedata.normalize("NFC", name).strip()
        if not (stem := re.sub(r"\W+", "_", self.name).strip("_")):
            raise ValueError(f"The object's name is {name!r}; use a word, such as 'mug'.")
        self.file = self.folder / f"{stem}.coco.json"
        self.sample = {photo.name: photo for photo in sample.photos} if sample else {}

    def photos(self) -> list[str]:
        """The sample's photos, and then those in the folder now, by their paths from it."""
        files = filter(is_photo, list_files(self.folder))
        own = [file.relative_to(self.folder).as_posix() for file in files]
        return list(dict.fromkeys([*self.sample, *own]))

    def picture(self, photo: str) -> np.ndarray:
        """A photo's upright RGB pixels."""
        file = self.folder / photo
        is_offered = photo in self.sample and not file.exists()
        return load_image(self.sample[photo].picture if is_offered else file)

    def add(self, picture: np.ndarray) -> str:
        """Put a new photo in the folder, under a name that is free, and return that name."""
        taken = {key(name) for name in [*self.photos(), *self._entries()]}
        stem = next(stem for number in count(1) if (stem := f"photo_{number:03}") not in taken)
        self._write(picture, f"{stem}.jpg")
        return f"{stem}.jpg"

    def boxes(self, photo: str) -> np.ndarray | None:
        """A photo's ``(N, 4)`` boxes, or None if it has not been labelled."""
        entry = self._entries().get(photo)
        return place_boxes(entry, *stored_shape(self.folder / photo))[0] if entry else None

    def counts(self) -> dict[str, int]:
        """How many boxes each labelled photo has."""
        return {photo: len(entry.marks) for photo, entry in self._entries().items()}

    def save(self, photo: str, boxes: np.ndarray | None) -> None:
        """Replace one photo's boxes. No rows mean that it holds no object; None, not labelled."""
        entries = self._entries()  # They are read afresh, as another notebook may have added some.
        if boxes is None:
            if not entries.pop(photo, None):
                return
        else:
            if not (self.folder / photo).exists():
                self._write(self.picture(photo), photo)
            size = tuple(stored_shape(self.folder / photo)[0].tolist())
            marks = [Mark(self.name, tuple(box)) for box in np.reshape(boxes, (-1, 4)).tolist()]
            entries[photo] = Entry(self.file, "COCO", [photo], size, marks)
        if not entries:
            self.file.unlink()
            return
        with atomic_path(self.file) as temporary:
            temporary.write_text(json.dumps(_as_coco(entries, self.name), indent=1), "utf-8")

    def labels(self) -> Labels:
        """Everything that has been drawn, ready for ``Detector.train``."""
        if not any(self.counts().values()):
            raise ValueError(f"There is no box yet; draw one round each {self.name} in a photo.")
        return read_labels(self.file)

    def _write(self, picture: np.ndarray, name: str) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        with atomic_path(self.folder / name) as temporary:
            Image.fromarray(picture).save(temporary, quality=95)

    def _entries(self) -> dict[str, Entry]:
        entries = read_json(self.file) if self.file.exists() else []
        marks = [mark for entry in entries for mark in entry.marks]
        is_foreign = self.file.exists() and not entries
        if is_foreign or any(mark.label != self.name or mark.ignored for mark in marks):
            raise ValueError(
                f"{self.file} holds something other than plain boxes named {self.name!r}, which "
                "saving would lose; choose another name or folder."
            )
        return {entry.names[0]: entry for entry in entries}


def _as_coco(entries: dict[str, Entry], name: str) -> dict[str, list[dict]]:
    images, annotations = [], []
    for number, (photo, entry) in enumerate(sorted(entries.items()), 1):
        width, height = map(int, entry.size)
        images.append({"id": number, "file_name": photo, "width": width, "height": height})
        for x0, y0, x1, y1 in (mark.box for mark in entry.marks):
            box = [round(value, 1) for value in (x0, y0, x1 - x0, y1 - y0)]
            facts = {"image_id": number, "category_id": 1, "bbox": box, "iscrowd": 0}
            annotations.append({**facts, "area": round(box[2] * box[3], 1)})
    return {
        "categories": [{"id": 1, "name": name}],
        "images": images,
        "annotations": [{"id": number, **facts} for number, facts in enumerate(annotations, 1)],
    }
