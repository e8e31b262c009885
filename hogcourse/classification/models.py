"""Trained "fisher" classifiers: making one from a folder, saving it, and asking it for names."""

import os
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.pipeline import Pipeline

from .._support.weights import SHIPPED_WEIGHTS, load_weights, save_weights
from ..datasets.collection import PictureSet
from ..datasets.copies import find_copies
from ..descriptors.dense import KINDS
from ..images import ImageSource
from .encoders import FisherFeatures, Vocabulary
from .evaluation import check_for_leak
from .recipes import TITLES, make_classifier
from .results import Result
from .ridge import CalibratedRidge
from .vocabulary import Mixture

KIND, VERSION = "picture classifier", 1
FLOWER_WEIGHTS = SHIPPED_WEIGHTS / "flowers17.npz"

_VOCABULARY_ARRAYS = ("mean", "directions", *Mixture._fields)


def train_classifier(dataset: PictureSet) -> tuple[Pipeline, Result | None]:
    """Examine a classifier on the set's first split, then let it learn from every picture.

    Returns
    -------
    model : Pipeline
        It predicts the classes' names.
    held_out : Result, or None if the split has no test pictures
        From before the model saw them.
    """
    train, _, test = dataset.splits[0]
    copies = find_copies(dataset.pictures)
    seen, twin = check_for_leak(copies, train, test)
    names = np.array(dataset.class_names)[dataset.labels]
    model = make_classifier("fisher")
    table = model[0].fit(dataset.take(train)[0]).transform(dataset.pictures)
    held_out = None
    if len(test):
        predicted = clone(model[-1]).fit(table[train], names[train]).predict(table[test])
        exam = (np.zeros_like(test), test, names[test], predicted, seen, twin)
        held_out = Result(TITLES["fisher"], dataset.name, *exam)
    # Calibration leaves one picture out at a time, so a copy left in would make it too sure.
    rows = np.unique(np.c_[copies.alike, dataset.labels], axis=0, return_index=True)[1]
    if len(rows) < len(table) and np.bincount(dataset.labels[rows]).min() >= 2:
        table, names = table[rows], names[rows]
    model[-1].fit(table, names)
    return model, held_out


def top_names(model: Pipeline, image: ImageSource, count: int = 3) -> list[tuple[str, float]]:
    """A picture's `count` most likely classes with their probabilities, best first."""
    probabilities = model[-1].predict_proba(model[0].describe(image)[None])[0]
    best = np.argsort(-probabilities, kind="stable")[:count]
    return [(str(model.classes_[index]), float(probabilities[index])) for index in best]


def save_classifier(model: Pipeline, path: str | os.PathLike[str]) -> None:
    """Write a fitted "fisher" classifier to an ``.npz`` file."""
    features, ridge = model[0], model[-1]
    is_fisher = isinstance(features, FisherFeatures) and isinstance(ridge, CalibratedRidge)
    if not (is_fisher and len(model) == 2 and hasattr(ridge, "weights_")):
        raise ValueError('Only a fitted "fisher" classifier can be saved; fit that recipe first.')
    arrays = {
        "classes": np.array(ridge.classes_.tolist()),  # pandas' strings would need pickle
        "weights": ridge.weights_.astype(np.float16),
        "offsets": ridge.offsets_,
    }
    for number, (mean, directions, mixture) in enumerate(features.vocabularies_):
        named = zip(_VOCABULARY_ARRAYS, (mean, directions, *mixture), strict=True)
        arrays |= {f"{name}{number}": array for name, array in named}
    save_weights(path, KIND, VERSION, arrays)


def load_classifier(path: str | os.PathLike[str] = FLOWER_WEIGHTS) -> Pipeline:
    """Read a saved classifier; by default the one that ships, which knows 17 kinds of flower.

    Raises
    ------
    ValueError
        If the file is damaged, holds something else, or comes from a newer release.
    """
    arrays = load_weights(path, KIND, VERSION)
    try:
        model = _assemble(arrays)
        with np.errstate(all="ignore"):  # one trial shows whether all the parts fit together
            trial = model.predict_proba([np.tri(16)])
        if trial.shape != (1, len(model.classes_)) or not np.isfinite(trial).all():
            raise ValueError
    except (KeyError, IndexError, TypeError, ValueError) as error:
        raise ValueError(
            f"{path} is damaged: its parts are missing or do not fit. Copy it or train it again."
        ) from error
    return model


def _assemble(arrays: dict[str, Any]) -> Pipeline:
    model = make_classifier("fisher")
    features, ridge = model[0], model[-1]
    features.words, features.dimensions = arrays["means0"].shape
    features.vocabularies_ = []
    for number in range(len(KINDS)):
        mean, directions, *mixture = (arrays[f"{name}{number}"] for name in _VOCABULARY_ARRAYS)
        features.vocabularies_.append(Vocabulary(mean, directions, Mixture(*mixture)))
    ridge.classes_, ridge.offsets_ = arrays["classes"], arrays["offsets"]
    ridge.weights_ = arrays["weights"].astype(np.float32)
    ridge.n_features_in_ = len(ridge.weights_)
    return model
