"""Lesson 13's exercises, worked out another way."""

import numpy as np
from sklearn.metrics import hinge_loss


def fold_directions(directed):
    angles = np.arange(directed.shape[-1]) * 360 // directed.shape[-1] % 180
    return np.stack([directed[..., angles == a].sum(axis=-1) for a in np.unique(angles)], axis=-1)


def svm_cost(features, labels, weights, bias, lam):
    scores = [np.dot(row, weights) + bias for row in features]
    return hinge_loss(labels, scores) + lam * np.linalg.norm(weights) ** 2 / 2
