"""A mixture of Gaussians, and the sums that make a Fisher vector, as the formulas state them.

`points` are ``(points, dimensions)``. Each Gaussian has one of the `shares`, one row of the
`means` and one row of the `variances`.
"""

import numpy as np


def share_out(
    points: np.ndarray, shares: np.ndarray, means: np.ndarray, variances: np.ndarray
) -> np.ndarray:
    """How much each point belongs to each Gaussian, as ``(Gaussians, points)``."""
    z = (points - means[:, None]) / np.sqrt(variances[:, None])  # in standard deviations
    bells = np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi * variances[:, None])
    heights = shares[:, None] * bells.prod(axis=2)
    return heights / heights.sum(axis=0)


def measure_gaussians(
    points: np.ndarray, belonging: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each Gaussian's share, mean and variance, from the points that belong to it."""
    counts = belonging.sum(axis=1, keepdims=True)
    means = belonging @ points / counts
    variances = belonging @ points**2 / counts - means**2
    return counts[:, 0] / len(points), means, variances


def fisher_sums(
    points: np.ndarray, shares: np.ndarray, means: np.ndarray, variances: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The points' shift from each Gaussian, and their spread about it; both shaped as `means`."""
    belonging = share_out(points, shares, means, variances)[:, :, None]
    z = (points - means[:, None]) / np.sqrt(variances[:, None])
    return np.mean(belonging * z, axis=1), np.mean(belonging * (z**2 - 1), axis=1)
