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
