"""Fitting the detector's parts to tables of features."""

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import Ridge
from sklearn.svm import SVC
from sklearn.utils.extmath import randomized_svd

from .stages import Linear, gaussian_kernel

TEMPLATE_PENALTY = 0.03
CORRECTION_PENALTY = 0.05
COMPONENTS = 128
KERNEL_NARROWNESS = 1.25
"""The kernel's γ, times the total variance of the features."""


def fit_template(positives: np.ndarray, negatives: np.ndarray) -> Linear:
    """Fit a linear SVM to two ``(N, D)`` tables, with the squared hinge loss.

    Unlike the plain hinge, this loss is smooth, so L-BFGS needs only a few dozen products of the
    table with a vector. That is several times quicker than scikit-learn's SVM solvers here.
    """
    table, labels, centre = _centred(positives, negatives)

    def loss_and_gradient(unknowns: np.ndarray) -> tuple[float, np.ndarray]:
        weights, bias = unknowns[:-1], float(unknowns[-1])
        shortfall = np.maximum(1 - labels * (table @ weights.astype(np.float32) + bias), 0)
        slope = -2 * shortfall * labels / len(positives)
        loss = shortfall @ shortfall / len(positives) + TEMPLATE_PENALTY * weights @ weights
        return loss, np.append(slope @ table + 2 * TEMPLATE_PENALTY * weights, slope.sum())

    start, options = np.zeros(table.shape[1] + 1), {"maxiter": 60, "ftol": 3e-5}
    best = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", options=options).x
    weights = best[:-1].astype(np.float32)
    return Linear(weights, np.array(best[-1] - weights @ centre, np.float32))


def fit_correction(features: np.ndarray, changes: np.ndarray) -> Linear:
    """Learn, by ridge regression, the ``(N, 4)`` offsets that move windows on to their boxes."""
    ridge = Ridge(CORRECTION_PENALTY * len(features)).fit(features, changes.astype(np.float32))
    return Linear(ridge.coef_.T.astype(np.float32, "C"), ridge.intercept_.astype(np.float32))


def fit_kernel_svm(
    positives: np.ndarray, negatives: np.ndarray, seed: int
) -> tuple[Linear, np.ndarray, Linear]:
    """Fit a Gaussian SVM on principal components; return its projection, support and votes."""
    table, labels, centre = _centred(positives, negatives)
    variance = np.einsum("ij,ij->i", table, table).mean()
    axes = randomized_svd(table, COMPONENTS, n_iter=1, random_state=seed)[2].T
    axes = _rounded(axes * np.sqrt(KERNEL_NARROWNESS / (variance + 1e-3)))
    points = table @ axes
    svm = SVC(kernel="precomputed").fit(gaussian_kernel(points, points), labels)
    votes = Linear(svm.dual_coef_[0].astype(np.float32), np.array(svm.intercept_[0], np.float32))
    return Linear(axes, -centre @ axes), _rounded(points[svm.support_]), votes


def _centred(positives: np.ndarray, negatives: np.ndarray) -> tuple[np.ndarray, ...]:
    """One table with its mean taken away, its labels of ±1, and that mean."""
    table = np.concatenate([positives, negatives])
    centre = table.mean(axis=0)
    table -= centre
    return table, np.repeat(np.array([1, -1], np.float32), [len(positives), len(negatives)]), centre


def _rounded(array: np.ndarray) -> np.ndarray:
    """Round to the 16 bits in which the large arrays are saved."""
    return array.astype(np.float16).astype(np.float32, "C")
