"""The explorers and plots of lessons 13 to 15, on the practice set."""

import re

import numpy as np
import pytest
from explorer_tools import work_every_control

from hogcourse import FaceDetector, uoctti_hog
from hogcourse.datasets.practice_faces import faces_for_a_lesson, practice_faces
from hogcourse.datasets.samples import load_sample
from hogcourse.descriptors.preprocessing import resize
from hogcourse.detection.audit import examine_faces
from hogcourse.detection.boxes import Detections, iou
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


@pytest.mark.slow
def test_training_size(data):
    explorer = lesson13.explore_training_size(data, training_size_trials(data))
    assert explorer.move(index=5).view.note.startswith("60 faces")
    work_every_control(explorer)


def test_what_changes_a_faces_score(data, detector):
    explorer = lesson13.explore_score(data, detector.template)
    face, upside_down, dim, negative, _ = (
        numbers(explorer.move(kind=kind).view.note)[-1]
        for kind in explorer.controls["kind"].options
    )
    assert abs(face - dim) < 0.3 and max(upside_down, negative) < face - 1


def test_the_hinge_does_what_the_lesson_says():
    explorer = lesson13.explore_hinge().press("play")

    def line():
        return np.array(numbers(explorer.view.note)[1:4])

    def costs():
        return np.array(explorer.view.panels[2].marks[0].y)

    first = line()
    assert explorer.values["step"] == 100 and costs()[-1] < 0.1 * costs()[0]
    explorer.drag(0, (2.2, 2), (2.8, 1))
    assert np.abs(line() - first).max() < 0.1  # A point beyond the margin hardly matters.
    explorer.move(lam=0.6)
    assert np.hypot(*line()[:2]) < 0.8 * np.hypot(*first[:2])
    explorer.move(lam=0.01).drag(0, (2.8, 1), (-1.5, -1))
    assert line() @ [-1.5, -1, 1] < 0  # The line does not chase a stray.
    steady = np.ptp(costs()[-30:])
    explorer.move(rate=3)
    assert np.ptp(costs()[-30:]) > 5 * steady
    work_every_control(lesson13.explore_hinge())


def test_the_window_scores_best_on_the_face(detector):
    explorer = lesson14.explore_window(detector).move(level=8)
    on_face = numbers(explorer.click(0, 44, 24).view.note)[0]
    assert on_face > 0 > numbers(explorer.click(2, 90, 60).view.note)[0]
    work_every_control(explorer)


@pytest.mark.slow
def test_the_window_works_on_the_whole_of_a_large_photo(detector):
    explorer = lesson14.explore_window(detector, resize(load_sample("astronaut"), (1500, 4000)))
    assert explorer.view.panels[0].title == "Level 0: 4,000 × 1,500 pixels"
    assert "covers 1500 pixels of the original" in explorer.move(level=20).view.note
    assert "smaller than the window" in explorer.choose(np.zeros((20, 90), np.uint8)).problem


def test_overlap():
    explorer = lesson14.explore_overlap()
    assert explorer.drag(0, (32, 24), (38, 20)).view.panels[0].title == "IoU = 0.33"
    assert "400 + 400 − 200 = 600" in explorer.view.note
    inside = np.array([[10, 10, 30, 30], [12, 12, 16, 16]])
    assert "only because its centre" in explorer.move(boxes=inside).view.note
    apart = np.array([[10, 10, 20, 20], [24, 24, 34, 34]])
    assert explorer.move(boxes=apart).view.note.startswith("Intersection: 0.")
    work_every_control(lesson14.explore_overlap())


def test_suppression_can_be_turned_off(detector):
    explorer = lesson14.explore_suppression(detector).move(threshold=-0.7)
    before, after = (numbers(panel.title)[0] for panel in explorer.view.panels)
    assert before > after > 0
    assert "dropped 0 " in explorer.move(overlap=1, by_centre=False).view.note
    work_every_control(explorer.move(overlap=0.6))


def test_threshold_counts_as_the_curve_does(data, detector):
    explorer = lesson14.explore_threshold(detector, data).move(threshold=-1)
    right, wrong = evaluate(detector, data.tuning_scenes).counts(-1)
    assert f"{right} of {right + wrong} boxes" in explorer.view.note
    work_every_control(explorer)


def test_only_a_network_with_relu_learns_xor():
    explorer = lesson15.explore_xor()

    def right(**values):
        template, _, _, network, _ = numbers(explorer.move(**values).view.note)
        return template, network

    for units in range(2, 9):
        assert right(units=units)[1] == 8 > right()[0]
    assert right(relu=False)[1] < 8
    explorer.drag(0, (1, 1), (0.1, -0.1)).drag(1, (0.85, 0.8), (-0.1, 0.1))
    assert right() == (8, 8)
    work_every_control(lesson15.explore_xor())


def test_two_stages():
    explorer = lesson15.explore_two_stages()
    windows, frames, faces = (numbers(panel.title)[0] for panel in explorer.view.panels)
    assert windows > frames > faces == 1
    work_every_control(explorer)


@pytest.mark.slow
def test_limits():
    explorer = lesson15.explore_limits()
    for found, values in [(1, {"light": 25}), (1, {"tilt": 35}), (1, {"size": 20})] + [
        (0, values) for values in ({"light": 1}, {"tilt": -90}, {"size": 8}, {"blur": 30})
    ]:
        start = explorer.values
        assert f"found: {found}." in explorer.move(**values).view.note, values
        explorer.move(**start)
    work_every_control(explorer)


@pytest.mark.slow
def test_a_large_group_photo_is_not_shrunk():
    photo = np.tile(resize(load_sample("astronaut")[:250, 100:350], 100), (2, 40, 1))
    assert "found: 80." in lesson15.explore_limits(photo).view.note
    assert lesson15.explore_two_stages(photo).view.panels[2].title.endswith("keeps 80")


def test_score_labels_cover_no_box():
    boxes = np.array([[x, y, x + 20, y + 20] for y in (0, 22, 60) for x in (0, 22, 44)])
    places = plots.label_places(boxes, np.array([18, 9]), 70, 100)
    labels = [[x, y, x + 18, y + 9] for x, y in places.values()]
    assert list(places) == [3, 4, 5, 6, 7, 8] and iou(labels, boxes).max() == 0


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
