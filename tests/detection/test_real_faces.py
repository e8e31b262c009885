"""The results on the CMU+MIT scenes. The figures share these detectors through the cache."""

import numpy as np
import pytest
from face_changes import CHANGES, faces_found, scores_after

from hogcourse import FaceDetector
from hogcourse.datasets.faces import load_faces
from hogcourse.detection.experiments import classic_detector, evaluate, protocol_curves

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def data(real_faces):
    return load_faces()


def test_the_set_is_whole(data):
    assert (data.crops.shape, len(data.backgrounds)) == ((6713, 36, 36), 274)
    counts = np.array([len(scene.boxes) for scene in data.scenes])
    assert (len(counts), counts.sum(), (counts == 0).sum()) == (130, 511, 13)
    names = [scene.name for scene in data.tuning_scenes + data.held_out_scenes]
    assert len(data.tuning_scenes) == 33
    assert sorted(names) == [scene.name for scene in data.scenes]


@pytest.mark.parametrize(("cell_size", "least"), [(6, 0.86), (4, 0.92), (3, 0.92)])
def test_classic_detector(data, cell_size, least):
    curves = protocol_curves(classic_detector(data, cell_size=cell_size), data)
    assert curves["all"].average_precision >= least


def test_shipped_detector(data):
    detector = FaceDetector.pretrained()
    curves = protocol_curves(detector, data)
    assert curves["all"].average_precision >= 0.958
    assert curves["held out"].average_precision >= 0.955
    right, wrong = curves["all"].counts(detector.threshold)
    assert right >= 455 and wrong <= 5


@pytest.fixture(scope="module")
def faces(data):
    return faces_found(FaceDetector.pretrained(), data.held_out_scenes)


@pytest.mark.parametrize("change", CHANGES)
def test_small_tilted_and_close_faces_are_kept(faces, change):
    detector = FaceDetector.pretrained()
    assert np.mean(scores_after(CHANGES[change], detector, faces) >= detector.threshold) >= 0.9


def test_the_defaults_suit_a_few_dozen_crops(data):
    detector = FaceDetector.train(data.crops[::200], data.backgrounds[::8])
    assert evaluate(detector, data.tuning_scenes).average_precision > 0.75
