"""The readable steps, against outside implementations and by their properties."""

from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from scipy import ndimage
from skimage import data

from hogcourse import color_histogram
from hogcourse.descriptors import preprocessing
from hogcourse.descriptors.blocks import NORMS, group_blocks, normalize_blocks
from hogcourse.descriptors.cells import bin_shares, cell_histograms, cell_shares, tally
from hogcourse.descriptors.color import to_hsv
from hogcourse.descriptors.glyphs import glyph_image
from hogcourse.descriptors.gradients import gradients
from hogcourse.descriptors.orientation import magnitude, orientation, strongest_channel
from hogcourse.descriptors.pipeline import (
    ARTICLE_FROM_SCRATCH,
    HOGSettings,
    article_preprocess,
    hog_steps,
)
from hogcourse.descriptors.preprocessing import adjust_gamma, resize, to_grey, to_grey_bytes

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

grey_pictures = arrays(np.uint8, (12, 16))
colour_pictures = arrays(np.uint8, (6, 7, 3))


@pytest.mark.parametrize("name", ["astronaut", "coffee", "chelsea"])
def test_article_recipe_equals_its_recorded_output(name):
    recorded = np.load(Path(__file__).parents[1] / "data/article_from_scratch.npz")[name]
    steps = hog_steps(article_preprocess(getattr(data, name)()), ARTICLE_FROM_SCRATCH)
    assert_allclose(steps.descriptor, recorded, atol=1e-6)


def test_the_articles_flaws_are_not_our_defaults():
    flat = np.full((64, 64), 0.5)
    assert hog_steps(flat, ARTICLE_FROM_SCRATCH).descriptor.any()
    assert not hog_steps(flat).descriptor.any()
    assert not article_preprocess(flat).any()


@given(colour_pictures)
def test_grey_equals_pillows_before_rounding(image):
    assert_allclose(to_grey(image), Image.fromarray(image).convert("L"), atol=0.51)


def test_only_smooth_resizing_removes_fine_stripes():
    stripes = np.tile(np.arange(300) % 2, (30, 1))
    assert np.ptp(resize(stripes, (10, 70))[:, 3:-3]) < 0.05
    assert np.ptp(resize(stripes, (10, 70), smooth=False)) == 1


@given(grey_pictures, st.sampled_from([("repeat", "nearest"), ("zeros", "constant")]))
def test_gradients_equal_scipys(image, borders):
    border, mode = borders
    for axis, ours in zip((1, 0), gradients(image, "sobel", border), strict=True):
        assert_array_equal(ours, ndimage.sobel(image.astype(float), axis, mode=mode))
    for axis, ours in zip((1, 0), gradients(image, "central", border), strict=True):
        assert_array_equal(
            ours, ndimage.correlate1d(image.astype(float), [-1, 0, 1], axis, mode=mode)
        )


@given(st.floats(0.5, 359.5).filter(lambda degrees: abs(degrees - 180) > 0.1))
def test_a_ramp_has_its_own_angle_and_slope(degrees):
    y, x = np.mgrid[:3, :3]
    gx, gy = gradients(x * np.cos(np.radians(degrees)) + y * np.sin(np.radians(degrees)))
    assert magnitude(gx, gy)[1, 1] == pytest.approx(2)
    assert orientation(gx, gy, signed=True)[1, 1] == pytest.approx(degrees)
    assert orientation(gx, gy)[1, 1] == pytest.approx(degrees % 180)


@given(colour_pictures)
def test_the_strongest_channel_has_the_largest_magnitude(image):
    gx, gy = gradients(image)
    assert_array_equal(magnitude(*strongest_channel(gx, gy)), magnitude(gx, gy).max(axis=-1))


@given(grey_pictures, st.integers(1, 20), st.booleans(), st.booleans())
def test_every_vote_is_counted_once(image, bins, signed, interpolate):
    gx, gy = gradients(image)
    strength, angle = magnitude(gx, gy), orientation(gx, gy, signed=signed)
    cells = cell_histograms(strength, angle, 4, bins, signed=signed, interpolate_angle=interpolate)
    assert_allclose(cells.sum(axis=2), strength.reshape(3, 4, 4, 4).sum(axis=(1, 3)))


@given(st.integers(4, 19), st.integers(4, 19))
def test_votes_shared_between_cells_keep_their_centre_of_mass(y, x):
    strength = np.zeros((24, 24))
    strength[y, x] = 1
    cells = cell_histograms(strength, 0 * strength, 8, 1, interpolate_position=True)[..., 0]
    assert cells.sum() == pytest.approx(1)
    assert_allclose(np.multiply(ndimage.center_of_mass(cells), 8) + 3.5, (y, x))


