"""``Detector`` and its commands, on drawn arrows."""

import json
from dataclasses import replace

import numpy as np
import pytest
from drawn_objects import arrow_photo, brightened, mirrored, panned, write_labels
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from sample_files import sample_path
from scipy.ndimage import map_coordinates
from sklearn.svm import LinearSVC
from typer.testing import CliRunner

from hogcourse import Detector, FaceDetector
from hogcourse.cli import app
from hogcourse.datasets.labels.photos import LabelledPhoto
from hogcourse.detection.boxes import Detections, iou
from hogcourse.detection.objects import stages, training
from hogcourse.detection.objects.assessment import Assessment, assess
from hogcourse.detection.objects.features import Octaves, Window
from hogcourse.detection.objects.geometry import apply_offsets, jitter, offsets
from hogcourse.detection.objects.learning import TEMPLATE_PENALTY, fit_template
from hogcourse.detection.objects.mining import TrainingPhoto
from hogcourse.detection.objects.training import as_labels, choose_folds

slow = pytest.mark.slow
seeds = st.integers(0, 999)
NEW = [arrow_photo(seed) for seed in range(100, 108)]


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """The folder in which ``train-detector`` was run, and what it printed."""
    folder = tmp_path_factory.mktemp("arrows")
    write_labels(folder / "set", "voc", {f"{n}.png": arrow_photo(n) for n in range(9)}, "<arrow>")
    result = run("train-detector", folder / "set", "--out", folder / "arrow.npz")
    assert result.exit_code == 0, result.exception
    return folder, result.stdout


@pytest.fixture(scope="module")
def detector(trained):
    return Detector.load(trained[0] / "arrow.npz")


@slow
def test_training_reports_a_held_out_score_and_writes_a_page(trained):
    folder, printed = trained
    assert "<arrow>: 18 boxes in 9 photos" in printed
    assert all(words in printed for words in ("Held-out AP", "precision", "recall"))
    (page,) = (file.read_text("utf-8") for file in folder.glob("*.html"))
    assert all(words in page for words in ("The template", "Misses", "False alarms", "<img"))
    assert "<arrow>" not in page and "&lt;arrow&gt;" in page


@slow
def test_it_finds_new_arrows_with_a_window_of_their_shape(detector):
    marks = assess(detector, as_labels(NEW))
    assert min(marks.average_precision, marks.precision, marks.recall) > 0.9
    assert detector.proposer.window.columns > detector.proposer.window.rows


@slow
@pytest.mark.parametrize("zoom", [0.5, 4])
def test_the_same_scene_at_another_resolution(detector, zoom):
    pixels, boxes = NEW[0]
    found = detector.detect(Image.fromarray(pixels).resize((int(200 * zoom), int(120 * zoom))))
    assert len(found.boxes) == 2 and (iou(boxes * zoom, found.boxes).max(axis=1) > 0.6).all()


@slow
@pytest.mark.parametrize("shape", [(1, 1), (3, 500), (120, 200), (16, 193, 3)])
def test_blank_and_tiny_pictures_give_no_boxes(detector, shape):
    boxes, scores = detector.detect(np.full(shape, 128, np.uint8))
    assert (boxes.shape, scores.shape) == ((0, 4), (0,))


@slow
def test_scanning_in_strips_finds_the_same_objects(detector, monkeypatch):
    whole = detector.detect(NEW[1][0])
    monkeypatch.setattr(stages, "_CELLS_AT_ONCE", 1)
    assert (iou(whole.boxes, detector.detect(NEW[1][0]).boxes).max(axis=1) > 0.85).all()


@slow
def test_training_repeats_without_kept_copies_and_survives_saving(tmp_path, monkeypatch):
    pairs = [arrow_photo(0), arrow_photo(1)]
    first = Detector.train(pairs, hold_out=False)
    monkeypatch.setattr(training, "KEPT_MEGABYTES", 0)
    Detector.train(pairs, hold_out=False).save(tmp_path / "again.npz")
    before, after = (
        d.detect(NEW[0][0], None) for d in (first, Detector.load(tmp_path / "again.npz"))
    )
    assert np.array_equal(before.boxes, after.boxes) and np.allclose(before.scores, after.scores)
    assert (np.diff(before.scores) <= 0).all()


