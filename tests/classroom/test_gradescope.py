"""The autograder's zip, run in a scratch copy of Gradescope's layout."""

import io
import json
import os
import re
import subprocess
import sysconfig
import zipfile

import nbformat
import pytest
from classroom.course_tools import SIGNS, Course
from classroom.sources import variant_of
from typer.testing import CliRunner

from hogcourse.cli import app

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("course"), SIGNS)
    # Two tasks try to show the tests, and one of them fails only on a hidden input.
    half = course.answered(
        lambda code: code.replace(
            "    a, b = queries", "    assert queries.shape != (4, 9), In[-1]\n    a, b = queries"
        ).replace(
            "    pixels = image.reshape", "    raise ValueError(In[-1])\n    pixels = image.reshape"
        )
    )
    course.work = {
        "slips": nbformat.writes(course.slipped()),
        "half": nbformat.writes(half),
        "empty": nbformat.writes(course.release),
        "corrupt": nbformat.writes(half)[:900],
    }
    course.collect({f"{student}/a.ipynb": text for student, text in course.work.items()})
    course.nbgrader("autograde", SIGNS, status=1)
    result = CliRunner().invoke(
        app, ["gradescope", str(course.folder), SIGNS], catch_exceptions=False
    )
    assert "76 points" in result.stdout
    course.zip = zipfile.ZipFile(
        io.BytesIO((course.folder / f"gradescope/{SIGNS}.zip").read_bytes())
    )
    return course


def results_for(course, root, files):
    """Do what Gradescope does, but with this Python in place of the one from `setup.sh`."""
    course.zip.extractall(root / "source")
    script = root / "run_autograder"
    script.write_bytes(course.zip.read(script.name))
    script.chmod(course.zip.getinfo(script.name).external_attr >> 16)
    (root / "submission").mkdir()
    for name, text in files.items():
        (root / "submission" / name).write_text(text, encoding="utf-8")
    path = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    environment = os.environ | {"PATH": path}
    done = subprocess.run([script], cwd=root, env=environment, check=True, stdout=subprocess.PIPE)
    results = json.loads((root / "results/results.json").read_text(encoding="utf-8"))
    # A hidden row would hide the student's total for good.
    assert {test["visibility"] for test in results["tests"]} <= {"visible", "after_published"}
    assert results["stdout_visibility"] == "hidden"
    return results, re.findall(r"Needs a look: (.*)", done.stdout.decode())


@pytest.mark.parametrize(("student", "score"), [("slips", 76), ("half", 50), ("empty", 0)])
def test_the_points_equal_nbgraders(course, tmp_path, student, score):
    results, notes = results_for(course, tmp_path, {"my work (1).ipynb": course.work[student]})
    assert "; ".join(notes) == course.export()[student]["needs_a_look"]
    scored = [test for test in results["tests"] if "score" in test]
    with course.gradebook() as book:
        work = book.find_submission_notebook(SIGNS, SIGNS, student)
        points = {grade.name: (grade.score, grade.max_score) for grade in work.grades}
        assert results["score"] == work.score == score
    in_order = [cell.metadata.get("nbgrader", {}).get("grade_id") for cell in course.release.cells]
    expected = [points[name] for name in in_order if name in points and name not in course.written]
    assert [(test["score"], test["max_score"]) for test in scored] == expected
    assert {test["visibility"] for test in scored} == {"after_published"}
    assert len({test["name"] for test in results["tests"]}) == len(results["tests"])

    visible = [test["status"] for test in results["tests"] if test["visibility"] == "visible"]
    assert visible.count("failed") == {"slips": 0, "half": 3, "empty": 11}[student]
    assert not any(word in json.dumps(results) for word in ("hidden_tests", "dirichlet", "assert "))


@pytest.mark.parametrize(
    ("student", "reason"), [("corrupt", "not a readable"), (None, "is missing")]
)
def test_a_student_is_told_when_there_is_nothing_to_grade(course, tmp_path, student, reason):
    results, _ = results_for(course, tmp_path, {"a.ipynb": course.work[student]} if student else {})
    assert results["score"] == 0 and reason in results["output"]
    assert course.export()["corrupt"]["score"] == ""


def test_student_and_staff_are_told_of_the_wrong_assignment(course, tmp_path):
    other = nbformat.writes(variant_of("4_detector", 1)[0])
    results, (note,) = results_for(course, tmp_path, {"a.ipynb": other})
    assert results["score"] == 0 and note.startswith("the wrong assignment")
    assert results["output"] == f"This is the wrong assignment. Hand in your notebook for {SIGNS}."


def test_the_zip_holds_no_solution_seed_or_student(course):
    names = course.zip.namelist()
    assert {"setup.sh", "run_autograder", "package/hogcourse/classroom/autograder.py"} <= set(names)
    assert not any("seed" in name or "source/" in name for name in names)
    ours = b"".join(course.zip.read(name) for name in names if name.startswith("course/"))
    assert b"def hidden_tests" in ours
    assert not any(text in ours for text in (b"histogramdd", b"Marking:", b"corrupt"))
    assert subprocess.run(["bash", "-n"], input=course.zip.read("setup.sh")).returncode == 0


def test_an_unknown_assignment_is_refused(course):
    with pytest.raises(ValueError, match="Choose from 1_build_hog"):
        CliRunner().invoke(app, ["gradescope", str(course.folder), "5"], catch_exceptions=False)
