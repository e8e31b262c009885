"""The explorer for lesson 08: a classifier's mistakes."""

from collections.abc import Sequence

import numpy as np

from ..classification.results import Result
from ..datasets.collection import PictureSet
from ..plots.flowers import contact_sheet, square, square_reader
from .controls import choice, slider
from .explorer import Explorer, View


def explore_mistakes(flowers: PictureSet, results: Sequence[Result]) -> Explorer:
    """Browse the test pictures of one kind, mistakes first, beside what they were taken for."""
    by_title, tile = {result.title: result for result in results}, square_reader(flowers)

    def examples(label: int, split: int) -> np.ndarray:
        train = flowers.splits[split].train
        return contact_sheet([tile(index) for index in train[flowers.labels[train] == label][:4]])

    def draw(classifier: str, kind: int, number: int) -> View:
        result = by_title[classifier]
        rows = np.flatnonzero(result.truth == kind)
        rows = rows[np.argsort(result.correct[rows], kind="stable")]
        row, wrong = rows[number - 1], np.sum(~result.correct[rows])
        truth, answer = (
            flowers.class_names[each[row]] for each in (result.truth, result.predicted)
        )
        verdict = "✓ Rightly called" if result.correct[row] else "✗ Taken for"
        same_exam = (
            f"{other.title}: {flowers.class_names[other.predicted[row]]}" for other in results
        )
        return View(
            {
                f"{verdict}: {answer}": square(flowers.pictures[result.picture[row]]),
                f"Training pictures: {answer}": examples(result.predicted[row], result.split[row]),
                f"The true kind: {truth}": examples(kind, result.split[row]),
            },
            f"{wrong} of the {len(rows)} answers about this kind are wrong; they come first.\n"
            f"{'. '.join(same_exam)}.",
        )

    controls = {
        "classifier": choice("Classifier", list(by_title)),
        "kind": choice("True kind", {name: k for k, name in enumerate(flowers.class_names)}),
        "number": slider("Test picture", 1, int(np.bincount(results[0].truth).min()), 1),
    }
    return Explorer("The mistakes", draw, controls, credit=f"Pictures: {flowers.name}")
