import numpy as np
import pytest
import skimage.feature
import skimage.transform
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image
from sample_files import sample_path

from hogcourse import HOGExtractor
from hogcourse.classification.augmentation import LearnFromViews, Views, turn
from hogcourse.classification.recipes import article_features
from hogcourse.classification.ridge import CalibratedRidge
from hogcourse.classification.transformers import (
    ColorFeatures,
    SideBySide,
    TextureFeatures,
)
from hogcourse.classification.tuning import SETTINGS, finest_cells, setting_table
from hogcourse.compiled.resize import resize_like_skimage
from hogcourse.datasets.samples import load_sample
from hogcourse.descriptors.texture import binary_patterns, texture_histogram

sides = st.integers(1, 40)


@given(arrays(np.uint8, st.tuples(sides, sides, st.just(3))), st.tuples(sides, sides))
def test_the_compiled_resize_equals_scikit_image(image, shape):
    expected = skimage.transform.resize(image, shape)
    np.testing.assert_allclose(resize_like_skimage(image, shape), expected, rtol=0, atol=1e-15)


@pytest.mark.parametrize("name", ["flower", "rocket", "brick"])
def test_article_features_equal_the_library_recipe(name):
    path = sample_path(name)
    image = np.asarray(Image.open(path))
    resized = skimage.transform.resize(image, (256, 256))
    shape = skimage.feature.hog(resized, 9, (16, 16), (2, 2), channel_axis=-1)
    counts = [np.histogram(image[..., channel], 256, (0, 256))[0] for channel in range(3)]
    expected = np.concatenate([shape, np.ravel(counts) / image[..., 0].size])
    for row in article_features().transform([image, path, str(path), Image.open(path)]):
        np.testing.assert_allclose(row, expected, atol=1e-5)


@pytest.mark.parametrize("X", ["a.jpg", b"a", np.zeros((9, 9, 3)), np.zeros((9, 9)), 3, []])
def test_transform_refuses_what_is_not_a_sequence_of_pictures(X):
    with pytest.raises(ValueError, match="X "):
        ColorFeatures().transform(X)


def test_transform_takes_a_stack_of_pictures():
    assert ColorFeatures(4, channels=2).transform(np.zeros((5, 9, 9, 3))).shape == (5, 8)


@pytest.mark.parametrize(
    ("features", "name"),
    [
        (HOGExtractor(image_size=0), "image_size"),
        (HOGExtractor(band_count=2.5), "band_count"),
        (HOGExtractor(stride=0), "stride"),
        (ColorFeatures(channels=4), "channels"),
        (TextureFeatures(radii=(0,)), "radius"),
        (SideBySide(), "no parts"),
    ],
)
def test_a_bad_setting_is_named(features, name):
    with pytest.raises(ValueError, match=name):
        features.transform([np.eye(30)])


def test_balanced_parts_have_length_one():
    parts = SideBySide(HOGExtractor(), ColorFeatures(), TextureFeatures(), balance=True)
    lengths = map(np.linalg.norm, np.split(parts.describe(load_sample()), [8100, 8868]))
    np.testing.assert_allclose(list(lengths), 1, rtol=1e-5)


def test_the_sweep_measures_the_same_features_as_the_recipe():
    image = load_sample("cat")
    finest = finest_cells(image)[None]
    for setting in SETTINGS:
        expected = SideBySide(HOGExtractor(**setting._asdict()), balance=True).describe(image)
        np.testing.assert_allclose(setting_table(finest, setting)[0], expected, atol=1e-4)


@pytest.mark.parametrize("radius", [1, 2, 4])
def test_patterns_agree_with_scikit_image_along_the_axes(radius):
    # scikit-image interpolates its diagonal neighbours on a circle; ours are whole pixels.
    grey = np.random.default_rng(0).integers(0, 6, (20, 30), dtype=np.uint8)
    codes = binary_patterns(grey, radius)
    along_axes = sum((codes >> 2 * bit & 1) << bit for bit in range(4))
    expected = skimage.feature.local_binary_pattern(grey, 4, radius)
    np.testing.assert_array_equal(along_axes, expected[radius:-radius, radius:-radius])


@settings(max_examples=30)
@given(arrays(np.uint8, (10, 12)))
def test_patterns_ignore_gamma_and_turn_with_the_picture(grey):
    codes = binary_patterns(grey)
    np.testing.assert_array_equal(binary_patterns(np.sqrt(grey / 255)), codes)
    np.testing.assert_array_equal(
        binary_patterns(np.rot90(grey)), np.rot90(codes << 2 | codes >> 6)
    )
    assert texture_histogram(grey).sum() == pytest.approx(3)


def test_turn_is_anticlockwise():
    image = load_sample("astronaut")
    np.testing.assert_allclose(turn(image, 90), np.rot90(image), atol=1)


def test_views_train_on_all_and_predict_from_the_original():
    image = load_sample("cat")
    views = Views(HOGExtractor(64), mirror=True, angles=(10,)).transform([image])
    np.testing.assert_array_equal(views[0, 0], HOGExtractor(64).describe(image))
    np.testing.assert_array_equal(views[0, 1], HOGExtractor(64).describe(image[:, ::-1]))
    table = np.eye(4).reshape(2, 2, 4)
    model = LearnFromViews(CalibratedRidge()).fit(table, ["a", "b"])
    assert list(model.predict(np.stack([table[:, 1], table[::-1, 0]], axis=1))) == ["a", "b"]
