"""A decision tree and a random forest (Breiman, 2001), for two classes labelled 0 and 1."""

from typing import NamedTuple

import numpy as np


class Cut(NamedTuple):
    """The question "is this feature above this threshold?", and what follows each answer."""

    feature: int
    threshold: float
    no: "Tree"
    yes: "Tree"


Tree = Cut | float
"""A question, or a leaf: the share of class 1 among the training points that ended there."""


def impurity(share: np.ndarray) -> np.ndarray:
    """The Gini impurity of a group in which class 1 has this share."""
    return 1 - share**2 - (1 - share) ** 2


def best_threshold(values: np.ndarray, labels: np.ndarray) -> tuple[float, float]:
    """Try a cut between each pair of neighbours; return the least impurity, and its threshold.

    Parameters
    ----------
    values, labels : (points,) ndarray
        One feature, which must take two or more values, and each point's class.

    Examples
    --------
    >>> best_threshold(np.array([1, 2, 4, 5]), np.array([0, 0, 1, 1]))
    (0.0, 3.0)
    """
    distinct = np.unique(values)
    thresholds = (distinct[:-1] + distinct[1:]) / 2
    yes = values[:, None] > thresholds  # (points, thresholds)
    mixed = np.zeros(len(thresholds))
    for group in (yes, ~yes):
        size = group.sum(axis=0)
        mixed += size / len(labels) * impurity(labels @ group / size)
    return float(mixed.min()), float(thresholds[mixed.argmin()])


def grow_tree(
    points: np.ndarray, labels: np.ndarray, depth: int, rng: np.random.Generator | None = None
) -> Tree:
    """Ask the best question, and then grow a smaller tree on each side of it.

    Parameters
    ----------
    points : (points, features) ndarray
    labels : (points,) ndarray of 0 and 1
    depth : int
        The most questions on the way to any leaf.
    rng : numpy.random.Generator, optional
        Draws the one feature that each question may use, as in a forest.
    """
    share = float(labels.mean())
    features = np.flatnonzero((points != points[0]).any(axis=0))  # those that can be cut
    if depth == 0 or share in (0, 1) or len(features) == 0:
        return share
    if rng:  # a forest's tree may look at one random feature only
        features = features[rng.integers(len(features), size=1)]
    _, threshold, feature = min((*best_threshold(points[:, f], labels), f) for f in features)
    yes = points[:, feature] > threshold
    sides = (grow_tree(points[side], labels[side], depth - 1, rng) for side in (~yes, yes))
    return Cut(int(feature), threshold, *sides)


def ask_tree(tree: Tree, points: np.ndarray) -> np.ndarray:
    """Follow each of the ``(points, features)`` to its leaf, and return the leaves' shares."""
    if not isinstance(tree, Cut):
        return np.full(len(points), tree)
    yes = points[:, tree.feature] > tree.threshold
    return np.where(yes, ask_tree(tree.yes, points), ask_tree(tree.no, points))


def grow_forest(
    points: np.ndarray, labels: np.ndarray, trees: int, depth: int, seed: int = 0
) -> list[Tree]:
    """Grow each tree on its own random draw of the points, in which some come up twice."""
    forest = []
    for number in range(trees):
        rng = np.random.default_rng([seed, number])
        drawn = rng.integers(len(points), size=len(points))
        forest.append(grow_tree(points[drawn], labels[drawn], depth, rng))
    return forest
