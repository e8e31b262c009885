"""Exercises for lesson 09: leaks and luck."""

import numpy as np

from ._engine import Exercise


def count_shared(train: np.ndarray, test: np.ndarray) -> int:
    return int(np.isin(test, train).sum())


def accuracy_on_new(reported: float, overlap: float) -> float:
    return (reported - overlap) / (1 - overlap)


EXERCISES = [
    Exercise(
        solution=count_shared,
        cases=[(np.array([1, 2, 2, 2, 2, 5]), np.array([7, 2, 2, 8, 1, 9, 6]))],
        inputs=lambda draw: (draw.whole(0, 7, "N"), draw.whole(0, 7, "M")),
        mistakes={
            "You are counting different pictures. A picture that is asked twice earns two "
            "marks, so count test rows.": lambda train, test: len(set(train) & set(test)),
            "You are counting training rows that occur in the test. Ask it the other way round.": (
                lambda train, test: count_shared(test, train)
            ),
            "Those are the new rows. Count the others.": (
                lambda train, test: len(test) - count_shared(train, test)
            ),
            "That is the share of the rows. Return how many there are.": (
                lambda train, test: count_shared(train, test) / len(test)
            ),
        },
        hints=[
            "Go through `test`, and ask of each number whether it is `in train`.",
            "`np.isin(a, b)` says for each element of `a` whether it occurs in `b`.",
        ],
    ),
    Exercise(
        solution=accuracy_on_new,
        cases=[(0.8, 0.5), (0.7, 0.0), (0.946, 884 / 1020), (0.92, 0.9)],
        inputs=lambda draw: (draw.whole(60, 100) / 100, draw.whole(0, 60) / 100),
        mistakes={
            "You took the free marks away, but the remaining marks were earned on fewer "
            "pictures. Divide by the share that is new.": (
                lambda reported, overlap: reported - overlap
            ),
            "That shrinks the whole score. Take away the free marks "
            "first, then divide by the share that is new.": lambda reported, overlap: (
                reported * (1 - overlap)
            ),
            "Subtract first, and then divide: the subtraction needs brackets.": (
                lambda reported, overlap: reported - overlap / (1 - overlap)
            ),
            "That is the error on the new pictures. The accuracy is 1 minus it.": (
                lambda reported, overlap: (1 - reported) / (1 - overlap)
            ),
        },
        hints=[
            "Start from `reported = overlap * 1 + (1 - overlap) * new`.",
            "Subtract `overlap` from both sides, and then divide.",
        ],
    ),
]
