import numpy as np
import pytest
import skimage.feature
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import softmax
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import Ridge
from sklearn.metrics import pairwise_distances_argmin
from sklearn.mixture import GaussianMixture
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict
from sklearn.utils.estimator_checks import check_estimator

from hogcourse.classification.encoders import BagOfWords, FisherFeatures
from hogcourse.classification.novelty import KEPT, familiarity, fit_threshold
from hogcourse.classification.ridge import CalibratedRidge, fit_temperature, solve_ridge
from hogcourse.classification.vocabulary import (
    Mixture,
    fisher_vector,
    fit_mixture,
    memberships,
    nearest_words,
)
from hogcourse.compiled.sampling import gather_rows
from hogcourse.datasets.practice_flowers import practice_flowers
from hogcourse.datasets.samples import load_sample
from hogcourse.descriptors.blocks import group_blocks, normalize_blocks
from hogcourse.descriptors.dense import KINDS, cut_blocks, dense_levels, describe_cells
from hogcourse.descriptors.pipeline import HOGSettings, hog_steps
from hogcourse.descriptors.poses import pose_block, standard_poses
from hogcourse.descriptors.preprocessing import to_grey

seeds = st.integers(0, 10**6)


def noise(seed, side=24):
    return np.random.default_rng(seed).integers(0, 256, (side, side, 3), dtype=np.uint8)


@pytest.fixture(scope="module")
def clusters():
    rng = np.random.default_rng(0)
    blocks = np.repeat(3 * np.eye(3), [300, 200, 100], axis=0) + rng.normal(0, 0.6, (600, 3))
    theirs = GaussianMixture(3, covariance_type="diag", random_state=0).fit(blocks)
    return blocks, theirs, Mixture(theirs.weights_, theirs.means_, theirs.covariances_)


def test_cells_are_the_readable_hog_steps_and_plain_statistics():
    image = noise(0, 36)
    cells, grey = describe_cells(image), to_grey(image) / 255
    votes = {"signed": True, "interpolate_angle": True, "interpolate_position": True}
    readable = hog_steps(grey, HOGSettings(cell_size=6, bins=8, **votes)).cells
    np.testing.assert_allclose(cells[..., :8], readable, atol=1e-4)
    np.testing.assert_allclose(cells[..., 24], grey.reshape(6, 6, 6, 6).mean((1, 3)), atol=1e-5)
    np.testing.assert_allclose(cells[..., 27], grey.reshape(6, 6, 6, 6).std((1, 3)), atol=1e-5)


@settings(max_examples=40)
@given(seeds, st.integers(0, 7))
def test_posing_a_block_equals_flipping_its_pixels(seed, pose):
    image = noise(seed)
    flipped = image[:: -1 if pose & 2 else 1, :: -1 if pose & 1 else 1]
    flipped = flipped.transpose(1, 0, 2) if pose & 4 else flipped
    posed = pose_block(describe_cells(image), 3, pose)
    np.testing.assert_allclose(posed, describe_cells(flipped), atol=1e-4)


@settings(max_examples=20)
@given(seeds)
def test_all_eight_poses_of_a_block_have_one_standard_form(seed):
    block = np.random.default_rng(seed).uniform(size=(4, 4, 9))
    poses = np.array([pose_block(block, 1, pose) for pose in range(8)])
    forms = [pose_block(b, 1, p) for b, p in zip(poses, standard_poses(poses[..., 8]), strict=True)]
    assert all(np.array_equal(form, forms[0]) for form in forms)


def test_blocks_are_the_cells_under_them_posed_and_normalised():
    level = dense_levels(load_sample())[3]
    windows = group_blocks(level.cells[..., :24], 4)[tuple(level.corners.T)]
    posed = np.array([pose_block(w, 3, p) for w, p in zip(windows, level.poses, strict=True)])
    expected = normalize_blocks(posed, "L1-sqrt", 16e-4).reshape(len(posed), -1)
    np.testing.assert_allclose(cut_blocks(level, KINDS["all edges"]), expected, atol=1e-5)


@given(seeds)
def test_the_compiled_gather_is_numpys_indexing(seed):
    rng = np.random.default_rng(seed)
    values, offsets = rng.random(40, np.float32), rng.integers(20, size=(8, 5), dtype=np.uint32)
    starts, patterns = rng.integers(20, size=6), rng.integers(8, size=6)
    expected = values[starts[:, None] + offsets[patterns]]
    np.testing.assert_array_equal(gather_rows(values, starts, offsets, patterns), expected)


def test_weights_find_a_subject_that_is_off_centre():
    image = np.full((200, 200, 3), (40, 110, 40), np.uint8)
    image[40:90, 110:160] = (240, 200, 30)
    levels = dense_levels(image)
    assert sum(level.weights.sum() for level in levels) == pytest.approx(1)
    centre = np.average(levels[0].corners + 2, 0, levels[0].weights) / 60 * 200
    np.testing.assert_allclose(centre, [65, 135], atol=8)


