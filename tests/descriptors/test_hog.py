"""`hog` against scikit-image, and the compiled loops against the readable steps."""

import inspect
import multiprocessing
import os
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import skimage.feature
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from skimage import data, transform

from hogcourse import hog, load_image, uoctti_hog
from hogcourse.descriptors.blocks import NORMS
from hogcourse.descriptors.pipeline import HOGSettings, hog_steps

pytestmark = [pytest.mark.filterwarnings("error::RuntimeWarning")]

DTYPES = ["?", "u1", "i1", "u2", ">u2", "i4", "i8", "u8", "f2", "f4", "f8", ">f8"]
LAYOUTS = [
    np.ascontiguousarray,
    np.asfortranarray,
    lambda image: image[::-1, ::-1],
    lambda image: image.repeat(2, axis=1)[:, ::2],
    lambda image: np.broadcast_to(image, image.shape),
]


def pairs(largest):
    return st.tuples(st.integers(1, largest), st.integers(1, largest))


@st.composite
def pictures(draw, cell, block, dtypes=DTYPES):
    """Few grey levels give many ties between channels, and gradients on bin edges."""
    shape = [c * b + draw(st.integers(0, 30)) for c, b in zip(cell, block, strict=True)]
    shape += draw(st.sampled_from([[], [], [1], [3], [3], [4]]))
    dtype = np.dtype(draw(st.sampled_from(dtypes)))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    levels = rng.integers(0, draw(st.sampled_from([2, 5, 128, 256])), shape)
    if dtype.kind == "f":
        noise = draw(st.sampled_from([0, 1e-16, 1e-7, 1e-2])) * rng.random(shape)
        levels = (levels / 255 + noise) * draw(st.sampled_from([1, 1, 255, 1e-4]))
    return levels.astype(dtype) if dtype != "i1" else (levels // 2).astype(dtype)


def assert_like_scikit_image(image, *args, **options):
    ours, theirs = hog(image, *args, **options), skimage.feature.hog(image, *args, **options)
    assert (ours.shape, ours.dtype) == (theirs.shape, theirs.dtype)
    assert_allclose(ours, theirs, rtol=0, atol=1e-5)


def test_signature_starts_like_scikit_images():
    def parameters(function):
        return [
            (p.name, p.kind, p.default) for p in inspect.signature(function).parameters.values()
        ]

    theirs = parameters(skimage.feature.hog)
    assert parameters(hog)[: len(theirs)] == theirs


@pytest.mark.slow
@settings(max_examples=600)
@given(st.data(), st.integers(1, 40), pairs(9), pairs(3), st.sampled_from(NORMS))
def test_equals_scikit_image_over_options_dtypes_and_layouts(draws, bins, cell, block, norm):
    image = draws.draw(pictures(cell, block))
    axis = draws.draw(st.integers(-3, 2)) if image.ndim == 3 else None
    image = image if axis is None else np.moveaxis(image, -1, axis)
    image = draws.draw(st.sampled_from(LAYOUTS))(image)
    before = image.copy()
    flags = {name: draws.draw(st.booleans()) for name in ("transform_sqrt", "feature_vector")}
    assert_like_scikit_image(image, bins, cell, block, norm, channel_axis=axis, **flags)
    assert_array_equal(image, before)


@pytest.mark.slow
@settings(max_examples=60)
@given(st.data(), st.integers(1, 12), st.tuples(st.integers(2, 20), st.integers(2, 20)))
def test_visualisation_equals_scikit_images(draws, bins, cell):
    image = draws.draw(pictures(cell, (1, 1)))
    options = {"visualize": True, "channel_axis": -1 if image.ndim == 3 else None}
    ours = hog(image, bins, cell, (1, 1), **options)[1]
    theirs = skimage.feature.hog(image, bins, cell, (1, 1), **options)[1]
    assert ours.dtype == theirs.dtype
    assert_allclose(ours, theirs, rtol=1e-5, atol=1e-7)


@pytest.mark.slow
@settings(max_examples=300)
@given(st.data(), st.integers(1, 20), pairs(9), pairs(3), st.sampled_from(["L1", "L2", "L2-Hys"]))
def test_compiled_loops_equal_the_readable_steps(draws, bins, cell, block, norm):
    image = draws.draw(pictures(cell, block, ["u1", "f8"]))
    image = image if image.ndim == 2 or image.shape[2] == 3 else image[..., 0]
    names = ("signed", "interpolate_angle", "interpolate_position")
    votes = {name: draws.draw(st.booleans()) for name in names}
    axis = -1 if image.ndim == 3 else None
    readable = HOGSettings(cell_size=cell, bins=bins, block_size=block, norm=norm, **votes)
    assert_allclose(
        hog(image, bins, cell, block, norm, channel_axis=axis, **votes),
        hog_steps(image, readable).descriptor,
        atol=1e-4 if votes["interpolate_angle"] else 1e-5,
    )


@pytest.mark.parametrize("bins", [4, 8, 9])
@pytest.mark.parametrize(
    "prepare",
    [
        np.asarray,
        lambda x: x / 255,
        lambda x: np.float32(x / 255),
        lambda x: transform.resize(x, (99, 330)),
    ],
)
def test_equals_scikit_image_on_a_photo(prepare, bins):
    assert_like_scikit_image(
        prepare(data.astronaut()[:, :200]), bins, (7, 9), (2, 3), channel_axis=-1
    )


@pytest.mark.parametrize("scale", [1e-30, 1e14, 1e30])
def test_equals_scikit_image_at_extreme_values(scale):
    assert_like_scikit_image(scale * np.random.default_rng(0).normal(size=(30, 30)))


@pytest.mark.parametrize("bins", [4, 8, 9, 39])
@pytest.mark.parametrize("slope", [1, -1, 0, -1e-18, -1e-15, -1e-9, 1 + 1e-15, 1 - 1e-15])
def test_gradients_on_or_a_hair_from_a_bin_edge(slope, bins):
    image = np.zeros((3, 3))
    image[1, 2], image[2, 1] = 1, slope
    assert_like_scikit_image(image, bins, (1, 1), (3, 3))


@pytest.mark.parametrize("norm", NORMS)
@pytest.mark.parametrize("dtype", ["u1", "f8"])
def test_a_flat_picture_gives_zeros(dtype, norm):
    flat = np.full((48, 48), 7, dtype)
    assert not hog(flat, block_norm=norm).any()
    assert not hog_steps(flat, HOGSettings(norm=norm)).blocks.any()


@pytest.mark.parametrize("dtype", ["?", "u1", "i1", "u2", "u8"])
def test_a_step_edge_equals_its_float_copy(dtype):
    edge = np.tile(np.arange(32) < 13, (32, 1)).astype(dtype)
    assert hog(edge).any()
    assert_allclose(hog(edge), hog(edge.astype(float)), atol=1e-6)


@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf])
@pytest.mark.parametrize("place", [(0, 0), (10, 10), (34, 34)])
def test_a_pixel_that_is_not_finite_is_refused(place, value):
    image = np.zeros((35, 35))
    image[place] = value
    for function in (hog, hog_steps):
        with pytest.raises(ValueError, match="NaN"):
            function(image)


