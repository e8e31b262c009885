"""Hays's project on one page, held to the package's detector."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from hogcourse.datasets.faces import load_faces
from hogcourse.datasets.practice_faces import practice_faces
from hogcourse.detection.scanning import pyramid
from hogcourse.detection.scoring import score_detections
from hogcourse.detection.suppression import suppress
from hogcourse.detection.template import Template
from hogcourse.reference import faces


def random_boxes(rng, count):
    starts = rng.integers(-10, 30, (count, 2))
    return np.hstack([starts, starts + rng.integers(1, 25, (count, 2))]).astype(float)


def random_detections(rng):
    count = rng.integers(30)
    return random_boxes(rng, count), rng.integers(5, size=count) / 2  # with many ties


@given(st.integers(0, 10**6))
def test_suppression_keeps_the_packages_boxes(seed):
    boxes, scores = random_detections(np.random.default_rng(seed))
    kept = suppress(boxes, scores)
    for ours, theirs in zip(faces.suppress(boxes, scores), (boxes, scores), strict=True):
        assert_array_equal(ours, theirs[kept])


@given(st.integers(0, 10**6))
def test_average_precision_is_the_packages(seed):
    rng = np.random.default_rng(seed)
    truths = [random_boxes(rng, count) for count in (0, 1, 8)]
    found = [faces.suppress(*random_detections(rng)) for _ in truths]
    expected = score_detections(found, truths).average_precision
    assert faces.average_precision(found, truths) == pytest.approx(expected)


@pytest.fixture(scope="module")
def practice():
    data = practice_faces()
    return data, faces.train(data.crops, data.backgrounds, negatives=1000)


def test_the_best_box_has_the_packages_best_score_and_lies_on_a_face(practice):
    data, template = practice
    theirs = Template(template.weights, template.bias, faces.CELL)
    for scene in data.scenes[:4]:
        boxes, scores = faces.detect(scene.image, template)
        best = max(theirs.score_map(level).max() for level in pyramid(scene.image, (36, 36), 0.9))
        assert_allclose(scores[0], best, atol=1e-4)
        assert faces.iou(boxes[0], scene.boxes).max() > 0.5


def test_a_picture_smaller_than_the_window_has_no_boxes_and_an_ap_of_0(practice):
    boxes, scores = found = faces.detect(np.zeros((16, 193), np.uint8), practice[1])
    assert (boxes.shape, scores.shape) == ((0, 4), (0,))
    assert faces.average_precision([found], [np.array([[0, 0, 9, 9]])]) == 0


def test_bad_input_is_named(practice):
    data, template = practice
    with pytest.raises(ValueError, match="must be grey"):
        faces.detect(np.zeros((50, 50, 3), np.uint8), template)
    with pytest.raises(ValueError, match="36 × 36"):
        faces.train(data.crops[:, :30], data.backgrounds)
    with pytest.raises(ValueError, match="No scene is as large"):
        faces.train(data.crops, [np.zeros((9, 9), np.uint8)])
    with pytest.raises(ValueError, match="No scene has a true box"):
        faces.average_precision([], [])


@pytest.mark.slow
def test_it_reaches_its_figure_on_the_real_scenes(real_faces):
    data = load_faces()
    template = faces.train(data.crops, data.backgrounds)
    found = [faces.detect(scene.image, template) for scene in data.scenes]
    assert faces.average_precision(found, [scene.boxes for scene in data.scenes]) >= 0.87