@slow
def test_a_mirror_image_without_a_box_is_not_the_object():
    photos = [arrow_photo(seed, decoy="right arrow") for seed in range(12)]
    marks = assess(Detector.train(photos[:6], hold_out=False), as_labels(photos[6:]))
    assert min(marks.precision, marks.recall) > 0.9


@slow
def test_two_clips_are_too_few_for_a_score():
    detector = Detector.train([*panned(*arrow_photo(0)), *panned(*arrow_photo(1))])
    assert (detector.held_out, detector.threshold) == (None, 0)
    assert "too few independent photos" in detector.notes[0]


def patches_of_noise(count):
    """Photos whose boxes mark nothing in particular, so that they can only be learnt by heart."""
    rng = np.random.default_rng(0)
    for coarse in rng.integers(0, 200, (count, 12, 20, 3), np.uint8):
        x, y = rng.integers(30, 70, 2)
        pixels = np.array(Image.fromarray(coarse).resize((200, 120)))
        yield pixels, np.array([[x, y, x + 40, y + 40]], float)


@slow
def test_copies_and_frames_earn_no_score():
    photos = []
    for pair in patches_of_noise(4):
        photos += [*panned(*pair, frames=3), mirrored(*pair), brightened(*pair)]
    assert Detector.train(photos).held_out.average_precision < 0.2


@slow
def test_a_ready_made_test_part_is_scored_and_never_learnt(tmp_path):
    parts = {"train": range(4), "valid": [4], "test": [5, 6]}
    for part, numbers in parts.items():
        photos = {f"{index}.png": arrow_photo(n) for index, n in enumerate(numbers)}
        if part == "test":
            photos["leak.png"] = mirrored(*arrow_photo(0))
        write_labels(tmp_path / "set" / part, "voc", photos)
    model = tmp_path / "arrow.npz"
    result = run("train-detector", tmp_path / "set", "--out", model)
    assert "on 2 photos" in result.stdout and "learned from 6 of the 8 photos" in result.stdout
    assert "leak.png to the training side" in result.stderr
    again = run("evaluate", "detector", tmp_path / "set" / "test", "--model", model).stdout
    assert f"Held-out {again.splitlines()[1]}" in result.stdout


@slow
def test_thin_evidence_pulls_the_threshold_towards_zero(monkeypatch):
    monkeypatch.setattr(training, "best_threshold", lambda _: 1)
    thrice = [arrow_photo(seed) for seed in range(3)] * 3
    assert Detector.train(thrice).threshold == pytest.approx(6 / (6 + training.DOUBT))


@slow
def test_evaluate_leaves_out_training_photos_and_their_relatives(trained, tmp_path):
    command = "evaluate", "detector", "--json", "--model", trained[0] / "arrow.npz"
    assert "learned from 9 of these photos" in str(run(*command, trained[0] / "set").exception)
    known = [mirrored(*arrow_photo(0)), brightened(*arrow_photo(1)), panned(*arrow_photo(2))[5]]
    write_labels(tmp_path, "voc", {f"{n}.jpg": pair for n, pair in enumerate(known + NEW)})
    result = json.loads(run(*command, tmp_path).stdout)
    assert result["photos"] == len(NEW) and "learned from 3 of" in result["notes"][0]


@slow
def test_an_older_file_says_that_it_cannot_tell(trained, tmp_path):
    with np.load(trained[0] / "arrow.npz") as saved:
        older = {name: saved[name] for name in saved if name not in ("digests", "sketches")}
    np.savez(tmp_path / "old.npz", **older)
    result = run("evaluate", "detector", trained[0] / "set", "--model", tmp_path / "old.npz")
    assert "on 9 photos" in result.stdout and "no full record" in result.stderr


