"""Exercises for lesson 08: a flower classifier."""

import numpy as np

from ._engine import Exercise


def count_confusions(truth: np.ndarray, predicted: np.ndarray, classes: int) -> np.ndarray:
    counts = np.zeros((classes, classes), dtype=int)
    for true_kind, answer in zip(truth, predicted, strict=True):
        counts[true_kind, answer] += 1
    return counts


def standardise(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    return (test - train.mean(axis=0)) / train.std(axis=0)


EXERCISES = [
    Exercise(
        solution=count_confusions,
        cases=[(np.array([0, 0, 0, 1]), np.array([0, 1, 1, 1]), 2)],
        inputs=lambda draw: (*draw.whole(0, draw.length("K") - 1, 2, "N"), draw.length("K")),
        mistakes={
            "Your rows and columns are swapped: the true kind picks the row.": (
                lambda truth, predicted, classes: count_confusions(predicted, truth, classes)
            ),
            "No count gets past 1. Add 1 with `+=`, for one picture at a time: `= 1` forgets the "
            "earlier pictures, and so does indexing with whole arrays.": (
                lambda truth, predicted, n: count_confusions(truth, predicted, n).clip(max=1)
            ),
            "You count only the right answers. The mistakes belong off the diagonal.": (
                lambda truth, predicted, n: count_confusions(truth, predicted, n) * np.eye(n)
            ),
        },
        hints=[
            "Start from `np.zeros((classes, classes))`. Each picture adds 1 to one square.",
            "Loop over `zip(truth, predicted)`: the first of each pair is the row.",
        ],
    ),
    Exercise(
        solution=standardise,
        cases=[(np.array([[0.0, 10.0], [2.0, 30.0]]), np.array([[1.0, 40.0], [4.0, 0.0]]))],
        inputs=lambda draw: (draw.scattered(draw.length("N") + 2, "D"), draw.numbers("M", "D")),
        mistakes={
            "You measured the test rows themselves. Both figures must come from `train`.": (
                lambda train, test: standardise(test, test)
            ),
            "You measured both sets together, which lets the test rows into the training.": (
                lambda train, test: standardise(np.vstack([train, test]), test)
            ),
            "You took one mean for the whole table. Each column needs its own: `axis=0`.": (
                lambda train, test: (test - train.mean()) / train.std()
            ),
            "You rescaled the training rows. Measure those, but return the test rows.": (
                lambda train, test: standardise(train, train)
            ),
            "Subtract first, and then divide: the subtraction needs brackets.": (
                lambda train, test: test - train.mean(axis=0) / train.std(axis=0)
            ),
            "You divided by the variance. Use its square root, `std`.": (
                lambda train, test: (test - train.mean(axis=0)) / train.var(axis=0)
            ),
        },
        hints=[
            "Which of the two tables may a classifier learn from?",
            "`train.mean(axis=0)` and `train.std(axis=0)` have one number for each column.",
        ],
    ),
]
