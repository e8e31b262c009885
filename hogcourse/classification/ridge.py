"""A linear classifier for few pictures and very many features, with honest probabilities."""

from typing import Any, Self

import numpy as np
from scipy.linalg import inv
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax, softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data


def solve_ridge(
    X: np.ndarray, targets: np.ndarray, alpha: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Fit ``X @ weights + offsets`` to the `targets`, with a penalty on large values.

    Parameters
    ----------
    X : (pictures, features) ndarray
    targets : (pictures, classes) ndarray
    alpha : float

    Returns
    -------
    weights : (features, classes) ndarray
    offsets : (classes,) ndarray
    held_out : (pictures, classes) ndarray
        The scores that each picture would have got, had it been left out of the fit.
    """
    # The weights are a mix of the rows, so the system has one equation for each picture, not
    # for each feature. Adding 1 to every product is a constant feature, which gives the offsets.
    products = (X @ X.T).astype(float) + 1
    products[np.diag_indices(len(X))] += alpha
    inverse = inv(products, overwrite_a=True)
    mix = inverse @ targets
    held_out = targets - mix / inverse.diagonal()[:, None]
    return X.T @ mix.astype(X.dtype), mix.sum(axis=0), held_out


def fit_temperature(scores: np.ndarray, labels: np.ndarray) -> float:
    """The temperature at which ``softmax(scores / temperature)`` has the least log loss.

    Parameters
    ----------
    scores : (pictures, classes) ndarray
        Of pictures that the classifier did not learn from.
    labels : (pictures,) ndarray of int
    """
    # Twenty right answers out of twenty do not prove certainty: allow for one unseen mistake.
    doubt = 1 / (len(labels) + 2)
    wanted = np.full(scores.shape, doubt / (scores.shape[1] - 1))
    wanted[np.arange(len(labels)), labels] = 1 - doubt

    def log_loss(inverse_temperature: float) -> float:
        return -np.sum(wanted * log_softmax(inverse_temperature * scores, axis=1))

    # The lower bound keeps the classes in order even where the scores have proved worthless.
    return 1 / float(minimize_scalar(log_loss, bounds=(0.01, 200), method="bounded").x)


class CalibratedRidge(ClassifierMixin, BaseEstimator):
    """Ridge regression onto each class, calibrated on each picture in turn while it is held out.

    Parameters
    ----------
    alpha : float
        The penalty on large weights. The default suits rows of length 1.

    Examples
    --------
    >>> rows = np.array([[1, 0], [0.9, 0.1], [0, 1], [0.1, 0.9]])
    >>> CalibratedRidge().fit(rows, ["tulip", "tulip", "iris", "iris"]).predict([[0.8, 0.3]])
    array(['tulip'], dtype='<U5')
    """

    def __init__(self, alpha: float = 0.03) -> None:
        self.alpha = alpha

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from ``(pictures, features)`` and one label for each row."""
        X, y = validate_data(self, X, y, dtype=[np.float64, np.float32])
        check_classification_targets(y)
        if not self.alpha > 0:
            raise ValueError(f"alpha is {self.alpha!r}; use a number above 0.")
        self.classes_, labels = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError("The labels hold one class only; give at least two.")
        targets = np.eye(len(self.classes_))[labels]
        weights, offsets, held_out = solve_ridge(X, targets, self.alpha)
        temperature = fit_temperature(held_out, labels)
        self.weights_, self.offsets_ = weights / temperature, offsets / temperature
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        """The ``(pictures, classes)`` probabilities, given that each is of a known class."""
        check_is_fitted(self)
        X = validate_data(self, X, reset=False, dtype=[np.float64, np.float32])
        return softmax(X @ self.weights_ + self.offsets_, axis=1)

    def predict(self, X: Any) -> np.ndarray:
        """The most likely class of each row."""
        most_likely = self.predict_proba(X).argmax(axis=1)
        return self.classes_[most_likely]
