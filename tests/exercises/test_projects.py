"""The projects as a learner meets them: in their notebooks, with their own code or ours."""

# ruff: noqa: E501

import subprocess
import sys
from collections import Counter

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from exercises.other_ways import OTHER_WAYS
from explorer_tools import work_every_control

from hogcourse._support import kernel_startup
from hogcourse._support.storage import notebooks_folder
from hogcourse._support.syllabus import course_notebooks
from hogcourse._support.workspace import copy_lessons
from hogcourse.exercises import borrow, check, reserve_stages, yours_or_ours
from hogcourse.exercises._engine.catalogue import lesson_module
from hogcourse.exercises._engine.record import passed
from hogcourse.exercises._engine.source import source_of
from hogcourse.explorers import projects


def stage_cells(key):
    notebook = nbformat.read(course_notebooks(notebooks_folder())[key], as_version=4)
    return [cell.source for cell in notebook.cells if "exercise" in cell.metadata.get("tags", [])]


def solved(key, *changes):
    """A learner's names, after they typed in every shown solution with these changes."""
    code = "\n".join(source_of(s.solution, annotations=False) for s in lesson_module(key).EXERCISES)
    for right, wrong in changes:
        assert right in code
        code = code.replace(right, wrong)
    names = {"__name__": "__main__", "np": np}
    names["read_picture"] = lesson_module("project_2").read_picture
    exec(code, names)
    return names


@pytest.mark.slow
@pytest.mark.parametrize("key", ["project_1", "project_2", "project_3"])
def test_the_shown_solutions_pass_every_stage_and_are_recorded(key, tmp_path, monkeypatch):
    copy_lessons(tmp_path)
    monkeypatch.chdir(tmp_path)
    names, stages = solved(key), lesson_module(key).EXERCISES
    for stage in stages:
        result = check(key, names[stage.name])
        assert result.status == "right", result
    assert set(passed(tmp_path)) == {(key, stage.name) for stage in stages}


@pytest.mark.slow
@pytest.mark.parametrize("key", ["project_1", "project_2", "project_3"])
def test_every_stage_can_be_borrowed_and_none_is_then_recorded(key, tmp_path, monkeypatch):
    copy_lessons(tmp_path)
    monkeypatch.chdir(tmp_path)
    names = {"np": np, "check": check, "borrow": borrow}
    names["read_picture"] = lesson_module("project_2").read_picture
    for cell in stage_cells(key):
        exec(cell.replace("# @borrow", "@borrow"), names)
    stages = lesson_module(key).EXERCISES
    assert {check(key, names[stage.name]).status for stage in stages} == {"borrowed"}
    assert yours_or_ours(names[stages[-1].name]) is names[stages[-1].name]
    assert passed(tmp_path) == []


def test_a_borrowed_whole_calls_the_learners_own_stages():
    names = solved("project_1")
    whole = borrow(names["my_hog"])
    names["normalised_blocks"] = lambda cells, block: np.array([[42]])
    assert whole(np.eye(8), 4, 9, 2).tolist() == [42]


def test_an_unwritten_stage_is_named_and_ours_stands_in(capsys):
    names = solved("project_1")
    names["check"] = check
    exec(stage_cells("project_1")[2], names)
    assert "calls vote, which does not pass yet" in repr(check("project_1", names["my_hog"]))
    assert yours_or_ours(names["my_hog"]) is lesson_module("project_1").my_hog
    assert "your vote does not pass" in capsys.readouterr().out


