"""Examining a classifier on pictures that it has not seen, and making sure that it has not."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.base import clone

from ..datasets.copies import Copies, find_copies
from ..images import ImageSource
from .results import Result
from .transformers import as_pictures

Labelled = tuple[Sequence[ImageSource], Any]
"""Pictures, and a label for each."""


class LeakError(ValueError):
    """A test picture is also a training picture."""


def check_for_leak(
    copies: Copies, train: np.ndarray, test: np.ndarray, *, allow_leak: bool = False
) -> tuple[np.ndarray, np.ndarray]:
    """Which test pictures are training pictures, and which have a twin among those.

    `train` and `test` are indices, and the two masks are a `Result`'s ``seen`` and ``twin``.
    Unless `allow_leak` is true, a single seen picture raises :class:`LeakError`.
    """
    seen, twin = (np.isin(numbers[test], numbers[train]) for numbers in copies)
    if seen.any() and not allow_leak:
        raise LeakError(
            f"{seen.sum():,} of the {len(seen):,} test pictures are also training pictures (the "
            f"first is test row {seen.argmax()}), so the score would reward memory. Take them "
            "out of one of the two sets."
        )
    return seen, twin


def evaluate(
    model: Any,
    train: Labelled,
    test: Labelled,
    *,
    allow_leak: bool = False,
    title: str = "The classifier",
    dataset: str = "your pictures",
) -> Result:
    """Fit a fresh copy of `model` on one set of pictures, and examine it on another.

    Parameters
    ----------
    model : scikit-learn classifier of pictures
    train, test : (pictures, labels)
    allow_leak : bool
        Go on even if the sets share pictures. The result then says that it is leaked.
    title, dataset : str
        What the result calls the model and the pictures.

    Raises
    ------
    LeakError
        If the sets share a picture: the same pixels, under any name and in any format.
        Copies that were resized or compressed again are a judgement, not a certainty, so they
        get a warning and a mark in `Result.twin`.
    """
    learnt, asked = as_pictures(train[0]), as_pictures(test[0])
    for name, pictures, labels in (("train", learnt, train[1]), ("test", asked, test[1])):
        if np.shape(labels) != (len(pictures),):
            raise ValueError(
                f"{name} has {len(pictures)} pictures, but labels of shape {np.shape(labels)}; "
                "give one label for each picture."
            )
    copies = find_copies(learnt + asked, np.unique([*train[1], *test[1]], return_inverse=True)[1])
    first, second = np.split(np.arange(len(copies.same)), [len(learnt)])
    seen, twin = check_for_leak(copies, first, second, allow_leak=allow_leak)
    if twin.any() and not allow_leak:
        warnings.warn(
            f"{twin.sum()} test pictures look like training pictures that were saved again. "
            "`result.only(~result.twin)` is the score without them.",
            stacklevel=2,
        )
    predicted = clone(model).fit(learnt, train[1]).predict(asked)
    split, picture = np.zeros_like(second), copies.same[second]
    return Result(title, dataset, split, picture, np.asarray(test[1]), predicted, seen, twin)
