"""Exercises for lesson 10b: choosing settings."""

import numpy as np

from ._engine import Exercise


def leave_one_out(rows: np.ndarray, labels: np.ndarray) -> float:
    right = 0
    for held_out, row in enumerate(rows):
        distances = np.linalg.norm(rows - row, axis=1)
        distances[held_out] = np.inf  # a row must not find itself
        right += labels[distances.argmin()] == labels[held_out]
    return right / len(rows)


def honest_score(validation: np.ndarray, test: np.ndarray) -> float:
    chosen = validation.argmax(axis=0)  # one setting for each split
    return test[chosen, np.arange(test.shape[1])].mean()


def _distances(rows: np.ndarray) -> np.ndarray:
    return np.linalg.norm(rows[:, None] - rows, axis=2)


def _without_renumbering(rows: np.ndarray, labels: np.ndarray) -> float:
    others = _distances(rows)[~np.eye(len(rows), dtype=bool)].reshape(len(rows), -1)
    return np.mean(labels[others.argmin(axis=1)] == labels)


EXERCISES = [
    Exercise(
        solution=leave_one_out,
        cases=[
            (np.array([[0.0], [1.0], [3.0], [7.0], [8.0]]), np.array([0, 0, 1, 1, 0])),
            (np.array([[4.0], [4.0], [0.0]]), np.array([1, 1, 0])),
        ],
        inputs=lambda draw: (draw.scattered("N", "D"), draw.whole(0, 2, "N")),
        mistakes={
            "Every answer is right, as happens if each row finds itself. Leave it out.": (
                lambda rows, labels: 1.0
            ),
            "That is the number of right answers. Divide by the number of rows.": (
                lambda rows, labels: leave_one_out(rows, labels) * len(rows)
            ),
            "You are taking the farthest row. Use `argmin`.": (
                lambda rows, labels: np.mean(labels[_distances(rows).argmax(axis=1)] == labels)
            ),
            "Once a row is deleted, the later rows move up by one. Delete its label too.": (
                _without_renumbering
            ),
        },
        hints=[
            "For one row, `np.linalg.norm(rows - row, axis=1)` is its distance to every row.",
            "Set the row's distance to itself to `np.inf`, and then take the `argmin`.",
        ],
    ),
    Exercise(
        solution=honest_score,
        cases=[
            (
                np.array([[0.6, 0.4], [0.5, 0.7], [0.3, 0.2]]),
                np.array([[0.5, 0.3], [0.4, 0.6], [0.9, 0.8]]),
            ),
            (np.array([[0.5], [0.5], [0.4]]), np.array([[0.2], [0.6], [0.9]])),
        ],
        inputs=lambda draw: (0.5 + draw.scores("N", "K") / 50, draw.whole(0, 100, "N", "K") / 100),
        tied="validation",
        mistakes={
            "You let the test scores choose. Choose by `validation`, and only read `test`.": (
                lambda validation, test: test.max(axis=0).mean()
            ),
            "You report the winners' validation scores, which flatter them. Report their test "
            "scores.": lambda validation, test: validation.max(axis=0).mean(),
            "You average each winner over all the splits. Read only its own split's column.": (
                lambda validation, test: test[validation.argmax(axis=0)].mean()
            ),
            "You chose one setting for all the splits. One split's validation pictures are "
            "another's test pictures, so each must choose its own.": (
                lambda validation, test: test[validation.mean(axis=1).argmax()].mean()
            ),
        },
        hints=[
            "For each column, find the row with the best validation score: `argmax(axis=0)`.",
            "Read that same row and column from `test`, and average over the columns.",
        ],
    ),
]
