"""A linear classifier for few pictures and very many features, with honest probabilities."""

from typing import Any, Self

import numpy as np
from scipy.linalg import inv
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax, softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from .novelty import familiarity, fit_distance_limit, fit_threshold, squared_distances


def solve_ridge(
    X: np.ndarray, targets: np.ndarray, alpha: float, groups: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Fit ``X @ weights + offsets`` to the `targets`, with a penalty on large values.

    scikit-learn's ``RidgeCV`` is several times slower on Fisher vectors, and knows no groups.

    Parameters
    ----------
    X : (pictures, features) ndarray
    targets : (pictures, classes) ndarray
    alpha : float
    groups : (pictures,) ndarray of int, optional
        Pictures that share a number are left out together.

    Returns
    -------
    weights : (features, classes) ndarray
    offsets : (classes,) ndarray
    held_out : (pictures, classes) ndarray
        The scores that each picture would have got, had it been left out of the fit. This is
        leave-one-out cross-validation, and for ridge it needs no further fits.
    """
    # The weights are a mix of the rows, and a constant feature of 1 gives the offsets. The mix
    # needs the inverse of the rows' products; with many rows, that of the columns' is smaller.
    if len(X) <= X.shape[1]:
        inverse = _penalised_inverse((X @ X.T).astype(float) + 1, alpha)
        mix, diagonal = inverse @ targets, inverse.diagonal()

        def inverse_among(rows: np.ndarray) -> np.ndarray:
            return inverse[np.ix_(rows, rows)]
    else:
        padded = np.c_[X, np.ones(len(X))]
        solver = padded @ _penalised_inverse(padded.T @ padded, alpha)
        mix = (targets - padded @ (solver.T @ targets)) / alpha
        diagonal = (1 - np.vecdot(solver, padded)) / alpha

        def inverse_among(rows: np.ndarray) -> np.ndarray:
            return (np.eye(len(rows)) - solver[rows] @ padded[rows].T) / alpha

    held_out = targets - mix / diagonal[:, None]
    for group in () if groups is None else np.flatnonzero(np.bincount(groups) > 1):
        rows = np.flatnonzero(groups == group)
        held_out[rows] = targets[rows] - np.linalg.solve(inverse_among(rows), mix[rows])
    return X.T @ mix.astype(X.dtype), mix.sum(axis=0), held_out


def _penalised_inverse(products: np.ndarray, alpha: float) -> np.ndarray:
    products[np.diag_indices(len(products))] += alpha
    return inv(products.T, overwrite_a=True)  # it is symmetric, and this way round saves a copy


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
    """Ridge regression to a score of 1 for a picture's own class, and of 0 for the others.

    The temperature, and the limits for "none of these", are set by the scores that each training
    picture gets while it is left out.

    Parameters
    ----------
    alpha : float
        The penalty on large weights. The default suits rows of length 1.
    distance_columns : int
        Also answer "none of these" to a row that lies far from the mean of every class, in this
        many of its first columns.

    Attributes
    ----------
    held_out_ : (pictures, classes) ndarray
        The training pictures' leave-one-out scores.
    temperature_ : float
    threshold_ : float
        A picture whose familiarity is lower than this is "none of these".

    Examples
    --------
    >>> rows = np.array([[1, 0], [0.9, 0.1], [0, 1], [0.1, 0.9]])
    >>> CalibratedRidge().fit(rows, ["tulip", "tulip", "iris", "iris"]).predict([[0.8, 0.3]])
    array(['tulip'], dtype='<U5')
    """

    def __init__(self, alpha: float = 0.03, distance_columns: int = 0) -> None:
        self.alpha = alpha
        self.distance_columns = distance_columns

    def fit(self, X: Any, y: Any, groups: Any = None, background: np.ndarray | None = None) -> Self:
        """Learn from ``(pictures, features)`` and one label for each row.

        Rows that share a number in `groups`, such as copies of a photo, are left out together.
        The rows of `background` belong to no class, and are fitted to scores of 0.
        """
        X, y = validate_data(self, X, y, dtype=[np.float64, np.float32])
        check_classification_targets(y)
        if not self.alpha > 0:
            raise ValueError(f"alpha is {self.alpha!r}; use a number above 0.")
        self.classes_, labels = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError("The labels hold one class only; give at least two.")
        if self.distance_columns:
            self.means_, self.max_distance_ = fit_distance_limit(
                X[:, : self.distance_columns], labels
            )
        if background is not None:
            X = np.concatenate([X, background])
        targets = np.zeros((len(X), len(self.classes_)))
        targets[np.arange(len(labels)), labels] = 1
        together = None if groups is None else _usable_groups(np.asarray(groups), labels)
        self.weights_, self.offsets_, held_out = solve_ridge(X, targets, self.alpha, together)
        self.held_out_ = held_out[: len(labels)]
        self.temperature_ = fit_temperature(self.held_out_, labels)
        self.threshold_ = fit_threshold(self.held_out_)
        return self

    def scores(self, X: Any) -> np.ndarray:
        """The raw ``(pictures, classes)`` scores, which need not sum to 1."""
        check_is_fitted(self)
        X = validate_data(self, X, reset=False, dtype=[np.float64, np.float32])
        return X @ self.weights_ + self.offsets_

    def is_known(self, X: Any) -> np.ndarray:
        """Which rows are like some class. The others are "none of these"."""
        return self.accepts(X, self.scores(X))

    def accepts(self, X: Any, scores: np.ndarray) -> np.ndarray:
        """Do :meth:`is_known` for rows whose `scores` are at hand."""
        known = familiarity(scores) >= self.threshold_
        if self.distance_columns:
            rows = np.asarray(X)[:, : self.distance_columns]
            known &= squared_distances(rows, self.means_).min(axis=1) <= self.max_distance_
        return known

    def predict_proba(self, X: Any) -> np.ndarray:
        """The ``(pictures, classes)`` probabilities, given that each is of a known class."""
        return self.to_probabilities(self.scores(X))

    def to_probabilities(self, scores: np.ndarray) -> np.ndarray:
        """Turn raw scores into probabilities."""
        return softmax(scores / self.temperature_, axis=1)

    def predict(self, X: Any) -> np.ndarray:
        """The most likely class of each row."""
        most_likely = self.scores(X).argmax(axis=1)
        return self.classes_[most_likely]


def _usable_groups(groups: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Number the groups from 0, and break up any that is a whole class: it cannot be left out."""
    if groups.shape != labels.shape:
        raise ValueError(f"groups has shape {groups.shape}; give one number for each picture.")
    numbers = np.unique(groups, return_inverse=True)[1]
    for label in np.unique(labels):
        rows = np.flatnonzero(labels == label)
        if np.ptp(numbers[rows]) == 0:
            numbers[rows] = len(labels) + rows
    return numbers
