"""The article's two classes."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from skimage import data, feature, transform
from sklearn.base import clone
from sklearn.pipeline import make_union

from hogcourse import ColorHistogramExtractor, HOGExtractor, color_histogram
from hogcourse.descriptors.color import count_values


def test_hog_extractor_is_the_articles_library_recipe():
    resized = transform.resize(data.coffee(), (128, 64))
    expected = feature.hog(resized, 6, (8, 8), (2, 2), channel_axis=-1)
    extractor = HOGExtractor(
        image_size=(128, 64), cell_size=(8, 8), block_size=(2, 2), band_count=6
    )
    assert_allclose(extractor.extract_features(data.coffee()), expected, atol=1e-5)


def test_color_extractor_gives_shares_or_counts():
    extractor = ColorHistogramExtractor(bins=8)
    assert_array_equal(extractor.extract_features(data.coffee()), color_histogram(data.coffee(), 8))
    assert extractor.extract_features(data.coffee(), normalize=False).sum() == data.coffee().size


def test_both_are_transformers_that_agree_with_extract_features():
    pictures = [data.coffee(), data.camera()]
    extractors = [HOGExtractor(), ColorHistogramExtractor()]
    table = clone(make_union(*extractors)).fit(pictures).transform(pictures)
    assert table.shape == (2, 8868)
    assert_allclose(
        table[1], np.concatenate([e.extract_features(data.camera()) for e in extractors])
    )


@pytest.mark.parametrize("extractor", [HOGExtractor, ColorHistogramExtractor])
def test_visualize_shows_the_last_picture(extractor):
    extractor = extractor()
    with pytest.raises(ValueError, match="extract_features"):
        extractor.visualize()
    drawn = set()
    for picture in (data.coffee(), data.camera()):
        extractor.extract_features(picture)
        drawn.add(extractor.visualize()._repr_png_()[0])
    assert len(drawn) == 2


@given(arrays(np.uint8, st.tuples(st.integers(1, 9), st.integers(1, 9), st.just(3))))
def test_the_readable_count_equals_pillows(image):
    assert_array_equal(color_histogram(image[::-1], normalize=False), count_values(image).ravel())
    assert count_values(image).ravel().tolist() == Image.fromarray(image).histogram()
