"""The official protocol, the article's leaky one, and the ladder of recipes."""

from collections.abc import Sequence

import numpy as np
from sklearn.pipeline import Pipeline

from .._support.validation import one_of
from ..datasets.collection import PictureSet
from ..datasets.copies import find_copies
from .deep import why_unavailable
from .evaluation import check_for_leak
from .fitting import fit_and_predict
from .recipes import TITLES, make_classifier
from .results import Result
from .tuning import tuned_classifiers

RUNGS = {**TITLES, "tuned": "HOG tuned on validation, colour, LBP, SVM"}
"""Everything that :func:`run_protocol` knows by name."""

LADDER = (
    "hog",
    "colour",
    "article",
    "lbp",
    "svm",
    "flips",
    "rotations",
    "tuned",
    "words",
    "fisher",
)
"""The recipes without a neural network, in the order in which the lessons meet them."""


def run_protocol(recipe: str | Pipeline, dataset: PictureSet, title: str = "") -> Result:
    """For each split in turn: train on its training pictures, and score on its test pictures.

    Parameters
    ----------
    recipe : str or Pipeline
        A name in `RUNGS`, or a pipeline whose first step describes pictures.
    dataset : PictureSet
    title : str, optional

    Raises
    ------
    LeakError
        If a split has one picture on both sides.
    """
    if not dataset.splits:
        raise ValueError(f"{dataset.name} has no splits; use `evaluate` with your own two sets.")
    if isinstance(recipe, str):
        one_of(recipe, RUNGS, "The recipe")
        title = title or RUNGS[recipe]
    if recipe == "tuned":
        models = tuned_classifiers(dataset)
    else:
        model = make_classifier(recipe) if isinstance(recipe, str) else recipe
        models = [model] * len(dataset.splits)
    exams = [(m, split.train, split.test) for m, split in zip(models, dataset.splits, strict=True)]
    return _sit(exams, dataset, title or "Your classifier")


def run_joined_splits(dataset: PictureSet, recipe: str = "article") -> Result:
    """Train on all the splits' training lists at once, and score on all their test lists.

    This leaks, on purpose: it is how the article's 94.6% can be had. `Result.seen` marks the rows.
    """
    train = np.concatenate([split.train for split in dataset.splits])
    test = np.concatenate([split.test for split in dataset.splits])
    exam = make_classifier(recipe), train, test
    return _sit([exam], dataset, f"{TITLES[recipe]}, splits joined", allow_leak=True)


def ladder_recipes() -> tuple[str, ...]:
    """The `LADDER`, and "deep" at its top if the network can be had."""
    return LADDER if why_unavailable() else (*LADDER, "deep")


def run_ladder(dataset: PictureSet, recipes: Sequence[str] | None = None) -> list[Result]:
    """Run the protocol on several recipes; by default on all of :func:`ladder_recipes`."""
    return [run_protocol(recipe, dataset) for recipe in recipes or ladder_recipes()]


def _sit(
    exams: Sequence[tuple[Pipeline, np.ndarray, np.ndarray]],
    dataset: PictureSet,
    title: str,
    *,
    allow_leak: bool = False,
) -> Result:
    copies = find_copies(dataset.pictures)
    parts = []
    for number, (model, train, test) in enumerate(exams):
        seen, twin = check_for_leak(copies, train, test, allow_leak=allow_leak)
        predicted = fit_and_predict(model, dataset, train, test)
        parts.append(
            (np.full(len(test), number), test, dataset.labels[test], predicted, seen, twin)
        )
    return Result(title, dataset.name, *map(np.concatenate, zip(*parts, strict=True)))