@pytest.mark.parametrize(
    ("image", "options", "message"),
    [
        (-np.eye(32), {"transform_sqrt": True}, "-1; transform_sqrt"),
        (np.zeros((16, 193)), {}, "at least 24 rows and 24 columns"),
        (np.zeros((0, 0)), {}, "at least 24 rows"),
        (np.zeros((32, 32, 3)), {}, "channel_axis=-1"),
        (np.zeros((32, 32)), {"channel_axis": -1}, "channel_axis"),
        (np.zeros((32, 32, 3)), {"channel_axis": 3}, "channel_axis is 3"),
        (np.zeros((32, 32), complex), {}, "complex"),
        ("photo.jpg", {}, "load_image"),
        (np.eye(32), {"orientations": 0}, "orientations is 0"),
        (np.eye(32), {"pixels_per_cell": (8, 2.5)}, "pixels_per_cell is 2.5"),
        (np.eye(32), {"cells_per_block": (1, 2, 3)}, "cells_per_block"),
        (np.eye(32), {"block_norm": "L3"}, "'L3'; use one of"),
    ],
)
def test_bad_input_is_named(image, options, message):
    with pytest.raises(ValueError, match=message):
        hog(image, **options)


def test_ramps_either_side_of_a_bin_edge_agree_only_with_interpolated_votes():
    y, x = np.mgrid[:48, :48]
    ramps = [x * np.cos(angle) + y * np.sin(angle) for angle in np.radians([19, 21])]

    def similarity(**options):
        a, b = (
            hog(r, 9, 16, 1, "L2", feature_vector=False, **options)[1, 1].ravel() for r in ramps
        )
        return a @ b

    assert similarity() == 0
    assert similarity(interpolate_angle=True) > 0.97


