"""Exercises and quiz for lesson 10: levelling up."""

import numpy as np

from .exercise import Exercise
from .question import Question


def pattern_code(patch: np.ndarray) -> int:
    worth = np.array([[8, 4, 2], [16, 0, 1], [32, 64, 128]])
    return int(np.sum(worth * (patch >= patch[1, 1])))


def honest_score(validation: np.ndarray, test: np.ndarray) -> float:
    chosen = validation.argmax(axis=0)  # one setting for each split
    return test[chosen, np.arange(test.shape[1])].mean()


_rng = np.random.default_rng(10)

EXERCISES = [
    Exercise(
        solution=pattern_code,
        cases=[
            (np.array([[1, 2, 9], [3, 5, 7], [2, 5, 1]]),),
            (np.full((3, 3), 4),),
            (np.array([[9, 8, 1], [7, 6, 2], [1, 3, 2]]),),
        ],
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
                lambda patch: pattern_code(patch).bit_count()
            ),
        },
        hints=[
            "`patch >= patch[1, 1]` is a 3 × 3 table of true and false.",
            "Write the neighbours' worths as a 3 × 3 array with 0 in the middle; multiply and sum.",
        ],
    ),
    Exercise(
        solution=honest_score,
        cases=[
            (
                np.array([[0.6, 0.4], [0.5, 0.7], [0.3, 0.2]]),
                np.array([[0.5, 0.3], [0.4, 0.6], [0.9, 0.8]]),
            ),
            (_rng.uniform(size=(6, 3)), _rng.uniform(size=(6, 3))),
        ],
        mistakes={
            "You let the test scores choose. Choose by `validation`, and only read `test`.": (
                lambda validation, test: test.max(axis=0).mean()
            ),
            "You report the winners' validation scores, which flatter them. Report their test "
            "scores.": lambda validation, test: validation.max(axis=0).mean(),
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

QUIZ = [
    Question(
        "A cloud passes, and every pixel gets darker by a third. What happens to the LBP codes?",
        {
            "They hardly change": "Each bit asks only which of two pixels "
            "is brighter, and dimming both does not change that.",
            "They fall by a third": "A code is a label for a pattern, not an amount of light.",
            "They all become 0": "That takes a centre that is brighter than all its neighbours.",
        },
        right=0,
    ),
    Question(
        "You try 64 settings and report the best one's validation score. It is likely to be",
        {
            "too low": "Taking the highest of many noisy scores pushes the other way.",
            "just right, since nothing was trained on them": "Choosing is a kind of training, "
            "with the setting as the thing that is learnt.",
            "too high": "The winner is good and was also lucky on those pictures. The luck does "
            "not come along to new ones.",
        },
        right=2,
    ),
    Question(
        "Why can large cells suit flowers, when small cells suit pedestrians?",
        {
            "Flowers have no fine detail": "They have plenty. It is just never in the same place.",
            "Large cells give more numbers": "They give far fewer.",
            "Flowers are not lined up in their pictures": "A pedestrian's head is always at the "
            "top of the window. A petal can be anywhere, so a cell must be large to catch it.",
        },
        right=2,
    ),
]
