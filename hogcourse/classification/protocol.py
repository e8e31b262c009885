"""The official protocol, the article's leaky one, and the ladder of recipes."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from sklearn.pipeline import Pipeline

from .._support.progress import progress
from .._support.validation import one_of
from ..datasets.collection import PictureSet
from ..datasets.copies import find_copies
from .deep import why_unavailable
from .encoders import BagOfWords, FisherFeatures
from .evaluation import check_for_leak
from .fitting import fit_and_predict, never_tested, predict_with_shared_words
from .recipes import TITLES, make_classifier
from .results import Result
from .tuning import predict_with_best_settings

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

    Visual words are learnt only once, from training pictures that no split tests.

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
    exams = [(split.train, split.test) for split in dataset.splits]
    answers = _predict_splits(recipe, dataset)
    return _mark(answers, exams, dataset, title or "Your classifier")


def run_joined_splits(dataset: PictureSet) -> Result:
    """Train on all the splits' training lists at once, and score on all their test lists.

    This leaks, on purpose: it is how the article's 94.6% can be had. `Result.seen` marks the rows.
    """
    train = np.concatenate([split.train for split in dataset.splits])
    test = np.concatenate([split.test for split in dataset.splits])
    answers = [fit_and_predict(make_classifier("article"), dataset, train, test)]
    title = f"{TITLES['article']}, splits joined"
    return _mark(answers, [(train, test)], dataset, title, allow_leak=True)


def ladder_recipes() -> tuple[str, ...]:
    """The `LADDER`, and "deep" at its top if the network can be had."""
    return LADDER if why_unavailable() else (*LADDER, "deep")


def run_ladder(dataset: PictureSet, recipes: Sequence[str] | None = None) -> list[Result]:
    """Run the protocol on several recipes; by default on all of :func:`ladder_recipes`."""
    return [run_protocol(recipe, dataset) for recipe in recipes or ladder_recipes()]


def _predict_splits(recipe: str | Pipeline, dataset: PictureSet) -> Iterator[np.ndarray]:
    """Yield the predictions for each split's test pictures."""
    if recipe == "tuned":
        yield from predict_with_best_settings(dataset)
        return
    model = make_classifier(recipe) if isinstance(recipe, str) else recipe
    enough_for_words = len(never_tested(dataset)) >= len(dataset.splits[0].train) / 2
    if type(model[0]) in (BagOfWords, FisherFeatures) and enough_for_words:
        # Cutting blocks is most of the work, so asking for one of these two answers both.
        pair = ["words", "fisher"]
        if recipe in pair:
            models = [make_classifier(name) for name in pair]
            yield from predict_with_shared_words(models, dataset)[pair.index(recipe)]
        else:
            yield from predict_with_shared_words([model], dataset)[0]
        return
    with progress("Training and testing", len(dataset.splits), "split") as bar:
        for train, _, test in dataset.splits:
            yield fit_and_predict(model, dataset, train, test)
            bar.update()


def _mark(
    answers: Iterable[np.ndarray],
    exams: Sequence[tuple[np.ndarray, np.ndarray]],
    dataset: PictureSet,
    title: str,
    *,
    allow_leak: bool = False,
) -> Result:
    """Check each pair of training and test indices for a leak, and only then take the answers."""
    copies = find_copies(dataset.pictures)
    leaks = [check_for_leak(copies, train, test, allow_leak=allow_leak) for train, test in exams]
    parts = [
        (np.full(len(test), number), test, dataset.labels[test], predicted, *leaks[number])
        for number, ((_, test), predicted) in enumerate(zip(exams, answers, strict=True))
    ]
    return Result(title, dataset.name, *map(np.concatenate, zip(*parts, strict=True)))
