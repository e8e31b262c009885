"""The slow parts of an experiment, each done once and then read from the cache."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.pipeline import Pipeline
from sklearn.utils import get_tags

from .._support.batches import map_batches
from .._support.caching import cached
from .._support.progress import progress
from ..datasets.collection import PictureSet, with_paths
from ..images import ImageSource
from .encoders import describe_together, fit_together
from .transformers import SideBySide, as_pictures


def feature_table(features: Any, pictures: Sequence[ImageSource]) -> np.ndarray:
    """One row for each picture, from a transformer that has nothing to learn."""
    pictures = with_paths(as_pictures(pictures))
    if type(features) is SideBySide and features.parts() and not features.balance:
        # Each part is stored on its own, so that recipes which share a part compute it once.
        return np.hstack([_feature_table(SideBySide(part), pictures) for part in features.parts()])
    return _feature_table(features, pictures)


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
def predict_with_shared_words(
    models: Sequence[Pipeline], dataset: PictureSet
) -> list[list[np.ndarray]]:
    """Each model's names for each split's test pictures, in visual words that all splits share.

    The words are learnt without labels, from pictures that are :func:`never_tested`. Each picture
    is then cut into blocks once, for all the models and splits. Each split has its own classifier.
    """
    models = clone(models)
    encoders = [model[0] for model in models]
    fit_together(encoders, dataset.take(never_tested(dataset))[0])
    rows = map_batches(partial(describe_together, encoders), dataset.pictures, "Describing")
    tables = [np.array(table) for table in zip(*rows, strict=True)]
    answers: list[list[np.ndarray]] = [[] for _ in models]
    with progress("Training and testing", len(dataset.splits), "split") as bar:
        for train, _, test in dataset.splits:
            for model, table, given in zip(models, tables, answers, strict=True):
                classifier = model[1:].fit(table[train], dataset.labels[train])
                given.append(classifier.predict(table[test]))
            bar.update()
    return answers
