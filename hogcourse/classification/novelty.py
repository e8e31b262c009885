"""When to answer "none of these", which the field calls novelty detection.

Probabilities cannot tell, because they sum to 1 however strange the picture is. Raw scores can,
above all if the classifier was also fitted to give scores of 0 to some background pictures.
"""

import numpy as np

from .vocabulary import closeness

KEPT = 0.96
"""The least share of a large training set that passes the threshold while it is left out."""


def familiarity(scores: np.ndarray) -> np.ndarray:
    """From raw ``(pictures, classes)`` scores to about 1 for a known class and 0 for background.

    The best score says whether a picture is like one class. The sum says whether it is more like
    the classes together than like the background, whose scores were all fitted to 0.

    Examples
    --------
    >>> familiarity(np.array([[1.0, 0.0], [0.5, 0.5], [0.5, -0.5]]))
    array([1.   , 0.575, 0.425])
    """
    return 0.85 * scores.max(axis=1) + 0.15 * scores.sum(axis=1)


def fit_threshold(held_out: np.ndarray) -> float:
    """The lowest :func:`familiarity` that still counts as a known class.

    Parameters
    ----------
    held_out : (pictures, classes) ndarray
        The scores of pictures of known classes, from a classifier that did not learn from them.
    """
    count, classes = held_out.shape
    # On an easy set every score is near 1, and a threshold there would turn away any picture that
    # is a little different, so there is a cap. It is higher for few classes, because a stranger's
    # scores are then shared among fewer names.
    kept, cap = KEPT, 0.42 + 0.16 / classes
    if count < 300:  # One odd photo must not set the threshold, and new ones will vary more.
        kept, cap = 0.9, min(0.31 + 0.55 / classes, 0.5)
    return float(min(np.quantile(familiarity(held_out), 1 - kept, method="lower"), cap))


def squared_distances(rows: np.ndarray, means: np.ndarray) -> np.ndarray:
    """From each of the `rows` to each of the `means`, as ``(rows, means)``."""
    return np.vecdot(rows, rows)[:, None] - 2 * closeness(rows, means)


def fit_distance_limit(rows: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, float]:
    """Each class's mean row, and the squared distance from it beyond which a row is strange."""
    counts = np.bincount(labels)
    means = np.array([rows[labels == label].mean(axis=0) for label in range(len(counts))])
    distances = squared_distances(rows, means)
    # A row draws its own class's mean towards itself, which a new row would not do.
    distances[np.arange(len(rows)), labels] *= (counts / np.maximum(counts - 1, 1))[labels] ** 2
    # With many classes the scores tell strangers well, so there is room for another's handwriting.
    room = np.clip(len(counts) / 5, 1, 2)
    # The constant lets a fixed camera's shots, which hardly differ at all, change a little.
    return means, float(room * np.quantile(distances.min(axis=1), 0.99) + 0.2)
