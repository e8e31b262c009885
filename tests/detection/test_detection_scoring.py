"""Overlap, suppression and average precision."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import precision_recall_curve

from hogcourse.compiled.suppression import find_leaders
from hogcourse.datasets.faces import read_true_boxes
from hogcourse.detection.boxes import iou
from hogcourse.detection.scoring import Curve, match, score_detections
from hogcourse.detection.suppression import group_boxes, leaders_in_order, suppress

FACE, OTHER, NOWHERE = [0, 0, 10, 10], [20, 0, 30, 10], [50, 50, 60, 60]

a_box = st.tuples(*[st.integers(0, 40)] * 2, *[st.integers(0, 25)] * 2).map(
    lambda b: [b[0], b[1], b[0] + b[2], b[1] + b[3]]
)


def test_boxes_apart_on_both_axes_do_not_overlap():
    assert iou([FACE], [[20, 20, 30, 30]]) == 0


@given(a_box, a_box)
def test_iou_counts_pixels(a, b):
    masks = np.zeros((2, 70, 70), bool)
    for mask, (x0, y0, x1, y1) in zip(masks, (a, b), strict=True):
        mask[y0:y1, x0:x1] = True
    assert iou([a], [b])[0, 0] == pytest.approx(masks.all(0).sum() / (masks.any(0).sum() or 1))


def test_true_boxes_keep_their_inclusive_size(tmp_path):
    (tmp_path / "truth.txt").write_text("a.jpg 1 1 10 20\nb.jpg -3 5 6 9\na.jpg 5 5 5 5\n")
    truth = read_true_boxes(tmp_path / "truth.txt")
    assert truth["a.jpg"].tolist() == [[0, 0, 10, 20], [4, 4, 5, 5]]
    assert truth["b.jpg"].tolist() == [[-4, 4, 6, 9]]


@given(st.lists(a_box, max_size=40), st.sampled_from([0, 0.3, 0.5, 1]), st.booleans())
def test_compiled_suppression_equals_the_readable_one(boxes, overlap, by_centre):
    boxes = np.array(boxes, dtype=float).reshape(-1, 4) - 9
    expected = leaders_in_order(boxes, overlap, by_centre)
    assert find_leaders(boxes, overlap, by_centre).tolist() == expected.tolist()


def test_suppression_equals_opencv():
    cv2 = pytest.importorskip("cv2", reason="needs the bench extra")
    rng = np.random.default_rng(0)
    corners, sizes = rng.uniform(0, 900, (2000, 2)), rng.uniform(10, 200, (2000, 2))
    scores = (rng.permutation(2000) + 1) / 2000
    expected = cv2.dnn.NMSBoxes(np.hstack([corners, sizes]).tolist(), scores.tolist(), 0, 0.3)
    kept = suppress(np.hstack([corners, corners + sizes]), scores, by_centre=False)
    assert kept.tolist() == list(expected)


def test_a_small_box_inside_a_better_one_is_dropped():
    boxes = [[0, 0, 100, 100], [40, 40, 50, 50]]
    assert suppress(boxes, [2, 1]).tolist() == [0]
    assert suppress(boxes, [2, 1], by_centre=False).tolist() == [0, 1]
    assert suppress(boxes, [1, 2]).tolist() == [1, 0]


def test_each_box_knows_its_survivor():
    kept, group = group_boxes([FACE, OTHER, FACE, OTHER], [1, 2, 3, 4])
    assert (kept.tolist(), group.tolist()) == ([3, 2], [1, 0, 1, 0])


def test_two_hits_on_one_face_are_one_right_and_one_wrong():
    curve = score_detections([([FACE, FACE], [1, 2])], [[FACE]])
    assert curve.is_right.tolist() == [True, False]
    assert (curve.average_precision, curve.counts(0), curve.counts(2)) == (1, (1, 1), (1, 0))


def test_a_detection_does_not_fall_back_on_its_second_best_face():
    assert match(np.array([FACE, FACE]), np.array([FACE, [2, 0, 12, 10]])).tolist() == [0, -1]


def test_an_overlap_of_exactly_the_limit_is_enough():
    found = [([[0, 0, 10, 3]], [1])]
    assert score_detections(found, [[FACE]]).average_precision == 1
    assert score_detections(found, [[FACE]], min_overlap=0.5).average_precision == 0


def test_false_alarms_in_a_scene_without_faces_count():
    curve = score_detections([([FACE], [1]), ([FACE], [2])], [[FACE], []])
    assert curve.average_precision == 0.5


def test_equal_scores_keep_their_order():
    assert suppress([FACE] * 50 + [OTHER] * 50, np.ones(100)).tolist() == [0, 50]
    curve = score_detections([([NOWHERE] * 30 + [FACE] + [NOWHERE] * 30, np.ones(61))], [[FACE]])
    assert curve.average_precision == pytest.approx(1 / 31)


@given(st.lists(st.booleans(), min_size=1, max_size=30).filter(any), st.integers(0, 5))
def test_average_precision_is_the_area_under_the_envelope(marks, missed):
    scores = -np.arange(len(marks), dtype=float)
    precision, recall, _ = precision_recall_curve(marks, scores)  # by falling recall
    area = -np.diff(recall) @ np.maximum.accumulate(precision)[:-1]
    curve = Curve(scores, np.array(marks), sum(marks) + missed)
    assert curve.average_precision == pytest.approx(area * sum(marks) / curve.true_count)


def test_nothing_found_or_nothing_to_find():
    assert suppress([], []).shape == (0,)
    assert iou([], [FACE]).shape == (0, 1)
    assert score_detections([([], [])], [[FACE]]).average_precision == 0
    with pytest.raises(ValueError, match="No scene has a true box"):
        score_detections([([FACE], [1])], [[]])


@pytest.mark.parametrize(
    ("boxes", "scores", "message"),
    [
        ([[5, 5, 1, 1]], [1], "ends before it starts"),
        ([[0, 0, np.inf, 1]], [1], "not finite"),
        ([1, 2, 3], [1], r"\(N, 4\)"),
        ([FACE], [1, 2], "one score"),
        ([FACE], [np.nan], "NaN"),
    ],
)
def test_bad_boxes_are_explained(boxes, scores, message):
    with pytest.raises(ValueError, match=message):
        suppress(boxes, scores)