@pytest.mark.slow
@pytest.mark.parametrize(
    ("key", "stage", "right", "wrong", "words"),
    [
        ("project_1", "my_hog", ".ravel()", "", "one flat array"),
        ("project_1", "my_hog", "differences(image))", "differences(image / 255))", "faint"),
        ("project_1", "my_hog", "angle, cell, bins)\n", "angle, cell, 9)\n", "bins=12"),
        ("project_1", "my_hog", "*differences", "differences", "TypeError"),
        ("project_1", "my_hog", ".mean(axis=(1, 3))", ".sum(axis=(1, 3))", "calls vote"),
        ("project_1", "arrows", "np.degrees(np.arctan2(gy, gx)) % 180", "np.degrees(np.arctan(gy / gx)) % 180", "gy / gx is NaN"),
        ("project_1", "arrows", "np.degrees(np.arctan2(gy, gx)) % 180", "np.degrees(np.arctan2(gy, gx)) + 180 * (gy < 0)", "points left"),
        ("project_1", "vote", "180 / bins", "180 // bins", "22.5°"),
        ("project_1", "my_hog", "180 / bins", "180 // bins", "calls vote"),
        ("project_1", "normalised_blocks", "1e-10", "1e-5", "ε is too large"),
        ("project_1", "my_hog", "1e-10", "1e-5", "calls normalised_blocks"),
        ("project_1", "my_hog", "def vote", "def vot", "calls vote"),
        ("project_1", "my_hog", "    return cells\n", "    return cells.round(7)\n", "passes with our vote"),
        ("project_3", "build_detector", "    return np.array(kept,", "    scores[kept] = -np.inf\n    return np.array(kept,", "passes with our keep_best"),
        ("project_2", "make_model", "StandardScaler(), LogisticRegression(max_iter=1000)", "__import__('sklearn.svm').svm.SVC()", "StandardScaler"),
        ("project_2", "deal_folds", "return folds[originals]", "return list(folds[originals])", "NumPy array"),
        ("project_3", "keep_best", "kept, dtype=int", "kept", "dtype=int"),
        ("project_2", "describe", "[shape, *colour]", "[shape]", "work on the colour"),
        ("project_2", "describe", "[shape, *colour]", "colour", "work on the shape"),
        ("project_2", "build_classifier", "find_originals(pictures), 5", "np.arange(len(labels)), 5", "leak"),
        ("project_2", "build_classifier", "labels), score", "labels), 0.99", "leak"),
        ("project_2", "build_classifier", "return make_model().fit(features, labels)", "return make_model()", "Fit the model"),
        ("project_3", "train_template", "[1] * len(faces) + [-1]", "[-1] * len(faces) + [1]", "higher label"),
        ("project_3", "search_pyramid", "[column, row, column + 6, row + 6]", "[row, column, row + 6, column + 6]", "swapped"),
        ("project_3", "search_pyramid", "* 6 / scale", "* 6", "scaled back"),
        ("project_3", "search_pyramid", "scale *= 0.85", "break", "shrink"),
        ("project_3", "search_pyramid", "np.reshape(boxes, (-1, 4))", "np.array(boxes)", "(0, 4)"),
        ("project_3", "build_detector", "return boxes[kept], scores[kept]", "return boxes, scores", "suppress"),
        ("project_3", "build_detector", "bias, -0.7)", "bias, 1.0)", "Lower the threshold"),
    ],
)  # fmt: skip
def test_a_trial_says_what_is_wrong(key, stage, right, wrong, words):
    result = check(key, solved(key, (right, wrong))[stage])
    assert result.status == "wrong"
    assert words in repr(result)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("key", "stage", "right", "other"),
    [
        ("project_2", "make_model", "make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))", "__import__('sklearn.ensemble').ensemble.RandomForestClassifier()"),
        ("project_2", "describe", "    from sklearn.pipeline import make_pipeline\n", ""),  # not its fault
        ("project_3", "train_template", "C=0.1,", "C=1, loss='hinge', max_iter=9999,"),
        ("project_3", "search_pyramid", "*= 0.85", "*= 0.8"),
        ("project_3", "search_pyramid", "*= 0.85", "*= 0.9"),
        ("project_3", "search_pyramid", "* 6 / scale", "* 6 * np.tile(np.divide(grey.shape, rescale(grey, scale).shape)[::-1], 2)"),
        ("project_3", "search_pyramid", "min(grey.shape) * scale >= 36", "min(rescale(grey, scale).shape) >= 36"),
        ("project_3", "search_pyramid", "hog_grid(rescale(grey, scale))", "hog_grid(rescale(grey, scale, anti_aliasing=False, mode='edge'))"),
        ("project_3", "mark_boxes", "(areas - width * height)", "(areas - width * height + 1e-9)"),
    ],
)  # fmt: skip
def test_another_good_choice_passes(key, stage, right, other):
    result = check(key, solved(key, (right, other))[stage])
    assert result.status == "right", result


