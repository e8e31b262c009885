"""Gradient descent in plain NumPy, for the toy problems of lessons 13 and 15."""

from collections.abc import Iterator

import numpy as np


def descend_hinge(
    features: np.ndarray, labels: np.ndarray, lam: float, rate: float, steps: int
) -> Iterator[tuple[np.ndarray, float, float]]:
    """Train a linear SVM. Yield its weights, bias and cost at the start and after each step.

    Parameters
    ----------
    features : (N, D) ndarray
    labels : (N,) ndarray
        1 or −1.
    lam : float
        λ: how much large weights cost.
    rate : float
        The learning rate.
    steps : int

    Examples
    --------
    >>> path = descend_hinge(np.array([[1.0], [-1.0]]), np.array([1, -1]), 0, 0.5, steps=2)
    >>> [cost for weights, bias, cost in path]
    [1.0, 0.5, 0.0]
    """
    weights, bias = np.zeros(features.shape[1]), 0.0
    for _ in range(steps + 1):
        hinge = np.maximum(0, 1 - labels * (features @ weights + bias))
        yield weights, bias, float(lam / 2 * weights @ weights + hinge.mean())
        pull = labels * (hinge > 0) / len(labels)  # Only the examples with a loss pull.
        weights = weights + rate * (pull @ features - lam * weights)
        bias = bias + rate * pull.sum()


def two_layer_scores(
    points: np.ndarray, first: np.ndarray, second: np.ndarray, *, relu: bool = True
) -> np.ndarray:
    """Score ``(N, 2)`` points with ``(3, K)`` and ``(K + 1,)`` weights, each ending in biases."""
    opinions = points @ first[:-1] + first[-1]
    return (np.maximum(opinions, 0) if relu else opinions) @ second[:-1] + second[-1]


def train_two_layers(
    points: np.ndarray, labels: np.ndarray, units: int, *, relu: bool = True, steps: int = 300
) -> tuple[np.ndarray, np.ndarray]:
    """Fit :func:`two_layer_scores` to points between −1 and 1, by descent on the hinge loss."""
    # The units start out facing different ways, so that they learn different things.
    angles = 2 * np.pi * np.arange(units) / units - np.pi / 4
    first, second = np.array([np.cos(angles), np.sin(angles), 0 * angles]), np.zeros(units + 1)
    inputs = np.column_stack([points, np.ones(len(points))])
    for _ in range(steps):
        sums = inputs @ first
        is_on = sums > 0 if relu else np.ones(sums.shape)
        opinions = sums * is_on
        pull = 0.5 * labels * (labels * (opinions @ second[:-1] + second[-1]) < 1) / len(labels)
        first += inputs.T @ (pull[:, None] * is_on) * second[:-1]
        second[:-1] += pull @ opinions
        second[-1] += pull.sum()
    return first, second
