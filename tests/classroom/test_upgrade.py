"""A course folder from release 0.1.0, in the middle of a term.

That release made ``released_course.tar.xz``. It collected and graded assignment 2 from a Moodle
zip. Ann's work has marks and a comment, Bo's has a timestamp and an overridden test, Cy's file was
damaged and has been repaired under ``submitted/``, and Di handed in nothing.
"""

import csv
import os
import shutil
from pathlib import Path

import pytest
from classroom.course_tools import SIGNS, Course
from classroom.test_course import contents, set_up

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
