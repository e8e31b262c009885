"""Pictures for the lessons that need no download: they ship inside our dependencies."""

from importlib.util import find_spec
from pathlib import Path

import numpy as np

from .._support.storage import data_folder
from .._support.validation import one_of
from ..images import load_image

# Name: the package that holds it, its path there, and its credit.
_SHIPPED = {
    "flower": (
        "sklearn",
        "datasets/images/flower.jpg",
        "danielbuechele (Flickr: vultilion), CC BY 2.0",
    ),
    "astronaut": ("skimage", "data/astronaut.png", "NASA, public domain"),
    "cat": ("skimage", "data/chelsea.png", "Stéfan van der Walt, CC0"),
    "coffee": ("skimage", "data/coffee.png", "Rachel Michetti, CC0"),
    "rocket": ("skimage", "data/rocket.jpg", "SpaceX, public domain"),
    "brick": ("skimage", "data/brick.png", "CC0Textures, CC0"),
    "temple": ("sklearn", "datasets/images/china.jpg", "danielbuechele, CC BY 2.0"),
}

CREDITS = {name: credit for name, (_, _, credit) in _SHIPPED.items()} | {
    "daffodil": "Oxford 17 Flowers (Nilsback and Zisserman, 2006)"
}


def sample_path(name: str) -> Path:
    """Where a sample's file is. The article's daffodil is there once the flowers are."""
    one_of(name, CREDITS, "The sample")
    if name == "daffodil":
        return data_folder() / "flowers17" / "jpg" / "image_0006.jpg"
    package, path, _ = _SHIPPED[name]
    # Finding a package is instant; importing scikit-learn for one photo takes a second.
    spec = find_spec(package)
    assert spec and spec.origin
    home = Path(spec.origin).parent
    # From 0.27, scikit-image keeps its pictures in a sister folder, `_skimage2`.
    return home / path if (home / path).exists() else home.with_name(f"_{package}2") / path


def sample_names() -> list[str]:
    """The samples that this machine has."""
    return [name for name in CREDITS if sample_path(name).exists()]


def load_sample(name: str = "flower") -> np.ndarray:
    """Read a sample as an ``(H, W, 3)`` array of ``uint8``.

    Examples
    --------
    >>> load_sample("flower").shape
    (427, 640, 3)
    """
    if name == "daffodil" and not sample_path(name).exists():
        raise FileNotFoundError("The daffodil comes with the flowers; run `hogcourse data` first.")
    return load_image(sample_path(name))
