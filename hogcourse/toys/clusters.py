"""Learning without labels: k-means (Lloyd, 1982) and principal component analysis."""

import numpy as np


def assign_points(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """The number of the nearest centre to each point."""
    distances = np.linalg.norm(points[:, None] - centres, axis=2)  # (points, centres)
    return distances.argmin(axis=1)


def move_centres(points: np.ndarray, nearest: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Move each centre to the mean of its points. A centre that has none stays where it is."""
    moved = centres.astype(float)
    for number in np.unique(nearest):
        moved[number] = points[nearest == number].mean(axis=0)
    return moved


def principal_components(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The directions in which the points vary, as rows, and the variance along each; most first.

    Examples
    --------
    >>> directions, variances = principal_components(np.array([[0.0, 1.0], [0.0, 5.0]]))
    >>> np.abs(directions[0]), variances
    (array([0., 1.]), array([4., 0.]))
    """
    centred = points - points.mean(axis=0)
    covariance = centred.T @ centred / len(points)
    variances, directions = np.linalg.eigh(covariance)  # the least comes first
    return directions.T[::-1], variances[::-1]