@given(st.sampled_from(NORMS), st.floats(0.1, 100), st.floats(-50, 50))
def test_the_descriptor_ignores_contrast_and_brightness(norm, contrast, brightness):
    image = np.random.default_rng(0).random((32, 48)) * 255
    settings = HOGSettings(norm=norm)
    changed = hog_steps(contrast * image + brightness, settings)
    assert_allclose(changed.blocks, hog_steps(image, settings).blocks, atol=1e-5)


@pytest.mark.parametrize(("norm", "order"), [("L1", 1), ("L1-sqrt", 2), ("L2", 2), ("L2-Hys", 2)])
def test_blocks_have_unit_length(norm, order):
    blocks = normalize_blocks(group_blocks(np.random.default_rng(0).random((5, 7, 9)), 2, 2), norm)
    assert blocks.shape == (2, 3, 2, 2, 9)
    assert_allclose(np.linalg.norm(blocks.reshape(6, -1), order, axis=1), 1, atol=1e-5)


@pytest.mark.parametrize("degrees", [5, 45, 105, 135])
def test_a_glyph_lies_along_the_edge_at_its_bins_centre(degrees):
    y, x = np.mgrid[:48, :48]
    ramp = x * np.cos(np.radians(degrees)) + y * np.sin(np.radians(degrees))
    glyph = glyph_image(hog_steps(ramp).cells[1:2, 1:2], 101)
    rows, columns = np.indices(glyph.shape).reshape(2, -1)
    across, _ = np.linalg.eigh(np.cov([columns, rows], aweights=glyph.ravel()))[1].T
    assert orientation(*across) == pytest.approx(degrees // 20 * 20 + 10, abs=0.5)


@given(colour_pictures, st.integers(1, 300))
def test_color_histogram_equals_numpys(image, bins):
    # Lifted a little, so that rounding in NumPy's bin edges cannot move a value that is on one.
    counts = [np.histogram(image[..., c] + 1e-9, bins, (0, 256))[0] for c in range(3)]
    assert_array_equal(color_histogram(image, bins, normalize=False), np.ravel(counts))
    assert_allclose(color_histogram(image, bins), np.ravel(counts) / 42)


@given(grey_pictures)
def test_a_grey_picture_has_the_colours_of_its_three_channel_copy(image):
    assert_array_equal(color_histogram(image), color_histogram(np.dstack([image] * 3)))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gradients(np.eye(4), "prewitt"), "'prewitt'"),
        (lambda: gradients(np.eye(4), border="wrap"), "'wrap'"),
        (lambda: to_grey(np.eye(3)), r"shape \(3, 3\)"),
        (lambda: adjust_gamma(np.eye(3), 0), "gamma is 0"),
        (lambda: hog_steps(np.eye(8)), "smaller cell"),
        (lambda: hog_steps(np.eye(20)), "smaller block"),
        (lambda: color_histogram(np.eye(3), 0), "bins is 0"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@given(st.data(), st.sampled_from([(), (3,)]))
def test_resizing_in_numpy_gives_pillows_pixels(draws, channels):
    old, new = (draws.draw(st.tuples(st.integers(1, 60), st.integers(1, 60))) for _ in "ab")
    image = np.random.default_rng(0).integers(0, 256, old + channels, np.uint8)
    pictures = [image, image / 255] if image.ndim == 2 else [image]
    for picture in pictures:
        with mock.patch.object(preprocessing, "is_installed", return_value=False):
            ours = resize(picture, new)
        assert ours.dtype == resize(picture, new).dtype
        assert_allclose(ours, resize(picture, new), atol=1e-5)


@given(colour_pictures)
def test_whole_number_grey_and_hsv_equal_pillows(image):
    picture = Image.fromarray(image)
    assert_array_equal(to_grey_bytes(image), picture.convert("L"))
    assert_allclose(to_hsv(image).astype(int), picture.convert("HSV"), atol=1)


@given(grey_pictures, st.integers(1, 20), st.integers(1, 7), st.integers(1, 7))
def test_hard_votes_equal_a_tally_of_whole_shares(image, bins, height, width):
    gx, gy = gradients(image)
    strength, angle = magnitude(gx, gy), orientation(gx, gy)
    rows, columns = 12 // height, 16 // width
    shares = cell_shares(12, height, rows), cell_shares(16, width, columns), bin_shares(angle, bins)
    assert_allclose(
        cell_histograms(strength, angle, (height, width), bins),
        tally(strength, *shares, (rows, columns, bins)),
    )