@slow
def test_smallest_finds_objects_far_smaller_than_any_in_training(trained, detector, tmp_path):
    pixels, boxes = NEW[0]
    far = np.full_like(pixels, 140)
    far[:40, :67] = Image.fromarray(pixels).resize((67, 40))
    assert not len(detector.detect(far).boxes)
    found = detector.detect(far, smallest=8).boxes
    assert len(found) == 2 and (iou(boxes / 3, found).max(axis=1) > 0.5).all()
    assert not len(detector.detect(pixels, smallest=90).boxes)
    write_labels(tmp_path, "voc", {"far.png": (far, (boxes / 3).round())})
    options = "--model", trained[0] / "arrow.npz", "--smallest", 8
    assert "2 × <arrow>" in run("detect", tmp_path / "far.png", *options).stdout
    assert "AP 1.000" in run("evaluate", "detector", tmp_path, *options).stdout


@slow
def test_smallest_finds_a_tiny_face():
    faces, tiny = FaceDetector.pretrained(), Image.open(sample_path("astronaut")).resize((52, 52))
    assert not len(faces.detect(tiny).boxes)
    assert iou(faces.detect(tiny, smallest=10).boxes, [[16, 6, 29, 19]]).item() > 0.6
    with pytest.raises(ValueError, match="past 80,000,000 pixels"):
        faces.detect(np.zeros((3000, 4000), np.uint8), smallest=8)


@pytest.mark.parametrize("model", ["faces", "people"])
@pytest.mark.parametrize("smallest", [0, -5, 2, np.nan, np.inf, "small"])
def test_an_impossible_smallest_size_is_refused_before_reading(model, smallest):
    with pytest.raises(ValueError, match="smallest is"):
        Detector.load(model).detect("absent.jpg", smallest=smallest)


@slow
def test_detect_names_the_object(trained, tmp_path):
    photo, model = trained[0] / "set" / "0.png", trained[0] / "arrow.npz"
    assert "0.png: 2 × <arrow>" in run("detect", photo, "--model", model).stdout
    (result,) = json.loads(
        run("detect", photo, "--model", model, "--json", "--out", tmp_path).stdout
    )
    assert (result["name"], len(result["objects"])) == ("<arrow>", 2)
    assert [file.name for file in tmp_path.iterdir()] == ["0-arrow.png"]


@slow
def test_evaluate_scores_any_detector(trained, tmp_path):
    write_labels(tmp_path / "new", "yolo", {f"{n}.png": pair for n, pair in enumerate(NEW)})
    command = "evaluate", "detector", tmp_path / "new", "--json", "--model"
    own = json.loads(run(*command, trained[0] / "arrow.npz", "--out", tmp_path / "p.html").stdout)
    assert own["ap"] > 0.9 and own["objects"] == 16 and (tmp_path / "p.html").exists()
    assert json.loads(run(*command, "people").stdout)["ap"] < 0.1
    astronaut = np.asarray(Image.open(sample_path("astronaut")))
    write_labels(tmp_path / "face", "coco", {"a.png": (astronaut, [[170, 65, 280, 175]])}, "face")
    assert json.loads(run("evaluate", "detector", tmp_path / "face", "--json").stdout)["ap"] == 1


def test_an_existing_file_is_refused_before_any_work(tmp_path):
    (tmp_path / "old.npz").write_text("mine")
    result = run("train-detector", tmp_path / "gone", "--out", tmp_path / "old.npz")
    assert "--force" in str(result.exception) and (tmp_path / "old.npz").read_text() == "mine"


@slow
def test_load_opens_a_face_detector_and_refuses_a_damaged_file(trained, tmp_path):
    FaceDetector.pretrained().save(tmp_path / "faces.npz")
    assert isinstance(Detector.load(tmp_path / "faces.npz"), FaceDetector)
    with np.load(trained[0] / "arrow.npz") as saved:
        for change in ({"support": saved["support"][:, :5]}, {"template_bias": np.nan}):
            np.savez(tmp_path / "bad.npz", **{**saved, **change})
            with pytest.raises(ValueError, match=r"bad\.npz"):
                Detector.load(tmp_path / "bad.npz")


