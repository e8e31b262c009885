"""The slow parts of an experiment, each done once and then read from the cache."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.pipeline import Pipeline
from sklearn.utils import get_tags

from .._support.caching import cached
from ..datasets.collection import PictureSet, with_paths
from ..images import ImageSource
from .transformers import as_pictures


def feature_table(features: Any, pictures: Sequence[ImageSource]) -> np.ndarray:
    """One row for each picture, from a transformer that has nothing to learn."""
    return _feature_table(features, with_paths(as_pictures(pictures)))


@cached
def _feature_table(features: Any, pictures: Sequence[ImageSource]) -> np.ndarray:
    return features.transform(pictures)


@cached
def fit_and_predict(
    model: Pipeline, dataset: PictureSet, train: np.ndarray, test: np.ndarray
) -> np.ndarray:
    """Fit a copy of `model` on the pictures at the indices `train`, and name those at `test`."""
    model = clone(model)
    if get_tags(model[0]).requires_fit:  # features that learn must see training pictures only
        return model.fit(*dataset.take(train)).predict(dataset.take(test)[0])
    table = feature_table(model[0], dataset.pictures)
    return model[1:].fit(table[train], dataset.labels[train]).predict(table[test])


def never_tested(dataset: PictureSet) -> np.ndarray:
    """The indices of the training pictures that are in no split's test list."""
    trains, _, tests = zip(*dataset.splits, strict=True)
    return np.setdiff1d(np.concatenate(trains), np.concatenate(tests))


@cached
def predict_with_one_vocabulary(model: Pipeline, dataset: PictureSet) -> list[np.ndarray]:
    """Name each split's test pictures, with visual words that all the splits share.

    The words are learnt without labels, from pictures that are :func:`never_tested`. Each picture
    is then described once, not once for every split. The classifier is still each split's own.
    """
    model = clone(model)
    table = model[0].fit(dataset.take(never_tested(dataset))[0]).transform(dataset.pictures)
    return [
        model[1:].fit(table[train], dataset.labels[train]).predict(table[test])
        for train, _, test in dataset.splits
    ]
