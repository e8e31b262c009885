"""The readable core: right, short, and in need of nothing but NumPy."""

import ast
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import skimage.feature
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import hogcourse
from hogcourse.descriptors.pipeline import article_preprocess
from hogcourse.reference import hog_with_loops

PACKAGE = Path(hogcourse.__file__).parent


@given(st.integers(1, 6), st.integers(1, 12), st.integers(0, 9), st.sampled_from([1, 255, 1e6]))
def test_the_loops_equal_scikit_image(cell, bins, spare, divisor):
    shape = (2 * cell + spare, 3 * cell + 1)
    grey = np.random.default_rng(spare).integers(0, 256, shape, np.uint8)
    grey = grey if divisor == 1 else grey / divisor
    expected = skimage.feature.hog(grey, bins, (cell, cell), (2, 2))
    assert_allclose(hog_with_loops(grey, cell, bins), expected, atol=1e-6)


@pytest.mark.parametrize("shape", [(31, 64), (64, 64, 3)])
def test_the_loops_refuse_a_small_or_colour_picture(shape):
    with pytest.raises(ValueError, match="grey picture of 2 × 2 cells"):
        hog_with_loops(np.zeros(shape))


def test_the_readable_code_runs_with_numpy_alone():
    script = """
import sys
class OnlyNumPy:
    def find_spec(self, name, path=None, target=None):
        if name.partition(".")[0] not in {"numpy", "hogcourse", *sys.stdlib_module_names}:
            raise ModuleNotFoundError(name)
sys.meta_path.insert(0, OnlyNumPy())
import numpy as np
from hogcourse import HOGSettings, color_histogram, hog, hog_steps, reference, uoctti_hog
from hogcourse.descriptors import color, glyphs, pipeline, similarity, texture
photo = np.random.default_rng(0).integers(0, 256, (40, 50, 3), np.uint8)
grey = pipeline.article_preprocess(photo, 48)
steps = hog_steps(grey, HOGSettings(cell_size=8))
glyphs.glyph_image(steps.cells), color_histogram(color.to_hsv(photo)), uoctti_hog(photo)
print(steps.descriptor.sum(), reference.hog_with_loops(grey, 8).sum(), hog(grey, 9, 8, 2).sum())
"""
    sums = subprocess.check_output([sys.executable, "-c", script]).split()
    photo = np.random.default_rng(0).integers(0, 256, (40, 50, 3), np.uint8)
    grey = article_preprocess(photo, 48)
    assert_allclose(np.array(sums, float), hogcourse.hog(grey, 9, 8, 2).sum(), rtol=1e-6)


def test_no_other_module_loads_compiled_code_as_it_is_imported():
    offenders = [
        f"{path.name}: {ast.unparse(statement)}"
        for path in PACKAGE.rglob("*.py")
        if path.parent.name != "compiled"
        for statement in ast.parse(path.read_text("utf-8")).body
        if isinstance(statement, ast.Import | ast.ImportFrom)
        and any(word in ast.unparse(statement) for word in ("compiled.", "numba"))
    ]
    assert not offenders


def test_every_public_name_resolves():
    assert all(getattr(hogcourse, name).__name__.endswith(name) for name in dir(hogcourse))
    with pytest.raises(AttributeError, match="hug"):
        _ = hogcourse.hug


def test_the_reference_is_short_and_takes_only_the_descriptors_from_the_package():
    files = {path.stem: path.read_text("utf-8") for path in PACKAGE.glob("reference/*.py")}
    assert sum(len(source.splitlines()) for source in files.values()) <= 300
    borrowed = {
        alias.name
        for name in ("hog", "flowers", "faces")
        for node in ast.walk(ast.parse(files[name]))
        if isinstance(node, ast.ImportFrom) and (node.level or "hogcourse" in node.module)
        for alias in node.names
    }
    assert borrowed == {"hog", "uoctti_hog"}
