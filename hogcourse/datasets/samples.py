"""Pictures for the lessons that need no download: they ship inside our dependencies."""

from pathlib import Path

import numpy as np

from .._support.storage import data_folder
from .._support.validation import one_of
from ..images import load_image

CREDITS = {
    "flower": "danielbuechele (Flickr: vultilion), CC BY 2.0",
    "astronaut": "NASA, public domain",
    "cat": "Stéfan van der Walt, CC0",
    "coffee": "Rachel Michetti, CC0",
    "rocket": "SpaceX, public domain",
    "brick": "CC0Textures, CC0",
    "temple": "danielbuechele, CC BY 2.0",
    "daffodil": "Oxford 17 Flowers (Nilsback and Zisserman, 2006)",
}

# The daffodil comes with the flowers, and the other samples are scikit-image's.
_FROM_SCIKIT_LEARN = {"flower": "flower.jpg", "temple": "china.jpg"}


def daffodil_path() -> Path:
    """Where the daffodil is, once the flowers have been downloaded."""
    return data_folder() / "flowers17" / "jpg" / "image_0006.jpg"


def sample_names() -> list[str]:
    """The samples that this machine has."""
    return [name for name in CREDITS if name != "daffodil" or daffodil_path().exists()]


def load_sample(name: str = "flower") -> np.ndarray:
    """Read a sample as an ``(H, W, 3)`` array of ``uint8``.

    Examples
    --------
    >>> load_sample("flower").shape
    (427, 640, 3)
    """
    one_of(name, CREDITS, "The sample")
    if name not in sample_names():
        raise FileNotFoundError("The daffodil comes with the flowers; run `hogcourse data` first.")
    if name == "daffodil":
        return load_image(daffodil_path())
    if name in _FROM_SCIKIT_LEARN:
        from sklearn.datasets import load_sample_image

        return load_sample_image(_FROM_SCIKIT_LEARN[name]).copy()
    import skimage.data

    return load_image(getattr(skimage.data, name)())