def run_notebook(key, *changes):
    """Run every cell, with the shown solutions typed in and then changed."""
    stages, names = iter(lesson_module(key).EXERCISES), {"__name__": "__main__"}
    unused = {right for right, _ in changes}
    for cell in nbformat.read(course_notebooks(notebooks_folder())[key], as_version=4).cells:
        code = cell.source if cell.cell_type == "code" else ""
        if "exercise" in cell.metadata.get("tags", []):
            solution = source_of(next(stages).solution, annotations=False)
            code = f"# @borrow\n{solution}\n{code.splitlines()[-1]}"
        for right, wrong in changes:
            unused -= {right} if right in code else set()
            code = code.replace(right, wrong)
        exec(code, names)
    plt.close("all")
    assert not unused
    return names


@pytest.mark.slow
@pytest.mark.parametrize(
    ("key", "right", "wrong", "blamed"),
    [
        ("project_1", ".ravel()", ".ravel()[1:]", "my_hog"),
        ("project_1", "arctan2(gy, gx)", "arctan2(gy, gz)", "arrows"),
        ("project_1", "def vote", "def vot", "vote"),
        ("project_1", "def my_hog", "def myhog", "my_hog"),
        ("project_1", "# @borrow\ndef vote", "@borrow\ndef vot", "vote"),
        ("project_2", "return kept, labels", "return kept", "label_files"),
        ("project_2", "def describe", "def descibe", "describe"),
        ("project_2", "labels), score", "labels)", "build_classifier"),
        ("project_3", "return detect", "return detect(faces[0])", "build_detector"),
        ("project_3", "def signed_cells", "def signed_cell", "signed_cells"),
        ("project_3", "np.array(is_right, dtype=bool)", "is_right[1]", "mark_boxes"),
    ],
)
def test_a_project_runs_to_its_end_and_names_the_wrong_stage(
    key, right, wrong, blamed, capsys, monkeypatch, tmp_path
):
    monkeypatch.setenv("HOGCOURSE_DATA", str(tmp_path))  # the practice faces are quicker
    run_notebook(key, (right, wrong))
    assert f"because your {blamed} does not pass yet" in capsys.readouterr().out


@pytest.mark.slow
def test_a_finished_hog_is_used_and_equals_scikit_images(capsys):
    run_notebook("project_1")
    printed = capsys.readouterr().out
    assert printed.count("differs by") == 3
    assert "our code" not in printed and "more than rounding" not in printed


@pytest.mark.slow
def test_a_stage_that_is_only_short_of_the_bar_is_still_used():
    names = solved("project_2", ("[shape, *colour]", "[shape]"))
    theirs = names["build_classifier"], names["describe"]
    assert check("project_2", names["describe"]).status == "wrong"
    assert yours_or_ours(*theirs) == theirs


def test_a_misspelt_stage_gets_a_verdict():
    def vot(magnitude, angle, cell, bins):
        return magnitude

    assert "'vote'" in repr(check("project_1", vot))
    names = {}
    reserve_stages("project_1", names)
    assert "spelling" in repr(check("project_1", names["vote"]))


