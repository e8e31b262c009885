"""The BCCD microscope photos, with boxes round red cells, white cells and platelets."""

from dataclasses import replace
from typing import Literal

from .._support.validation import one_of
from .download import dataset_folder
from .labels.photos import Labels
from .labels.reading import read_labels


def load_blood_cells(
    label: str, split: Literal["train", "val", "test"], first: int | None = None
) -> Labels:
    """One class (``"RBC"``, ``"WBC"`` or ``"Platelets"``) in one of the official lists.

    With `first`, keep only that many photos: the first in the list that hold the class. The set
    is downloaded on first use, and raises ``DataUnavailableError`` if it cannot be.
    """
    one_of(split, ("train", "val", "test"), "split")
    listing = dataset_folder("blood_cells") / "ImageSets" / "Main" / f"{split}.txt"
    labels = read_labels(listing, label)
    if first is None:
        return labels
    by_name = {photo.name: photo for photo in labels.photos}
    in_order = [by_name[f"{name}.jpg"] for name in listing.read_text("ascii").split()]
    return replace(labels, photos=[photo for photo in in_order if len(photo.boxes)][:first])
