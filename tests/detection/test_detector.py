"""Scanning, training, saving and the shipped detector. None of this needs a download."""

import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from drawn_objects import arrow_photo
from face_variations import vary_scene
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw
from scipy.signal import correlate as scipy_correlate
from sklearn.svm import LinearSVC

from hogcourse import FaceDetector, uoctti_hog
from hogcourse._support.weights import load_weights, save_weights
from hogcourse.datasets.grey import load_grey
from hogcourse.datasets.practice_faces import practice_faces
from hogcourse.datasets.samples import load_sample
from hogcourse.descriptors.preprocessing import resize
from hogcourse.detection import cascade, training
from hogcourse.detection.augmentation import vary_crops
from hogcourse.detection.boxes import Detections, iou
from hogcourse.detection.detector import SHIPPED_DETECTOR
from hogcourse.detection.experiments import classic_detector, evaluate
from hogcourse.detection.network import Layer, apply_layer
from hogcourse.detection.scanning import scan
from hogcourse.detection.second_stage import pool
from hogcourse.detection.template import correlate, crop_features

ASTRONAUTS_FACE = np.array([[160, 45, 290, 190]])


@pytest.fixture(scope="module")
def practice():
    return practice_faces()


@pytest.fixture(scope="module")
def shipped():
    return FaceDetector.pretrained()


@pytest.fixture(scope="module")
def classic(practice):
    return classic_detector(practice)


@pytest.fixture(params=["shipped", "classic"])
def either(request):
    return request.getfixturevalue(request.param)


@given(*[st.integers(1, 5)] * 2, *[st.integers(0, 6)] * 2)
def test_correlation_equals_scipy(tall, wide, more_rows, more_columns):
    rng = np.random.default_rng(0)
    cells = rng.normal(size=(tall + more_rows, wide + more_columns, 3))
    weights = rng.normal(size=(tall, wide, 3))
    expected = scipy_correlate(cells, weights, "valid")[..., 0]
    np.testing.assert_allclose(correlate(cells, weights), expected, atol=1e-9)


def test_a_layer_is_a_bank_of_correlations():
    rng = np.random.default_rng(0)
    grid, weights = rng.normal(size=(7, 9, 4)), rng.normal(size=(3, 3, 4, 2))
    scores = apply_layer(grid[None], Layer(weights, np.array([0, 5]), stride=2))[0]
    np.testing.assert_allclose(scores[..., 1], correlate(grid, weights[..., 1])[::2, ::2] + 5)


