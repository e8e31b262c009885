"""A curve through some points: ridge regression, overfitting and cross-validation."""

import numpy as np


def fit_ridge(rows: np.ndarray, targets: np.ndarray, penalty: float) -> np.ndarray:
    """Find the weights with the least sum of squared errors + `penalty` × sum of squared weights.

    Parameters
    ----------
    rows : (points, features) ndarray
    targets : (points,) or (points, classes) ndarray
    penalty : float

    Examples
    --------
    >>> fit_ridge(np.array([[1.0], [2.0]]), np.array([2.0, 4.0]), penalty=5)
    array([1.])
    """
    # The penalty acts like one more row for each weight, whose target is 0.
    features = rows.shape[1]
    rows = np.concatenate([rows, np.sqrt(penalty) * np.eye(features)])
    targets = np.concatenate([targets, np.zeros((features, *targets.shape[1:]))])
    return np.linalg.lstsq(rows, targets)[0]


def curve_at(new_x: np.ndarray, points: np.ndarray, degree: int, penalty: float = 0) -> np.ndarray:
    """Fit a polynomial to the ``(points, 2)`` x and y, and return its height at each `new_x`."""
    powers = np.arange(degree + 1)
    weights = fit_ridge(points[:, :1] ** powers, points[:, 1], penalty)
    return new_x[:, None] ** powers @ weights


def typical_error(errors: np.ndarray) -> float:
    """The root of the mean of the squared errors."""
    return float(np.sqrt(np.mean(errors**2)))


def cross_validate(points: np.ndarray, fold_of: np.ndarray, degree: int) -> np.ndarray:
    """Each point's error, under a curve that was fitted without that point's fold.

    Parameters
    ----------
    points : (points, 2) ndarray
    fold_of : (points,) ndarray of int
    degree : int
    """
    errors = np.zeros(len(points))
    for fold in np.unique(fold_of):
        held_out = fold_of == fold
        x, y = points[held_out].T
        errors[held_out] = curve_at(x, points[~held_out], degree) - y
    return errors
