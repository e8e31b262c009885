"""The 31-number descriptor, against VLFeat's recorded output and against the readable steps."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hogcourse import uoctti_hog
from hogcourse.detection.template import crop_features

both_ways = pytest.mark.parametrize("compiled", [False, True])


@both_ways
@pytest.mark.parametrize("name", ["face_c6", "camera_c4", "coffee_c8", "noise_c3"])
def test_equals_vlfeat(name, compiled):
    with np.load(Path(__file__).parents[1] / "data" / "vlfeat_hog.npz") as recorded:
        image, expected = recorded[f"{name}_image"], recorded[f"{name}_hog"]
    found = uoctti_hog(image, int(name[-1]), compiled=compiled)
    assert (found.shape, found.dtype) == (expected.shape, np.float32)
    np.testing.assert_allclose(found, expected, atol=1e-5)


@given(
    shape=st.tuples(st.integers(5, 70), st.integers(5, 70), st.integers(1, 4)),
    cell=st.integers(1, 10),
    levels=st.sampled_from([2, 3, 256]),  # few levels make exact ties common
    dtype=st.sampled_from([np.uint8, np.float64]),
    seed=st.integers(0, 99),
)
def test_compiled_version_equals_the_steps(shape, cell, levels, dtype, seed):
    image = np.random.default_rng(seed).integers(levels, size=shape).astype(dtype)
    steps = uoctti_hog(image, cell, compiled=False)
    np.testing.assert_allclose(uoctti_hog(image, cell), steps, atol=1e-5)


def test_compiled_version_equals_the_steps_on_a_very_wide_view():
    image = np.random.default_rng(0).integers(256, size=(9, 5000), dtype=np.uint8)[::-1, ::2]
    steps = uoctti_hog(image, 4, compiled=False)
    np.testing.assert_allclose(uoctti_hog(image, 4), steps, atol=1e-5)


def test_a_stack_of_crops_equals_one_crop_at_a_time():
    crops = np.random.default_rng(0).integers(256, size=(5, 24, 36), dtype=np.uint8)
    np.testing.assert_allclose(crop_features(crops, 6), [uoctti_hog(c, 6) for c in crops], 1e-5)


@both_ways
def test_vertical_gradients_go_to_the_lower_bin(compiled):
    ramp = np.tile(np.arange(12)[:, None], 12)
    assert uoctti_hog(ramp, 4, compiled=compiled)[1, 1, :18].nonzero()[0].tolist() == [4]
    assert uoctti_hog(-ramp, 4, compiled=compiled)[1, 1, :18].nonzero()[0].tolist() == [13]


@both_ways
@pytest.mark.filterwarnings("error")
def test_flat_pictures_and_step_edges(compiled):
    assert not uoctti_hog(np.full((20, 20), 7), 4, compiled=compiled).any()
    step = np.tile(np.arange(20) < 9, (20, 1))
    expected = uoctti_hog(step.astype(float), 4, compiled=compiled)
    assert expected.any()
    for dtype in (bool, np.uint8, np.int64):
        np.testing.assert_allclose(uoctti_hog(step.astype(dtype), 4, compiled=compiled), expected)


@pytest.mark.parametrize(
    ("image", "cell", "message"),
    [
        (np.full((9, 9), np.nan), 4, "NaN"),
        (np.full((9, 9), 1e30), 4, "huge"),
        (np.zeros((3, 193)), 8, "at least 4×4"),
        (np.zeros((3, 40, 40)), 4, "channels"),
        ("photo.jpg", 4, "load_image"),
        (np.zeros((9, 9)), 0, "cell_size"),
    ],
)
def test_bad_input_is_explained(image, cell, message):
    with pytest.raises(ValueError, match=message):
        uoctti_hog(image, cell)
