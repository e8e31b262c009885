"""The explorers and plots of lessons 13 to 15, on the practice set."""

import re

import numpy as np
import pytest
from notebook_tools import work_every_control

from hogcourse import FaceDetector, uoctti_hog
from hogcourse.datasets.practice_faces import faces_for_a_lesson, practice_faces
from hogcourse.detection.audit import examine_faces
from hogcourse.detection.boxes import Detections
from hogcourse.detection.experiments import classic_detector, evaluate, training_size_trials
from hogcourse.explorers import lesson13, lesson14, lesson15
from hogcourse.plots import detection as plots


@pytest.fixture(scope="module")
def data():
    return practice_faces()


@pytest.fixture(scope="module")
def detector(data):
    return classic_detector(data)


def numbers(text):
    return [float(n.replace(",", "")) for n in re.findall(r"-?\d[\d,]*(?:\.\d+)?", text)]


def test_without_the_real_set_the_lessons_say_so(tmp_path, monkeypatch):
    monkeypatch.setenv("HOGCOURSE_DATA", str(tmp_path))
    data, notice = faces_for_a_lesson()
    assert data.is_practice and "practice set" in notice and "hogcourse data" in notice


def test_averages(data):
    explorer = lesson13.explore_averages(data)
    assert "1,116 numbers" in explorer.move(cell_size=6).view.note
    work_every_control(explorer)


def test_the_cells_add_up_to_the_score(data, detector):
    explorer = lesson13.explore_score(data, detector.template).move(number=3)
    expected = detector.template.score_crops(data.crops[3:4])[0]
    assert numbers(explorer.view.note)[-1] == pytest.approx(expected, abs=0.006)
    assert "not a face" in explorer.move(kind="a random patch").view.note
    work_every_control(explorer)


def test_training_size(data):
    explorer = lesson13.explore_training_size(data, training_size_trials(data))
    assert explorer.move(index=5).view.note.startswith("60 faces")
    work_every_control(explorer)


def test_the_window_scores_best_on_the_face(detector):
    explorer = lesson14.explore_window(detector)
    on_face = numbers(explorer.move(level=4, x=44, y=23).view.note)[0]
    assert on_face > 0 > numbers(explorer.move(x=90, y=60).view.note)[0]
    work_every_control(explorer)


def test_suppression_can_be_turned_off(detector):
    explorer = lesson14.explore_suppression(detector).move(threshold=-0.7)
    before, after = (numbers(title)[0] for title in explorer.view.panels)
    assert before > after > 0
    assert "dropped 0 " in explorer.move(overlap=1, by_centre=False).view.note
    work_every_control(explorer.move(overlap=0.6))


def test_threshold_counts_as_the_curve_does(data, detector):
    explorer = lesson14.explore_threshold(detector, data).move(threshold=-1)
    right, wrong = evaluate(detector, data.tuning_scenes).counts(-1)
    assert f"{right} of {right + wrong} boxes" in explorer.view.note
    work_every_control(explorer)


def test_two_stages():
    explorer = lesson15.explore_two_stages()
    assert "The second stage keeps 1" in explorer.view.panels
    work_every_control(explorer)


def test_limits():
    explorer = lesson15.explore_limits()
    assert "found: 1" in explorer.move(light=25).view.note
    assert "found: 0" in explorer.move(light=1).view.note
    assert "found: 0" in explorer.move(light=100, tilt=90).view.note
    work_every_control(explorer.move(tilt=0))


def test_the_audit_names_the_face_that_was_missed(data):
    scene = data.scenes[0]
    faces = examine_faces([scene], [Detections(scene.boxes, np.array([9, 9, 1, 9]))], threshold=5)
    assert faces.found.tolist() == [True, True, False, True]


def test_glyphs_lie_along_the_edge():
    upright_edge = np.tile(np.arange(12), (12, 1))
    glyph = plots.uoctti_glyphs(uoctti_hog(upright_edge, 4)[1:2, 1:2], side=21)
    assert glyph[3:18, 10].min() > 0.9 and glyph[10, :8].max() == 0


def test_figures_show_the_results(data):
    scene, shipped = data.scenes[0], FaceDetector.pretrained()
    found = Detections(np.array([scene.boxes[0], [0, 0, 5, 5]]), np.array([2.0, 1.0]))
    marked = plots.show_detections(scene.image, found, scene.boxes)
    labels = [text.get_text() for text in marked.legends[0].get_texts()]
    assert labels == ["True box (4)", "Right (1)", "False positive (1)"]
    assert len(plots.show_detections(scene.image, found).axes[0].patches) == 2
    curve = evaluate(shipped, data.scenes)
    (line,) = plots.show_precision_recall({"a": curve}).axes[0].lines
    assert line.get_label() == f"a: AP {curve.average_precision:.3f}"
    np.testing.assert_array_equal(line.get_xdata(), curve.recall)
    axes = plots.show_recall_against_false_positives({"a": curve}).axes[0]
    assert axes.get_xlim() == (0, 300)
    np.testing.assert_array_equal(axes.lines[0].get_xdata(), curve.false_positives)