def test_words_agree_with_scikit_learn(clusters):
    blocks, theirs, mixture = clusters
    np.testing.assert_allclose(
        memberships(blocks, mixture).T, theirs.predict_proba(blocks), atol=1e-9
    )
    nearest = pairwise_distances_argmin(blocks, mixture.means)
    np.testing.assert_array_equal(nearest_words(blocks, mixture.means), nearest)
    ours = fit_mixture(blocks, 3)
    for found, expected in zip(ours, mixture, strict=True):
        order = np.argsort(ours.shares), np.argsort(mixture.shares)
        np.testing.assert_allclose(found[order[0]], expected[order[1]], atol=0.05)


def test_fisher_vector_agrees_with_scikit_image(clusters):
    blocks, theirs, mixture = clusters
    some = blocks[::7] + 0.3
    differences, _ = fisher_vector(some, np.full(len(some), 1 / len(some)), mixture, softness=1)
    shift, spread = skimage.feature.fisher_vector(some, theirs)[3:].reshape(2, 3, 3)
    # scikit-image gives the spread the opposite sign, which is all one to a classifier.
    np.testing.assert_allclose(differences, np.hstack([shift, -spread]), atol=1e-8)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("encoder", [BagOfWords(8), FisherFeatures(4)], ids=["words", "fisher"])
@pytest.mark.slow
def test_encoders_ignore_mirroring_and_survive_odd_pictures(encoder):
    pictures = practice_flowers(4).pictures[::12]
    with pytest.raises(NotFittedError):
        encoder.describe(pictures[0])
    odd = [np.zeros((1, 1)), np.ones((3, 4000)), np.full((90, 70, 3), 77, np.uint8)]
    table = encoder.fit(pictures).transform([pictures[0], pictures[0][:, ::-1], pictures[1], *odd])
    np.testing.assert_allclose(np.linalg.norm(table, axis=1), 1, rtol=1e-4)
    assert table[0] @ table[1] > 0.98 > table[0] @ table[2]
    assert np.isfinite(encoder.fit(odd[:1]).describe(pictures[0])).all()


@pytest.mark.parametrize("features", [30, 5])
@pytest.mark.parametrize("groups", [None, np.array([0, 1, 0, 2, 3, 3, 3, 4, 5, 6, 7, 0])])
def test_ridge_and_its_held_out_scores_agree_with_scikit_learn(features, groups):
    rng = np.random.default_rng(0)
    X, targets = rng.normal(size=(12, features)), np.eye(3)[np.arange(12) % 3]
    weights, offsets, held_out = solve_ridge(X, targets, 0.5, groups)
    padded, theirs = np.c_[X, np.ones(12)], Ridge(0.5, fit_intercept=False)
    np.testing.assert_allclose(np.c_[weights.T, offsets], theirs.fit(padded, targets).coef_)
    groups = np.arange(12) if groups is None else groups
    expected = cross_val_predict(theirs, padded, targets, groups=groups, cv=LeaveOneGroupOut())
    np.testing.assert_allclose(held_out, expected)


def test_background_rows_and_distance_both_turn_a_row_away():
    rng = np.random.default_rng(0)
    y = np.arange(40) % 2
    X = np.eye(4)[y] + rng.normal(0, 0.01, (40, 4))
    asked = [[1, 0, 0, 0], [1, 0, 1, 0], [1, 0, 0, 1]]
    background = np.tile(asked[1], (5, 1))
    assert list(CalibratedRidge().fit(X, y).is_known(asked)) == [True, True, True]
    assert list(CalibratedRidge().fit(X, y, None, background).is_known(asked)) == [1, 0, 1]
    assert list(CalibratedRidge(distance_columns=4).fit(X, y).is_known(asked)) == [1, 0, 0]
    assert list(CalibratedRidge(distance_columns=3).fit(X, y).is_known(asked)) == [1, 0, 1]


def test_temperature_is_recovered_and_never_claims_certainty():
    rng = np.random.default_rng(0)
    scores = rng.normal(size=(5000, 4))
    labels = rng.multinomial(1, softmax(2.5 * scores, axis=1)).argmax(axis=1)
    assert fit_temperature(scores, labels) == pytest.approx(1 / 2.5, rel=0.06)
    perfect = np.tile(np.eye(2), (4, 1))
    temperature = fit_temperature(perfect, perfect.argmax(axis=1))
    assert softmax([1 / temperature, 0])[0] == pytest.approx(0.9, abs=0.001)


def test_ridge_is_unsure_when_it_has_only_memorised():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(100, 2000)) / 45, np.arange(100) % 2
    model = CalibratedRidge().fit(X, y)
    assert model.score(X, y) == 1
    assert model.predict_proba(rng.normal(size=(100, 2000)) / 45).max(axis=1).mean() < 0.65


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.slow
def test_ridge_keeps_the_rules_of_scikit_learn():
    assert any(check["status"] == "passed" for check in check_estimator(CalibratedRidge()))


@given(st.integers(2, 20), st.integers(4, 600), st.floats(0, 1.5), st.integers(0, 99))
def test_the_threshold_keeps_most_pictures_and_leaves_an_easy_set_room(classes, count, best, seed):
    scores = np.random.default_rng(seed).normal(0, 0.05, (count, classes))
    scores[:, 0] += best
    threshold = fit_threshold(scores)
    assert np.mean(familiarity(scores) >= threshold) >= (KEPT if count >= 300 else 0.9)
    assert np.min(familiarity(scores)) <= threshold or 0.3 < threshold < 0.6
    assert threshold < 0.6