def test_a_candidates_box_crop_and_score_describe_the_same_window(classic):
    grey, template = load_grey(load_sample("astronaut"))[:200, 100:341], classic.template
    level = next(scan(grey, template, -np.inf))
    index = 5 * 38 + 7
    x0, y0, x1, y1 = level.boxes[index].astype(int)
    np.testing.assert_array_equal(level.crops()[index], grey[y0:y1, x0:x1])
    cells = uoctti_hog(grey, 6)[y0 // 6 : y1 // 6, x0 // 6 : x1 // 6]
    expected = (cells * template.weights).sum() + template.bias
    assert level.scores[index] == pytest.approx(expected, abs=1e-4)


@pytest.mark.slow
@pytest.mark.parametrize("small_table", [0, 10**9])
def test_both_solvers_reach_the_svms_optimum(practice, monkeypatch, small_table):
    monkeypatch.setattr(training, "_SMALL_TABLE", small_table)
    faces = training.positive_crops(practice.crops, (36, 36))
    others = training.random_crops(practice.backgrounds, (36, 36), 600)
    table = crop_features(np.concatenate([faces, others]), 6).reshape(720, -1).astype(float)
    labels, regularisation = np.repeat([1, -1], [120, 600]), 0.05

    def objective(weights, bias):
        hinge = np.maximum(0, 1 - labels * (table @ weights + bias))
        return regularisation / 2 * weights @ weights + hinge.mean()

    ours = training.fit_template(faces, others, 6, regularisation)
    exact = LinearSVC(loss="hinge", C=1 / (regularisation * 720), intercept_scaling=10)
    exact.set_params(max_iter=100_000, random_state=0).fit(table, labels)
    best = objective(exact.coef_[0], exact.intercept_[0])
    assert objective(ours.weights.ravel(), ours.bias) == pytest.approx(best, rel=0.03)


@pytest.mark.slow
def test_training_is_seeded(practice):
    def weights(seed):
        scenes = practice.backgrounds[2:4]
        return FaceDetector.train(practice.crops, scenes, negatives=200, seed=seed).template.weights

    first = weights(1)
    np.testing.assert_array_equal(first, weights(1))
    assert not np.array_equal(first, weights(2))


def test_mining_returns_windows_that_fool_the_template(practice):
    faces = training.positive_crops(practice.crops, (36, 36))
    random = training.random_crops(practice.backgrounds, (36, 36), 60)
    template = training.fit_template(faces, random, 6, 0.01)
    hard = training.mine_negatives(practice.backgrounds, template, 40)
    assert 0 < len(hard) <= 40
    assert template.score_crops(hard).mean() > template.score_crops(random).mean() + 0.5


def test_a_users_own_object_with_a_tall_template(tmp_path, practice):
    def with_letter(background, x, y, height):
        picture = Image.fromarray(background).copy()
        corners = np.array(
            [(0.4, 0.15), (0.1, 0.15), (0.1, 0.5), (0.35, 0.5), (0.1, 0.5), (0.1, 0.9)]
        )
        line = (corners * height + [x, y]).ravel().tolist()
        ImageDraw.Draw(picture).line(line, fill=255, width=height // 12)
        return picture

    for index, patch in enumerate(training.random_crops(practice.backgrounds, (60, 30), 40)):
        with_letter(patch, 0, 0, 60).save(tmp_path / f"{index}.png")
    detector = FaceDetector.train(
        sorted(tmp_path.glob("*.png")),
        practice.backgrounds[2:5],
        template_size=(48, 24),
        cell_size=4,
        negatives=600,
        mirror=False,
    )
    scene = with_letter(load_grey(load_sample("rocket")), 420, 60, 120)
    assert iou(detector.detect(scene, None).boxes[:1], [[420, 60, 480, 180]]) > 0.6


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cell_size": 5}, "whole number of cells"),
        ({"template_size": 0}, "template_size"),
        ({"regularisation": 0}, "regularisation"),
        ({"mining_rounds": -1}, "mining_rounds"),
        ({"scale_step": 1.1}, "scale_step"),
        ({"negatives": 10**9}, "fewer examples"),
        ({"crops": []}, "crops must be a list"),
        ({"scenes": "a/folder"}, "scenes must be a list"),
        ({"scenes": np.zeros((99, 99, 3), np.uint8)}, "scenes must be a list"),
        ({"scenes": [np.zeros((9, 9), np.uint8)]}, "larger scenes"),
    ],
)
def test_bad_training_input_is_explained(practice, options, message):
    with pytest.raises(ValueError, match=message):
        FaceDetector.train(**{"crops": practice.crops, "scenes": practice.backgrounds, **options})


@pytest.mark.slow
@pytest.mark.parametrize("size", [None, (48, 36)])
def test_scenes_that_hold_the_crops_are_refused(size):
    pairs = [arrow_photo(seed) for seed in range(8)]
    crops = [Image.fromarray(pixels).crop(tuple(b)) for pixels, boxes in pairs for b in boxes]
    crops = [crop.resize(size or crop.size) for crop in crops]
    with pytest.raises(ValueError, match="One of the crops appears in scenes"):
        FaceDetector.train(crops, [pixels for pixels, _ in pairs], template_size=(24, 30))


def test_both_detectors_find_the_practice_faces(either, practice):
    assert evaluate(either, practice.scenes).average_precision > 0.85


@pytest.mark.slow
@pytest.mark.parametrize("side", [256, 300, 384, 512, 700, 1024, 1500, 2300, 4000])
def test_exactly_one_box_on_the_astronaut(shipped, side):
    boxes, _ = shipped.detect(resize(load_sample("astronaut"), side))
    assert len(boxes) == 1
    assert iou(boxes, ASTRONAUTS_FACE * side / 512) > 0.5


