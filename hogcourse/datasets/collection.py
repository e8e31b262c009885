"""A set of labelled pictures, and its splits."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .._support.storage import user_path
from ..images import ImageSource


def with_paths(pictures: Iterable[ImageSource]) -> list[ImageSource]:
    """Turn each file's name into a ``Path``, which the cache knows by the file's contents."""
    return [user_path(p) if isinstance(p, str | os.PathLike) else p for p in pictures]


class Split(NamedTuple):
    """Which pictures to learn from, to choose settings on, and to be examined on, as indices."""

    train: np.ndarray
    validation: np.ndarray
    test: np.ndarray


@dataclass(frozen=True, repr=False)
class PictureSet:
    """Pictures with a label each.

    Attributes
    ----------
    name : str
        What plots and tables call the set.
    pictures : list of paths or arrays
    labels : (pictures,) ndarray of int
        Positions in `class_names`.
    class_names : tuple of str
    splits : tuple of Split
    """

    name: str
    pictures: list[ImageSource]
    labels: np.ndarray
    class_names: tuple[str, ...]
    splits: tuple[Split, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "pictures", with_paths(self.pictures))

    def take(self, indices: np.ndarray) -> tuple[list[ImageSource], np.ndarray]:
        """The pictures and labels at these indices: scikit-learn's ``X`` and ``y``."""
        return [self.pictures[index] for index in indices], self.labels[indices]

    def name_of(self, index: int) -> str:
        """The class of one picture."""
        return self.class_names[self.labels[index]]

    def __repr__(self) -> str:
        return f"{self.name}: {len(self.pictures):,} pictures of {len(self.class_names)} kinds"