def test_threads_give_the_same_results():
    images = [np.roll(data.camera(), shift) for shift in range(8)]
    with ThreadPoolExecutor(2) as pool:
        assert_array_equal(list(pool.map(hog, images)), [hog(image) for image in images])


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
def test_a_forked_process_gives_the_same_result():
    expected = hog(data.camera())
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert_array_equal(pool.apply_async(hog, [data.camera()]).get(120), expected)


@pytest.mark.slow
def test_compiled_code_runs_with_nowhere_to_cache():
    # Root ignores permissions, so refuse at the call with which Numba probes each folder.
    script = """
import tempfile, numpy as np, hogcourse
def refuse(*args, **kwargs): raise PermissionError("read-only")
tempfile.TemporaryFile = refuse
from hogcourse.compiled.rows import lengths
assert lengths.stats.cache_path is None
print(hogcourse.hog(np.eye(24, dtype=np.uint8)).sum())
"""
    output = subprocess.check_output([sys.executable, "-c", script])
    assert float(output) == pytest.approx(hog(np.eye(24)).sum())


@pytest.mark.parametrize("norm", NORMS)
@pytest.mark.parametrize("cell", [8, 7])
def test_float64_pictures_agree_with_scikit_image_to_seven_places(norm, cell):
    photo = data.astronaut()[:200] / 255
    for image, axis in ((photo, -1), (photo @ [0.2125, 0.7154, 0.0721], None)):
        options = {"pixels_per_cell": (cell, cell), "block_norm": norm, "channel_axis": axis}
        assert_allclose(hog(image, **options), skimage.feature.hog(image, **options), 0, 1e-7)


@pytest.mark.parametrize("shape", [(1, 1), (1, 40), (40, 1), (2, 2), (5, 2100), (70, 64, 3)])
def test_8_bit_pictures_of_any_shape_equal_the_readable_steps(shape):
    image = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    readable = hog_steps(image, HOGSettings(cell_size=1, block_size=1)).descriptor
    axis = -1 if image.ndim == 3 else None
    assert_allclose(hog(image, 9, 1, 1, channel_axis=axis), readable, atol=1e-5)


def test_a_16_bit_picture_is_not_copied_to_floats():
    image = np.random.default_rng(0).integers(0, 2**16, (1000, 1000), np.uint16)
    hog(image[:96], 9, 32, 2)
    tracemalloc.start()
    hog(image, 9, 32, 2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < image.nbytes


@pytest.mark.parametrize("function", [hog, hog_steps, uoctti_hog, load_image])
def test_a_mask_is_refused_not_ignored(function):
    image = np.eye(32)
    with pytest.raises(ValueError, match="masked pixels"):
        function(np.ma.masked_equal(image, 1))
    function(np.ma.masked_equal(image, 5))  # nothing is masked
