"""Frames, the three stages, and what the shipped detector finds without any download."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from face_changes import CHANGES, faces_found, scores_after, tilted
from face_variations import cut_edges
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import map_coordinates
from sklearn.svm import SVC

from hogcourse import Detector, FaceDetector
from hogcourse.datasets.faces import Scene
from hogcourse.datasets.grey import load_grey
from hogcourse.datasets.samples import load_sample
from hogcourse.descriptors.preprocessing import resize
from hogcourse.detection import scanning
from hogcourse.detection.augmentation import reframe
from hogcourse.detection.boxes import iou
from hogcourse.detection.descent import descend_hinge
from hogcourse.detection.frames import as_frames, corners, correct, cut_out, upright_boxes
from hogcourse.detection.network import brightness_features

DATA = Path(__file__).parents[1] / "data"
FACE = np.array([[165, 60, 285, 180]])


@pytest.fixture(scope="module")
def shipped():
    return FaceDetector.pretrained()


@pytest.fixture(scope="module")
def astronaut():
    return load_grey(load_sample("astronaut"))


@given(st.floats(-20, 80), st.floats(-20, 60), st.floats(5, 60), st.floats(-3, 3))
def test_cutting_out_equals_scipy(x, y, side, angle):
    grey = np.random.default_rng(0).integers(0, 256, (40, 60), np.uint8)
    frames = np.array([[x, y, side, angle]])
    top_left, top_right, _, bottom_left = corners(frames)[0]
    down, across = (np.indices((12, 12))[..., None] + 0.5) / 12
    places = top_left + across * (top_right - top_left) + down * (bottom_left - top_left) - 0.5
    expected = map_coordinates(grey, places.T[::-1], float, order=1, mode="nearest").T
    np.testing.assert_allclose(cut_out([grey], frames, 12)[0], expected, atol=0.51)


def test_a_large_frame_is_cut_from_a_small_level(astronaut):
    levels = list(scanning.pyramid(astronaut, (36, 36), 0.8))
    crop = cut_out(levels, as_frames(FACE), 36)[0].astype(int)
    assert np.abs(crop - resize(astronaut[60:180, 165:285], 36)).mean() < 4


@pytest.mark.parametrize("correction", [(0.1, -0.05, 0, 0), (0, 0, 0.2, 0), (-0.1, 0.1, -0.1, 0.6)])
def test_a_correction_undoes_the_framing_that_it_describes(astronaut, correction):
    class NoSqueeze:
        def normal(self, *_):
            return 0

    picture = resize(resize(astronaut, 27), 108)
    misframed = reframe(picture, np.array(correction), 72, NoSqueeze())
    frame = correct(as_frames(np.array([[18, 18, 54, 54]])), np.array([correction]))
    assert np.abs(cut_out([misframed], frame, 36)[0] - picture[36:72, 36:72].astype(int)).mean() < 2


def test_frames_and_boxes_convert_both_ways():
    np.testing.assert_allclose(upright_boxes(as_frames(FACE)), FACE)


def test_cut_edges_repeat_as_the_scans_border_does():
    crop = np.arange(36).reshape(6, 6)
    expected = np.pad(crop[2:, 1:3], [(2, 0), (1, 3)], "edge")
    np.testing.assert_array_equal(cut_edges(crop[None], np.array([[1, 2, 3, 0]]))[0], expected)


def test_brightness_ignores_the_lighting_but_not_the_pattern(astronaut):
    crop = resize(astronaut[60:180, 165:285], 36)[None]
    plain = brightness_features(crop, 4)
    np.testing.assert_allclose(brightness_features(crop // 2 + 40, 4), plain, atol=0.01)
    np.testing.assert_allclose(brightness_features(255 - crop, 4), -plain, atol=1e-5)
    assert plain.std() > 0.1


def test_gradient_descent_reaches_scikit_learns_svm():
    labels = np.repeat([1, -1], 20)
    points = np.random.default_rng(0).normal(size=(40, 2)) + labels[:, None] + 0.5
    *_, (weights, bias, _) = descend_hinge(points, labels, 0.1, 0.02, 3000)
    exact = SVC(kernel="linear", C=1 / (0.1 * 40)).fit(points, labels)
    np.testing.assert_allclose([*weights, bias], [*exact.coef_[0], *exact.intercept_], atol=0.03)


def test_scanning_in_bands_changes_nothing(shipped, astronaut, monkeypatch):
    def scanned():
        parts = list(scanning.scan_level(astronaut, (512, 512), shipped.template, 0))
        columns = [(p.boxes, p.scores, p.crops(), p.features()) for p in parts]
        return len(parts), [np.concatenate(column) for column in zip(*columns, strict=True)]

    one, whole = scanned()
    monkeypatch.setattr(scanning, "_BAND_PIXELS", 1)
    several, banded = scanned()
    assert one == 1 < several
    for expected, result in zip(whole, banded, strict=True):
        np.testing.assert_allclose(result, expected, atol=1e-5)


@pytest.mark.parametrize("change", CHANGES)
def test_a_small_tilted_or_close_face_is_still_found(shipped, astronaut, change):
    faces = faces_found(shipped, [Scene("astronaut", astronaut, FACE)])
    (score,) = scores_after(CHANGES[change], shipped, faces)
    assert score >= shipped.threshold


@pytest.mark.parametrize("side", [90, 240, 600, 1500])
def test_a_close_up_gives_one_box_over_the_whole_picture(shipped, side):
    boxes, _ = shipped.detect(resize(load_sample("astronaut")[80:170, 180:270], side))
    assert len(boxes) == 1 and iou(boxes, [[0, 0, side, side]]) > 0.7


def test_the_frame_follows_a_tilted_face(shipped, astronaut):
    angles = []
    for degrees in (-30, 0, 30):
        picture, box = tilted(astronaut, FACE[0], degrees)
        frames = shipped.stages(np.array(picture)).frames
        angles.append(frames[iou([box], upright_boxes(frames)).argmax(), 3])
    np.testing.assert_allclose(np.degrees(np.diff(angles)), -30, atol=7)


@pytest.mark.parametrize(("name", "columns"), [("square", slice(None)), ("tall", slice(140, 310))])
@pytest.mark.parametrize("load", [FaceDetector.load, Detector.load])
def test_a_format_1_file_gives_the_scores_that_it_gave(load, name, columns):
    """The release 92cd724 wrote both files."""
    recorded = np.load(DATA / "format1_two_stages_found.npz")
    detector = load(DATA / "format1_two_stages.npz")
    boxes, scores = detector.detect(load_sample("astronaut")[:, columns], None).take(slice(8))
    np.testing.assert_array_equal(boxes, recorded[f"{name}_boxes"])
    np.testing.assert_allclose(scores, recorded[f"{name}_scores"], rtol=1e-4)
    with pytest.raises(ValueError, match="no third stage"):
        detector.stages(boxes)


@pytest.mark.slow
def test_numpy_alone_finds_the_same_faces_and_runs_the_live_explorers(shipped, tmp_path):
    photo = load_sample("astronaut")[:300, 50:400]
    np.save(tmp_path / "photo.npy", photo)
    script = """
import sys
heavy = "numba PIL scipy skimage sklearn joblib tqdm matplotlib IPython".split()
sys.modules.update(dict.fromkeys(heavy))  # importing any of them now fails
import numpy as np
from hogcourse import FaceDetector
from hogcourse.explorers import lesson13, lesson14, lesson15
photo = np.load(sys.argv[1] + "/photo.npy")
np.savez(sys.argv[1] + "/found.npz", *FaceDetector.pretrained().detect(photo, None))
for explore in (lesson13.explore_hinge, lesson14.explore_overlap, lesson15.explore_xor):
    assert explore().view.note
assert "keeps 1" in lesson15.explore_two_stages(photo).view.panels[2].title
limits = lesson15.explore_limits(photo).move(tilt=10, size=80, light=80, blur=2)
assert "found: 1" in limits.view.note
"""
    subprocess.run([sys.executable, "-c", script, tmp_path], check=True)
    boxes, scores = np.load(tmp_path / "found.npz").values()
    expected = shipped.detect(photo, None)
    np.testing.assert_allclose(boxes[:3], expected.boxes[:3], atol=1)
    np.testing.assert_allclose(scores[:3], expected.scores[:3], atol=0.05)