def test_the_report_shows_a_class_that_is_skipped(tmp_path, capsys):
    for name in ("cat/1.jpg", "cat/2.JPG", "cat/._1.jpg", "dog/1.webp", "dog/2.webp", "3.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    narrow = solved("project_2", ('".webp", ', ""))["label_files"]
    cells = nbformat.read(course_notebooks(notebooks_folder())["project_2"], as_version=4).cells
    (cell,) = [cell.source for cell in cells if cell.source.startswith("my_folder = ")]
    report = cell[cell.index("paths = ") : cell.index("with waiting")]
    exec(report, {"Counter": Counter, "my_folder": tmp_path, "choose_files": narrow})
    assert capsys.readouterr().out.splitlines() == [
        "Read: {'cat': 2}",
        "Skipped: {'*.png': 1, 'dog/*.webp': 2}",
    ]


def test_an_explorer_explains_a_fault_instead_of_raising():
    assert "should return 8,100" in projects.explore_your_hog(lambda *_: np.zeros(7)).view.note
    assert "ZeroDivisionError" in projects.explore_your_detector(lambda grey: 1 / 0).view.note
    assert "AttributeError" in projects.explore_your_classifier(np.ravel, None, "flower").view.note


def test_an_error_in_a_right_stage_is_blamed_on_the_stage_that_caused_it():
    names = solved("project_1", ("np.arctan2(gy, gx)", "np.arctan(gy / gx)"))
    names["vote"] = OTHER_WAYS["project_1.vote"]  # its `int` raises on an angle of NaN
    assert "calls arrows" in repr(check("project_1", names["my_hog"]))


@pytest.mark.slow
def test_a_kernel_tells_a_misspelt_name_from_a_forgotten_one():
    script = f"""
import runpy, IPython, IPython.display
shell = IPython.InteractiveShell.instance()
IPython.display.display = lambda advice: print(advice.data)
runpy.run_path({kernel_startup.__file__!r}, run_name="__main__")
for cell in ["magnitude = 1", "magnitdue", "photo"]:
    shell.run_cell(cell)
"""
    printed = subprocess.check_output(
        [sys.executable, "-X", "utf8", "-c", script], encoding="utf-8"
    )
    assert "**Check the spelling.** `magnitdue` does not exist, but `magnitude` does" in printed
    assert "**Run the cells above this one first.** `photo`" in printed


def test_a_hog_of_plain_loops_passes_too():
    from hogcourse.reference import hog_with_loops

    def my_hog(image, cell, bins, block):
        plain = image.ndim == 2 and block == 2
        ours = lesson_module("project_1").my_hog
        return hog_with_loops(image, cell, bins) if plain else ours(image, cell, bins, block)

    assert check("project_1", my_hog).status == "right"


@pytest.mark.slow
def test_the_hog_explorer_runs_the_learners_code():
    explorer = projects.explore_your_hog(solved("project_1")["my_hog"])
    assert explorer.title == "Your HOG at work"
    assert "8,100 numbers, and 8,100 of them agree" in explorer.view.note
    work_every_control(explorer)
    faulty = solved("project_1", ("arctan2(gy, gx)", "arctan2(gx, gy)"))["my_hog"]
    assert "8,100 of them agree" not in projects.explore_your_hog(faulty).view.note


@pytest.mark.slow
@pytest.mark.parametrize("changes", [[], [("LogisticRegression(max_iter=1000)", "SVC()")]])
def test_the_classifier_explorer_names_a_new_flower(changes):
    from sklearn.svm import SVC

    from hogcourse.datasets.practice_flowers import draw_flower
    from hogcourse.datasets.project_folders import practice_folder

    names = solved("project_2", *changes)
    names["SVC"] = SVC
    model, score = names["build_classifier"](practice_folder())
    assert score > lesson_module("project_2").BAR + 0.03  # whichever model the hints suggest
    flower = draw_flower("star", "blue", np.random.default_rng(99))
    explorer = projects.explore_your_classifier(names["describe"], model, flower)
    assert explorer.view.note.endswith("blue star.")
    work_every_control(explorer)


@pytest.mark.slow
def test_the_detector_explorer_boxes_the_faces():
    from hogcourse.datasets.project_faces import small_face_set

    data, names = small_face_set(), solved("project_3")
    detect, scene = names["build_detector"](data.crops, data.backgrounds), data.scenes[0]
    explorer = projects.explore_your_detector(detect, scene.image)
    boxes = explorer.view.panels[0].marks[0].boxes
    assert names["mark_boxes"](boxes, scene.boxes).sum() == len(scene.boxes)
    work_every_control(explorer)
    assert "0 boxes" in explorer.choose(np.zeros((20, 20, 3), np.uint8)).view.note
