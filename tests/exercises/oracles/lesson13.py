"""Lesson 13's exercises, worked out another way."""

import numpy as np
from sklearn.metrics import hinge_loss


def fold_directions(directed):
    angles = np.arange(directed.shape[-1]) * 360 // directed.shape[-1] % 180
    return np.stack([directed[..., angles == a].sum(axis=-1) for a in np.unique(angles)], axis=-1)


def svm_cost(features, labels, weights, bias, lam):
    scores = [np.dot(row, weights) + bias for row in features]
    # Two examples with no loss tell scikit-learn that there are two classes.
    return (
        hinge_loss([*labels, 1, -1], [*scores, 1, -1]) * (1 + 2 / len(labels))
        + lam * np.linalg.norm(weights) ** 2 / 2
    )
