"""The plain algorithms of lessons 08 to 11b, against scikit-learn's."""

from functools import partial

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics import hinge_loss
from sklearn.mixture import GaussianMixture
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from hogcourse.toys.clusters import assign_points, move_centres, principal_components
from hogcourse.toys.curves import cross_validate, curve_at
from hogcourse.toys.mixtures import fisher_sums, measure_gaussians, share_out
from hogcourse.toys.svm import fit_svm, linear_kernel, rbf_kernel
from hogcourse.toys.trees import Cut, ask_tree, grow_forest, grow_tree

SEEDS = pytest.mark.parametrize("seed", range(5))


def two_classes(seed, count=30):
    """Points whose classes overlap, their labels, and other points to ask about."""
    rng = np.random.default_rng(seed)
    labels = np.arange(count) % 2
    return rng.normal(size=(count, 2)) + 1.5 * labels[:, None], labels, rng.normal(1, 1, (200, 2))


@SEEDS
def test_every_cut_is_as_good_as_scikit_learns(seed):
    def left_mixed(shares):
        return np.mean(2 * shares * (1 - shares))

    def compare(tree, points, labels):
        if not isinstance(tree, Cut):
            assert set(labels) == {tree}
            return
        yes = points[:, tree.feature] > tree.threshold
        ours = np.where(yes, labels[yes].mean(), labels[~yes].mean())
        theirs = DecisionTreeClassifier(max_depth=1).fit(points, labels).predict_proba(points)
        assert left_mixed(ours) == pytest.approx(left_mixed(theirs[:, 1]))
        compare(tree.no, points[~yes], labels[~yes])
        compare(tree.yes, points[yes], labels[yes])

    points, labels, _ = two_classes(seed)
    compare(grow_tree(points, labels, 30), points, labels)


def test_a_tree_answers_as_scikit_learns_does():
    points, labels, new = two_classes(0, count=200)
    theirs = DecisionTreeClassifier(max_depth=2).fit(points, labels).predict_proba(new)[:, 1]
    np.testing.assert_allclose(ask_tree(grow_tree(points, labels, 2), new), theirs)


def test_points_on_one_spot_make_a_mixed_leaf():
    assert grow_tree(np.ones((4, 2)), np.array([0, 1, 1, 1]), 5) == 0.75


@pytest.mark.slow
def test_a_forest_votes_as_scikit_learns_does():
    points, labels, new = two_classes(1)
    ours = np.mean([ask_tree(tree, new) for tree in grow_forest(points, labels, 300, 30)], axis=0)
    theirs = RandomForestClassifier(300, random_state=0).fit(points, labels).predict_proba(new)
    assert np.abs(ours - theirs[:, 1]).mean() < 0.025  # two such forests differ by about 0.02


@SEEDS
def test_curves_and_their_cross_validation(seed):
    points = np.random.default_rng(seed).uniform(-1, 1, (12, 2))
    rows, y, folds = np.vander(points[:, 0], 5), points[:, 1], np.arange(12) % 4
    ridge = Ridge(0.3, fit_intercept=False).fit(rows, y)
    np.testing.assert_allclose(curve_at(points[:, 0], points, 4, 0.3), ridge.predict(rows))
    theirs = cross_val_predict(LinearRegression(), rows, y, cv=PredefinedSplit(folds))
    np.testing.assert_allclose(cross_validate(points, folds, 4), theirs - y, atol=1e-8)


@SEEDS
@pytest.mark.parametrize("C", [0.1, 1, 100])
@pytest.mark.parametrize("name", ["linear", "rbf"])
def test_the_svm(seed, C, name):
    points, labels, new = two_classes(seed, count=31)
    kernel = linear_kernel if name == "linear" else partial(rbf_kernel, gamma=0.7)
    votes, offset = fit_svm(kernel(points, points), 2 * labels - 1, C)
    theirs = SVC(C=C, kernel=name, gamma=0.7, tol=1e-7).fit(points, labels)
    sums = kernel(np.r_[points, new], points) @ votes
    their_sums = theirs.decision_function(np.r_[points, new]) - theirs.intercept_
    np.testing.assert_allclose(sums, their_sums, atol=2e-3)
    # A range of offsets can be equally good, so they are compared by what they cost.
    ours, best = (hinge_loss(labels, sums[:31] + b) for b in (offset, theirs.intercept_))
    assert ours == pytest.approx(best, abs=1e-4)
    assert set(np.flatnonzero(votes)) == set(theirs.support_)


@pytest.mark.parametrize("C", [0.01, 100])
def test_the_svm_copes_with_points_on_one_spot(C):
    votes, offset = fit_svm(np.full((5, 5), 18.0), np.array([-1, -1, 1, 1, 1]), C)
    assert 18 * votes.sum() + offset == pytest.approx(1, abs=1e-3)


@SEEDS
def test_k_means(seed):
    points = two_classes(seed)[0]
    centres = points[:3]
    theirs = KMeans(3, init=centres, max_iter=3, tol=0).fit(points)
    for _ in range(3):
        centres = move_centres(points, assign_points(points, centres), centres)
    np.testing.assert_allclose(centres, theirs.cluster_centers_)
    np.testing.assert_array_equal(assign_points(points, centres), theirs.labels_)


def test_a_centre_without_points_stays():
    moved = move_centres(np.array([[0, 0], [1, 0]]), np.array([0, 0]), np.array([[2, 2], [9, 9]]))
    assert moved.tolist() == [[0.5, 0], [9, 9]]


@SEEDS
def test_principal_components(seed):
    points = two_classes(seed)[0]
    (directions, variances), theirs = principal_components(points), PCA().fit(points)
    np.testing.assert_allclose(np.abs(directions @ theirs.components_.T), np.eye(2), atol=1e-9)
    np.testing.assert_allclose(variances * 30 / 29, theirs.explained_variance_)


@SEEDS
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_a_mixture_and_its_fisher_sums(seed):
    points = two_classes(seed)[0]
    mixture = np.array([0.4, 0.6]), points[:2], np.ones((2, 2))
    start = dict(zip(("weights_init", "means_init", "precisions_init"), mixture, strict=True))
    theirs = GaussianMixture(2, covariance_type="diag", max_iter=3, tol=0, reg_covar=0, **start)
    theirs.fit(points)
    for _ in range(3):
        mixture = measure_gaussians(points, share_out(points, *mixture))
    np.testing.assert_allclose(mixture[2], theirs.covariances_)
    np.testing.assert_allclose(share_out(points, *mixture).T, theirs.predict_proba(points))

    # A Fisher vector is the slope of the log-likelihood, per standard deviation.
    shift, spread = fisher_sums(points + 0.3, *mixture)
    before, nudge = theirs.score(points + 0.3), 1e-7
    theirs.means_[1, 0] += nudge * np.sqrt(mixture[2][1, 0])
    moved = theirs.score(points + 0.3)
    theirs.precisions_cholesky_[0, 1] /= 1 + nudge
    slopes = np.diff([before, moved, theirs.score(points + 0.3)]) / nudge
    np.testing.assert_allclose(slopes, [shift[1, 0], spread[0, 1]], atol=1e-4)
