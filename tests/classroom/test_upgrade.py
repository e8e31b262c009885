"""Course folders from earlier releases, in the middle of a term.

Release 0.2.0 made ``seeded_course.tar.xz`` with the seed 1, and graded assignment 1. Ann left out
one task and has marks. Bo left out another, and kept 16 points for gradients of whole numbers only.

Release 0.1.0 made ``released_course.tar.xz``. It collected and graded assignment 2 from a Moodle
zip. Ann's work has marks and a comment, Bo's has a timestamp and an overridden test, Cy's file was
damaged and has been repaired under ``submitted/``, and Di handed in nothing.
"""

import csv
import os
import shutil
from pathlib import Path

import nbformat
import pytest
from classroom.course_tools import SIGNS, Course
from classroom.sources import variant_of
from classroom.test_course import NAMES, contents, set_up

pytestmark = pytest.mark.slow


@pytest.fixture
def folder(tmp_path):
    shutil.unpack_archive(
        Path(__file__).with_name("released_course.tar.xz"), tmp_path, filter="data"
    )
    return tmp_path


def test_nothing_is_lost_or_changed_and_the_term_goes_on(folder):
    before = contents(folder)
    with (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        marks = {row["student_id"]: row for row in csv.DictReader(file)}
    assert [row["score"] for row in marks.values()] == ["97.0", "51.0", "58.0", "0.0"]

    note = "left blank, but other files were handed in (shape, likeness)"
    marks["Bo Chen"]["needs_a_look"] = note

    assert "Use a new folder" in set_up(folder) and contents(folder) == before
    course = Course(folder, SIGNS)

    def exported():
        return {
            name: {key: row[key] for key in marks["Di Ng"]} for name, row in course.export().items()
        }

    assert exported() == marks and list(course.export()["Di Ng"])[:-1] == list(marks["Di Ng"])

    course.nbgrader("zip_collect", SIGNS)
    course.nbgrader("autograde", SIGNS)
    now = contents(folder)
    changed = [path for path in before if now.get(path) != before[path]]
    assert {path.parts[0] for path in changed} <= {
        "downloaded",
        "submitted",
        "grades.csv",
        "gradebook.db",
    }
    assert all(
        before[path] in now.values() for path in changed if path.suffix in (".ipynb", ".txt")
    )
    marks["Cy Diaz"]["needs_a_look"] = (
        "kept a notebook that is in no download; the other is in extra/"
    )
    assert exported() == marks

    course.collect(
        {"Bo Chen_2_assignsubmission_file/mine.ipynb": course.answered()},
        name="class (1).zip",
        day=30,
    )
    course.nbgrader("autograde", SIGNS)
    rows = exported()
    bo = rows.pop("Bo Chen")
    assert (bo["score"], bo["needs_a_look"]) == (
        "71.0",
        "graded again since you marked it (likeness_pairs)",
    )
    assert rows.items() <= marks.items()

    course.nbgrader("generate_feedback", SIGNS, "--force")
    page = (folder / f"feedback/Ann Lee/{SIGNS}/{SIGNS}.html").read_text(encoding="utf-8")
    assert "97.0 / 100.0" in page and "before your remedy too" in page and "not marked" not in page


def test_a_download_that_is_newer_than_a_repair_replaces_it(folder):
    course = Course(folder, SIGNS)
    repaired = folder / f"submitted/Cy Diaz/{SIGNS}/{SIGNS}.ipynb"
    repair = repaired.read_bytes()
    os.utime(repaired, (0, 0))
    course.nbgrader("zip_collect", SIGNS)
    assert "replaced a notebook" in course.export()["Cy Diaz"]["needs_a_look"]
    assert [path.read_bytes() for path in repaired.parent.glob("extra/*")] == [repair]


@pytest.fixture
def seeded(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("seeded_course.tar.xz"), tmp_path, filter="data")
    return tmp_path


def test_a_seeded_course_keeps_its_tests_and_marks_even_when_graded_again(seeded):
    before = contents(seeded)
    assert "Added" not in set_up(seeded) and contents(seeded) == before
    course = Course(seeded, "1_build_hog")
    course.export()
    assert contents(seeded) == before
    course.nbgrader("autograde", course.name, "--force")
    assert {name: row["score"] for name, row in course.export().items()} == {
        "Ann": "86.0",
        "Bo": "70.0",
    }


@pytest.mark.parametrize("name", NAMES)
def test_a_seed_draws_the_same_rules_as_before(seeded, name):
    def solutions_and_points(notebook):
        found = {}
        for cell in notebook.cells:
            marks = cell.metadata.get("nbgrader", {})
            if marks.get("solution") or marks.get("grade"):
                solution = cell.source.partition("### BEGIN SOLUTION")[2]
                found[marks.grade_id] = solution, marks.get("points")
        return found

    before = nbformat.read(seeded / f"source/{name}/{name}.ipynb", 4)
    assert solutions_and_points(variant_of(name, 1)[0]) == solutions_and_points(before)