@pytest.mark.parametrize(
    ("examples", "words"),
    [
        ([], "No photo has a box"),
        ([NEW[0][0]], "not a pair"),
        ([(NEW[0][0], [[0.1, 0.1, 0.4, 0.5]])], "in pixels"),
        ([(NEW[0][0], [[1, 2, 3]])], "In photo 1"),
        ([(b"no picture", [[0, 0, 40, 40]])], "No readable photo"),
        ([NEW[0]] * 5001, "at most 5,000"),
    ],
)
def test_bad_examples_are_explained(examples, words):
    with pytest.raises(ValueError, match=words):
        Detector.train(examples)


def test_an_ignored_box_is_neither_an_object_nor_background():
    photo = LabelledPhoto("", b"", np.array([[0, 0, 20, 20]]), np.array([[100, 0, 200, 100]]))
    boxes = np.array([[120, 10, 140, 30], [0, 0, 20, 20], [50, 50, 70, 70]])
    found = [Detections(boxes, np.array([3.0, 2, 1]))]
    marks = Assessment([photo], found, 0)
    assert (marks.average_precision, marks.precision, marks.recall) == (1, 0.5, 1)
    assert [one.score for one in marks.false_alarms] == [1]
    assert [one.score for one in replace(marks, threshold=2.5).misses] == [2]
    is_background = TrainingPhoto(photo, (200, 100), None).is_background(
        boxes, Window(4, 4, 4), 0.3
    )
    assert is_background.tolist() == [False, False, True]


@given(seeds)
def test_folds_keep_groups_whole_and_leave_objects_on_both_sides(seed):
    rng = np.random.default_rng(seed)
    counts = rng.integers(0, 4, 12)
    groups = np.unique(rng.integers(0, 6, 12), return_inverse=True)[1]
    folds = choose_folds(counts, groups, seed)
    assert np.max(np.sum(folds, axis=0)) <= 1
    assert bool(folds) == (len(set(groups[counts > 0])) >= 3)
    for is_held in folds:
        assert not set(groups[is_held]) & set(groups[~is_held])
        assert counts[is_held].sum() and counts[~is_held].sum()


@given(seeds)
def test_offsets_lead_back_to_the_box(seed):
    boxes = np.array([[10.0, 20, 50, 120]])
    moved = jitter(boxes, 0.2, np.random.default_rng(seed))
    assert np.allclose(apply_offsets(moved, offsets(moved, boxes)), boxes)


@slow
@given(seeds)
def test_cutting_equals_scipy_even_mirrored_and_over_the_edge(seed):
    rng = np.random.default_rng(seed)
    pixels = rng.integers(0, 256, (8, 7, 3), np.uint8)
    (x0, x1), (y0, y1) = rng.uniform(-3, 10, 2), np.sort(rng.uniform(-3, 10, 2))
    ys, xs = (
        a + (b - a) * (np.arange(n) + 0.5) / n - 0.5 for a, b, n in [(y0, y1, 6), (x0, x1, 5)]
    )
    places = np.meshgrid(ys, xs, indexing="ij")
    wanted = map_coordinates(pixels[..., 1].astype(float), places, order=1, mode="nearest")
    cut = Octaves.of(pixels).cut(np.array([[x0, y0, x1, y1]]), 6, 5)
    assert np.abs(cut[0, 1] - wanted).max() < 0.51


def test_the_template_is_scikit_learns_linear_svm():
    table = np.random.default_rng(0).normal(size=(200, 6)).astype(np.float32)
    table[:50, :2] += 1.5
    svm = LinearSVC(C=1 / (2 * TEMPLATE_PENALTY * 50), intercept_scaling=100)
    wanted = svm.fit(table, np.arange(200) < 50).decision_function(table)
    assert np.allclose(fit_template(table[:50], table[50:])(table), wanted, atol=0.03)
