"""Exercises for lesson 15: harder negatives."""

import numpy as np

from ._engine import Case, Draw, Exercise


def hardest(scores: np.ndarray, limit: int) -> np.ndarray:
    order = np.argsort(-scores)
    return order[scores[order] > -1][:limit]


def recall_by_group(found: np.ndarray, group: np.ndarray) -> np.ndarray:
    return np.bincount(group, weights=found) / np.bincount(group)


def _groups(draw: Draw) -> Case:
    _, group = np.unique(draw.whole(0, 4, "N"), return_inverse=True)  # so that none is empty
    return draw.marks("N"), group


EXERCISES = [
    Exercise(
        solution=hardest,
        cases=[(np.array([-3.0, 0.5, -0.4, 2.0]), 3), (np.array([-1.0, 0.5]), 2)],
        inputs=lambda draw: (draw.scores("N"), draw.whole(1, 6)),
        tied="scores",
        mistakes={
            "You keep only scores above 0. Between −1 and 0 a window still has a hinge loss.": (
                lambda scores, limit: hardest(scores - 1, limit)
            ),
            "You are filling the list with easy windows. Leave out those at −1 or below.": (
                lambda scores, limit: np.argsort(-scores)[:limit]
            ),
            "Your list starts with the mildest mistake. `np.argsort` puts the lowest first.": (
                lambda scores, limit: hardest(scores, len(scores))[::-1][:limit]
            ),
            "Those are the scores. Return their positions.": (
                lambda scores, limit: scores[hardest(scores, limit)]
            ),
        },
        hints=[
            "`np.argsort(-scores)` lists the positions from the highest score down.",
            "Filter that list with `scores[order] > -1`, and then slice it.",
        ],
    ),
    Exercise(
        solution=recall_by_group,
        cases=[(np.array([True, True, True, False, False, True]), np.array([0, 0, 0, 0, 1, 1]))],
        inputs=_groups,
        mistakes={
            "You divide by all the faces, which makes any small group look bad. "
            "Divide by the group's own size.": (
                lambda found, group: np.bincount(group, found) / len(found)
            ),
            "That is each group's share of the faces found. How much of the group is found?": (
                lambda found, group: np.bincount(group, found) / found.sum()
            ),
            "That is the share missed. Recall is the share found.": (
                lambda found, group: recall_by_group(~found, group)
            ),
        },
        hints=[
            "`found[group == 0]` picks one group's faces.",
            "The mean of booleans is the share that are true. Do that for each group in turn.",
        ],
    ),
]