@pytest.mark.parametrize("name", ["coffee", "rocket", "brick"])
def test_no_box_where_there_is_no_face(shipped, name):
    assert len(shipped.detect(load_sample(name)).boxes) == 0


def test_a_threshold_only_shortens_the_list(either, practice):
    image = practice.scenes[0].image
    everything = either.detect(image, threshold=None)
    assert (np.diff(everything.scores) <= 0).all()
    assert (everything.boxes >= 0).all() and (everything.boxes <= [400, 300, 400, 300]).all()
    best = either.detect(image, threshold=everything.scores[2])
    np.testing.assert_array_equal(best.boxes, everything.boxes[:3])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("shape", [(16, 193), (193, 16), (1, 1), (36, 36), (200, 200)])
def test_small_or_flat_pictures_give_empty_arrays(either, shape):
    boxes, scores = either.detect(np.zeros(shape, np.uint8))
    assert (boxes.shape, scores.shape) == ((0, 4), (0,))


def test_boxes_refer_to_the_upright_picture(shipped):
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(load_sample("astronaut")[:300])).save(file, "jpeg", exif=exif)
    assert iou(shipped.detect(file.getvalue()).boxes, ASTRONAUTS_FACE) > 0.5


def test_threads_and_batch_sizes_change_nothing(shipped, practice, monkeypatch):
    images = [scene.image for scene in practice.scenes[:4]]
    expected = [shipped.detect(image) for image in images]
    monkeypatch.setattr(cascade, "_FRAMES_AT_ONCE", 7)
    with ThreadPoolExecutor(2) as threads:
        for found, wanted in zip(threads.map(shipped.detect, images), expected, strict=True):
            np.testing.assert_allclose(found.scores, wanted.scores, rtol=1e-4)


@pytest.mark.parametrize("threshold", [np.nan, "high"])
def test_a_bad_threshold_is_explained(shipped, threshold):
    with pytest.raises(ValueError, match="threshold"):
        shipped.detect(np.zeros((50, 50)), threshold)


def test_several_fair_windows_outweigh_one_good_one():
    boxes = np.array([[50, 0, 60, 10], [0, 0, 10, 10], [2, 0, 12, 10]], dtype=float)
    found = pool(Detections(boxes, np.array([30.0, 20.0, 20.0])))
    np.testing.assert_allclose(found.boxes, [[1, 0, 11, 10], [50, 0, 60, 10]])
    np.testing.assert_allclose(found.scores, [40, 30])


def test_saving_and_loading_keeps_every_setting(either, practice, tmp_path):
    changed = replace(either, scale_step=0.7, threshold=0.25, candidate_threshold=-0.5)
    changed.save(tmp_path / "mine.npz")
    loaded, image = FaceDetector.load(tmp_path / "mine.npz"), practice.scenes[1].image
    assert (loaded.scale_step, loaded.threshold, loaded.candidate_threshold) == (0.7, 0.25, -0.5)
    np.testing.assert_array_equal(loaded.detect(image).scores, changed.detect(image).scores)


@pytest.mark.parametrize(
    "damage",
    [
        {"weights": np.ones(3)},
        {"strides": np.ones(9)},
        {"weights_1": np.ones((2, 2))},
        {"verifier_biases_0": np.ones(3)},
    ],
)
def test_an_incomplete_file_is_refused(tmp_path, damage):
    save_weights(
        tmp_path / "x.npz", "detector", 2, load_weights(SHIPPED_DETECTOR, "detector", 2) | damage
    )
    with pytest.raises(ValueError, match=r"x\.npz is not a complete detector"):
        FaceDetector.load(tmp_path / "x.npz")


def test_variations_are_seeded_and_keep_the_size(practice):
    first, second = (vary_crops(practice.crops, 80, np.random.default_rng(0)) for _ in range(2))
    np.testing.assert_array_equal(first, second)
    assert first.shape == (80, 36, 36) and len(np.unique(first, axis=0)) == 80
    rng = np.random.default_rng(0)
    assert vary_scene(practice.backgrounds[2], rng).size == practice.backgrounds[2].size
