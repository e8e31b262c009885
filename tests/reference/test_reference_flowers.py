"""The article's recipe on one page, held to the package's."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from hogcourse import load_image, make_classifier
from hogcourse.classification.protocol import run_protocol
from hogcourse.classification.recipes import article_features
from hogcourse.datasets.flowers import load_flowers
from hogcourse.datasets.practice_flowers import practice_flowers
from hogcourse.reference import flowers


@settings(max_examples=10)
@given(st.integers(20, 400), st.integers(20, 400))
def test_a_picture_of_any_size_gets_the_packages_numbers(height, width):
    picture = np.random.default_rng(height).integers(0, 256, (height, width, 3), np.uint8)
    assert_allclose(flowers.describe(picture), article_features().describe(picture), atol=1e-4)


@pytest.mark.parametrize("picture", [np.zeros((9, 9), np.uint8), np.zeros((9, 9, 3)), "a.jpg"])
def test_anything_but_rgb_bytes_is_refused(picture):
    with pytest.raises(ValueError, match="load_image"):
        flowers.describe(picture)


@pytest.mark.slow
def test_it_has_the_packages_forest_and_answers_with_the_given_labels():
    drawn = practice_flowers(8)
    train, _, test = drawn.splits[0]
    names = np.array(drawn.class_names)[drawn.labels]
    model = flowers.train(drawn.take(train)[0], list(names[train]))
    assert model[-1].get_params() == make_classifier("article")[-1].get_params()
    assert np.mean(flowers.predict(model, drawn.take(test)[0]) == names[test]) > 0.5


@pytest.mark.slow
def test_it_scores_as_the_packages_recipe_does_on_the_real_photos(real_flowers):
    photos = load_flowers()
    train, _, test = photos.splits[0]
    studied, unseen = (
        [load_image(path) for path in photos.take(part)[0]] for part in (train, test)
    )
    answers = flowers.predict(flowers.train(studied, photos.labels[train]), unseen)
    expected = run_protocol("article", photos).accuracies[0]
    assert np.mean(answers == photos.labels[test]) == pytest.approx(expected, abs=0.02)
