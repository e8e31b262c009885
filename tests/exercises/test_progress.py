"""The record of passed exercises, and where a returning learner is taken."""

import json
import os

import pytest

from hogcourse._support.workspace import copy_lessons
from hogcourse.exercises import check, progress
from hogcourse.exercises._engine.catalogue import find_exercise, lesson_keys, lesson_module
from hogcourse.exercises._engine.record import (
    last_worked_on,
    passed,
    record_pass,
    record_saved_passes,
)


@pytest.fixture
def lessons(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return copy_lessons(tmp_path)[0]


def solve(lesson, name):
    return check(lesson, find_exercise(lesson, name)[1].solution)


def save(path, seconds_from_now, cells=()):
    path.write_text(json.dumps({"cells": list(cells)}))
    os.utime(path, (path.stat().st_mtime + seconds_from_now,) * 2)


def test_only_a_right_answer_is_recorded_and_a_later_slip_does_not_undo_it(lessons, tmp_path):
    def mirror(image):
        return image

    check(0, mirror)
    assert passed(tmp_path) == []
    solve(0, "mirror")
    check(0, mirror)
    assert passed(tmp_path) == [(0, "mirror")]


def test_nothing_is_written_outside_a_folder_of_lessons(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert solve(0, "mirror").status == "right"
    assert "hogcourse lab" in progress().data
    assert not list(tmp_path.iterdir())


def test_a_record_that_cannot_be_written_does_not_hide_the_verdict(lessons, tmp_path):
    (tmp_path / ".hogcourse" / "passed").touch()
    assert solve(0, "mirror").status == "right"


def test_the_overview_counts_and_points_on_from_the_latest_pass(lessons, tmp_path):
    assert "passed 0 of" in repr(progress()) and "Next: 00 · Start here" in repr(progress())
    solve(4, "hard_votes")
    assert "Next: 04 · " in repr(progress())
    solve(4, "split_vote")
    assert "passed 2 of" in repr(progress()) and "Next: 05 · " in repr(progress())
    for key in lesson_keys():
        for exercise in lesson_module(key).EXERCISES:
            record_pass(tmp_path, key, exercise.name)
    assert "finished the course" in repr(progress())


def test_the_course_reopens_at_the_latest_save_or_pass(lessons, tmp_path):
    assert last_worked_on(tmp_path, lessons) == lessons[0]
    save(lessons[5], -100)
    save(lessons[2], -50)
    save(lessons[0], -10)
    assert last_worked_on(tmp_path, lessons) == lessons[2]
    solve(3, "strongest")
    assert last_worked_on(tmp_path, lessons) == lessons[3]
    beside = lessons[3].with_stem(f"{lessons[3].stem}_new_abcdef")
    save(beside, -5)
    assert last_worked_on(tmp_path, lessons) == beside


def test_passes_that_only_saved_notebooks_show_are_recovered(lessons, tmp_path):
    def cell(call, verdict):
        return {"source": ["def f(): ...\n", call], "outputs": [{"data": {"text/html": [verdict]}}]}

    save(lessons[0], -9, [cell("check(0, mirror)", "✓ Correct."), cell("check(0, x)", "✗ Not")])
    save(lessons[11], -5, [cell("check(11, word_shifts)", "<b>✓ Correct.</b>")])
    lessons[1].write_text("damaged")
    record_saved_passes(tmp_path)
    assert passed(tmp_path) == [(0, "mirror"), (find_exercise(11, "word_shifts")[0], "word_shifts")]


def test_a_folder_from_before_a_lesson_was_split_loses_nothing(tmp_path, monkeypatch):
    """Lesson 14 once held `average_precision`, which is now 14b's, and had no `keep_best`."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".hogcourse").mkdir()
    mine = tmp_path / "14_sliding_windows.ipynb"
    names = [each.name for each in lesson_module(14).EXERCISES if each.name != "keep_best"]
    calls = [f"check(14, {name})" for name in [*names, "average_precision"]]
    save(mine, -5, [{"source": call, "outputs": ["✓ Correct."]} for call in calls])
    work = mine.read_bytes()

    lessons, news = copy_lessons(tmp_path)
    record_saved_passes(tmp_path)
    (newer,) = tmp_path.glob("14_*_new_*.ipynb")
    assert mine.read_bytes() == work
    assert "14b_marking_a_detector.ipynb is new." in news
    assert set(passed(tmp_path)) == {*((14, name) for name in names), ("14b", "average_precision")}
    assert solve(14, "average_precision").status == "right"
    assert f"href='{newer.name}'" in progress().data  # only there can `keep_best` be answered
    solve(14, "keep_best")
    assert f"href='{mine.name}'" in progress().data
    assert last_worked_on(tmp_path, lessons) == mine
