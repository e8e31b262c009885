"""Trained classifiers: saving one, loading it, and asking it for names."""

import os
from typing import Any, NamedTuple

import numpy as np
from sklearn.pipeline import Pipeline

from .._support.validation import one_of
from .._support.weights import SHIPPED_WEIGHTS, load_weights, save_weights
from ..descriptors.dense import KINDS
from ..images import ImageSource
from .encoders import FisherFeatures, Vocabulary
from .layout import LayoutFeatures
from .novelty import familiarity
from .recipes import make_classifier
from .ridge import CalibratedRidge
from .vocabulary import Mixture

KIND, VERSION = "picture classifier", 3
FLOWER_WEIGHTS = SHIPPED_WEIGHTS / "flowers17.npz"

_RECIPE_OF = {LayoutFeatures: "layout", FisherFeatures: "fisher"}
_VOCABULARY_ARRAYS = ("mean", "directions", *Mixture._fields)

# Format 1 had one recipe, had divided its weights by the temperature, and named every picture.
_FORMAT_1 = {"recipe": "fisher", "temperature": 1.0, "threshold": -np.inf}


class Answer(NamedTuple):
    """What a classifier makes of one picture.

    Attributes
    ----------
    known : bool
        False means "none of these".
    names : list of (str, float)
        The likeliest classes, best first. Their probabilities suppose that the picture is known.
    familiarity : float
        Near 1 for a typical picture of a class, and near 0 for a picture of something else.
    """

    known: bool
    names: list[tuple[str, float]]
    familiarity: float


def name_picture(model: Pipeline, image: ImageSource, count: int = 3) -> Answer:
    """Say whether a picture is like any class, and give the `count` likeliest."""
    row, ridge = model[0].describe(image)[None], model[-1]
    scores = ridge.scores(row)
    (probabilities,), (known,) = ridge.to_probabilities(scores), ridge.accepts(row, scores)
    best = np.argsort(-probabilities, kind="stable")[:count]
    names = [(str(ridge.classes_[index]), float(probabilities[index])) for index in best]
    return Answer(bool(known), names, float(familiarity(scores)[0]))


def save_classifier(
    model: Pipeline, path: str | os.PathLike[str], *, overwrite: bool = True
) -> None:
    """Write a fitted "fisher" or "layout" classifier to an ``.npz`` file."""
    features, ridge = model[0], model[-1]
    is_ours = type(features) in _RECIPE_OF and isinstance(ridge, CalibratedRidge)
    if not (is_ours and len(model) == 2 and hasattr(ridge, "weights_")):
        raise ValueError('Only a fitted "fisher" or "layout" classifier can be saved; fit one.')
    arrays = {
        "recipe": _RECIPE_OF[type(features)],
        "classes": np.array(ridge.classes_.tolist()),  # pandas' strings would need pickle
        "weights": ridge.weights_.astype(np.float16),
        "offsets": ridge.offsets_,
        "temperature": ridge.temperature_,
        "threshold": ridge.threshold_,
    }
    if ridge.distance_columns:
        arrays |= {"class_means": ridge.means_, "max_distance": ridge.max_distance_}
    for number, (mean, directions, mixture) in enumerate(getattr(features, "vocabularies_", [])):
        named = zip(_VOCABULARY_ARRAYS, (mean, directions, *mixture), strict=True)
        arrays |= {f"{name}{number}": array for name, array in named}
    save_weights(path, KIND, VERSION, arrays, overwrite=overwrite)


def load_classifier(path: str | os.PathLike[str] = FLOWER_WEIGHTS) -> Pipeline:
    """Read a saved classifier; by default the one that ships, which knows 17 kinds of flower.

    Raises
    ------
    ValueError
        If the file is damaged, holds something else, or comes from a newer release.
    """
    arrays = load_weights(path, KIND, VERSION)
    try:
        model = _assemble(arrays | _FORMAT_1 if arrays["format_version"] == 1 else arrays)
        with np.errstate(all="ignore"):  # one trial shows whether all the parts fit together
            trial = name_picture(model, np.tri(16))
        if len(model.classes_) != len(model[-1].offsets_) or not np.isfinite(trial.names[0][1]):
            raise ValueError
    except (KeyError, IndexError, TypeError, ValueError) as error:
        raise ValueError(
            f"{path} is damaged: its parts are missing or do not fit. Copy it or train it again."
        ) from error
    return model


def _assemble(arrays: dict[str, Any]) -> Pipeline:
    one_of(str(arrays["recipe"]), _RECIPE_OF.values(), "The recipe")
    model = make_classifier(str(arrays["recipe"]))
    features, ridge = model[0], model[-1]
    if isinstance(features, FisherFeatures):
        features.words, features.dimensions = arrays["means0"].shape
        features.vocabularies_ = []
        for number in range(len(KINDS)):
            mean, directions, *mixture = (arrays[f"{name}{number}"] for name in _VOCABULARY_ARRAYS)
            features.vocabularies_.append(Vocabulary(mean, directions, Mixture(*mixture)))
    ridge.classes_, ridge.offsets_ = arrays["classes"], arrays["offsets"]
    ridge.weights_ = arrays["weights"].astype(np.float32)
    ridge.n_features_in_ = len(ridge.weights_)
    ridge.temperature_, ridge.threshold_ = float(arrays["temperature"]), float(arrays["threshold"])
    ridge.distance_columns = 0
    if "class_means" in arrays:  # in format 2 they span every column
        ridge.means_, ridge.max_distance_ = arrays["class_means"], float(arrays["max_distance"])
        ridge.distance_columns = ridge.means_.shape[1]
    return model
