"""Exercises for lesson 10: levelling up."""

import numpy as np

from ._engine import Case, Draw, Exercise


def pattern_code(patch: np.ndarray) -> int:
    worth = np.array([[8, 4, 2], [16, 0, 1], [32, 64, 128]])
    return int(np.sum(worth * (patch >= patch[1, 1])))


def rbf_score(
    point: np.ndarray, support: np.ndarray, votes: np.ndarray, offset: float, gamma: float
) -> float:
    squared_distances = np.sum((support - point) ** 2, axis=1)
    return votes @ np.exp(-gamma * squared_distances) + offset


def _without_squaring(
    point: np.ndarray, support: np.ndarray, votes: np.ndarray, offset: float, gamma: float
) -> float:
    return votes @ np.exp(-gamma * np.linalg.norm(support - point, axis=1)) + offset


def _trained_svm(draw: Draw) -> Case:
    point, support, votes = draw.numbers("D"), draw.numbers("N", "D"), draw.numbers("N")
    return point, support, votes, draw.numbers(), draw.pick(0.05, 0.25, 2.0)


EXERCISES = [
    Exercise(
        solution=pattern_code,
        cases=[(np.array([[1, 2, 9], [3, 5, 7], [2, 5, 1]]),)],
        inputs=lambda draw: (draw.pick(draw.picture(3, 3), draw.numbers(3, 3)),),
        mistakes={
            "A neighbour that equals the centre counts too: use `>=`.": (
                lambda patch: 255 - pattern_code(-patch)
            ),
            "You are marking the darker neighbours. Mark those that are at least as bright.": (
                lambda patch: 255 - pattern_code(patch)
            ),
            "You are going clockwise. From the right, go up: row numbers fall.": (
                lambda patch: pattern_code(patch[::-1])
            ),
            "You are counting the bright neighbours. Each has its own worth: 1, 2, 4, ...": (
                lambda patch: pattern_code(patch).bit_count(),
                lambda patch: pattern_code(patch).bit_count() + 1,  # with the centre itself
            ),
        },
        hints=[
            "`patch >= patch[1, 1]` is a 3 × 3 table of true and false.",
            "Write the neighbours' worths as a 3 × 3 array with 0 in the middle; multiply and sum.",
        ],
    ),
    Exercise(
        solution=rbf_score,
        cases=[(np.zeros(2), np.array([[0.0, 0.0], [2.0, 0.0]]), np.array([2.0, -1.0]), 0.5, 0.25)],
        inputs=_trained_svm,
        mistakes={
            "The kernel needs the squared distance: leave out the square root.": _without_squaring,
            "Far vectors are getting the loudest vote. The exponent needs its minus sign.": (
                lambda point, support, votes, b, gamma: rbf_score(point, support, votes, b, -gamma)
            ),
            "The offset is missing. Add it once, after the sum.": (
                lambda point, support, votes, b, gamma: rbf_score(point, support, votes, 0, gamma)
            ),
            "The offset is added once for each support vector. Add it once, after the sum.": (
                lambda point, support, votes, b, gamma: rbf_score(
                    point, support, votes, b * len(votes), gamma
                )
            ),
            "You have one distance for all the support vectors. Each needs its own: `axis=1`.": (
                lambda point, support, votes, b, gamma: (
                    votes.sum() * np.exp(-gamma * np.sum((support - point) ** 2)) + b
                )
            ),
            "Your score does not depend on `gamma`. Multiply each squared distance by it.": (
                lambda point, support, votes, b, gamma: rbf_score(point, support, votes, b, 1)
            ),
            "Those are dot products, as in a linear SVM. Use `np.exp(-gamma * distance**2)`.": (
                lambda point, support, votes, b, gamma: votes @ support @ point + b
            ),
        },
        hints=[
            "`support - point` has one row for each support vector. Square it, and sum each row.",
            "Turn those sums into `np.exp(-gamma * sums)`, multiply by the votes, and add up.",
        ],
    ),
]
