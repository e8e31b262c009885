"""`nbgrader zip_collect`, and what `nbgrader export` then says. No notebook is run here."""

import os
import shutil
from datetime import datetime

import nbformat
import pytest
from classroom.course_tools import SIGNS, Course, zipped

from hogcourse.classroom import downloads

pytestmark = pytest.mark.slow
ANN, BO = "Ann Lee_1_assignsubmission_file/a.ipynb", "Bo_2_assignsubmission_file/a.ipynb"
OTHER_ANN = "Ann Lee_3_assignsubmission_file/a.ipynb"


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return Course(tmp_path_factory.mktemp("course"), SIGNS)


@pytest.fixture
def course(released, tmp_path, monkeypatch):
    shutil.copytree(released.folder, tmp_path / "course")
    monkeypatch.setattr(released, "folder", tmp_path / "course")
    return released


def notes(course):
    """The notes, without those which only say that these stand-ins for notebooks are not graded."""
    found = {
        student: [
            note for note in row["needs_a_look"].split("; ") if not note.startswith("not graded")
        ]
        for student, row in course.export().items()
    }
    return {student: "; ".join(lines) for student, lines in found.items() if lines}


@pytest.mark.parametrize("later_day", [1, 2])
def test_corrected_work_in_a_second_download_is_graded_without_a_note(course, later_day):
    course.download({ANN: "corrected", BO: "same"}, "X (1).zip", later_day)
    course.collect({ANN: "first", BO: "same"}, name="X.zip")
    assert course.submitted() == {"Ann Lee": "corrected", "Bo": "same"} and not notes(course)
    assert [path.read_text() for path in course.folder.glob("submitted/*/*/extra/*")] == ["first"]


def test_downloads_whose_names_and_dates_disagree_are_noted(course):
    course.download({ANN: "older", BO: "same"}, "X (1).zip", day=1)
    course.collect({ANN: "newer", BO: "same"}, name="X.zip", day=2)
    assert course.submitted()["Ann Lee"] == "newer" and list(notes(course)) == ["Ann Lee"]


def test_canvas(course):
    course.download({"ng_7_900_a.ipynb": "first"}, "z.zip", day=9)
    course.collect(
        {
            f"lee_12_99_{SIGNS}.ipynb": "first",
            f"lee_12_100_{SIGNS}-1.ipynb": "corrected",
            "ng_LATE_7_901_b.ipynb": "late",
            "libo_4568_99013_final..ipynb": "two dots",
            "roy_8_902_work.zip": zipped({"work/a.IPYNB": "\ufeffin a zip"}),
            "sen_9_text.html": "I ran out of time.",
        }
    )
    expected = {"lee_12": "corrected", "ng_7": "late", "libo_4568": "two dots", "roy_8": "in a zip"}
    assert course.submitted() == expected and not notes(course)
    rows = course.export()
    assert [student for student in rows if rows[student]["late"]] == ["ng_7"]
    assert rows["sen_9"]["needs_a_look"].endswith("is missing")


def test_the_latest_attempt_on_blackboard_and_on_brightspace(course):
    course.download(
        {
            f"{SIGNS}_c_diaz_attempt_2027-01-30-15-10-20_{SIGNS}.ipynb": "first",
            f"{SIGNS}_c_diaz_attempt_2027-01-31-09-10-20_final.ipynb": "second",
            f"{SIGNS}_c_diaz_attempt_2027-01-31-09-10-20.txt": "Name: Cy Diaz (c_diaz)",
        },
        "blackboard.zip",
    )
    course.collect(
        {
            "11-90 - Ann Lee - Jan 30, 2027 910 AM/a.ipynb": "first",
            "11-90 - Ann Lee - Jan 30, 2027 110 PM/a.ipynb": "second",
            "index.html": "",
        }
    )
    assert course.submitted() == {"c_diaz": "second", "Ann Lee_11": "second"} and not notes(course)
    stamp = (course.folder / f"submitted/c_diaz/{SIGNS}/timestamp.txt").read_text()
    assert datetime.fromisoformat(stamp) == datetime(2027, 1, 31, 9, 10, 20)


def test_odd_names_on_moodle(course):
    course.collect(
        {
            "Jose\u0301 [TA]_5_assignsubmission_file_a.ipynb": "flat",
            "Li Wei_6_assignsubmission_file_/a.ipynb": "one namesake",
            "Li Wei_7_assignsubmission_file_/a.ipynb": "the other",
            ".._8_assignsubmission_file/a.ipynb": "dots",
            f"Eve_9_assignsubmission_file\\{'long' * 80}.ipynb.txt": "from Windows",
        }
    )
    assert course.submitted() == {
        "José _TA_": "flat",
        "Li Wei_6": "one namesake",
        "Li Wei_7": "the other",
        "_": "dots",
        "Eve": "from Windows",
    }
    assert list(notes(course)) == ["Li Wei_6", "Li Wei_7"]


@pytest.mark.parametrize("has_record", [True, False])
@pytest.mark.parametrize("again", [{}, {ANN: "first"}])
def test_a_namesake_who_comes_later_gets_a_row_of_her_own(course, has_record, again):
    course.collect({ANN: "first", BO: "bo"})
    if not has_record:  # The first release kept none.
        shutil.rmtree(course.folder / "collected")
    course.collect({OTHER_ANN: "second"} | again, name="a later one.zip", day=2)
    assert course.submitted() == {"Ann Lee": "first", "Ann Lee_3": "second", "Bo": "bo"}
    assert list(notes(course)) == ["Ann Lee", "Ann Lee_3"]


def test_the_notebook_with_answers_is_chosen_and_the_choice_is_noted(course):
    work, scrap = nbformat.writes(course.answered()), nbformat.v4.new_notebook()
    course.download({"eve/a.ipynb": course.release}, "later.zip", day=2)
    course.collect(
        {
            f"class/dan/{SIGNS}.ipynb": course.release,
            "class/dan/mine.ipynb": work,
            "class/dan/Untitled.ipynb": scrap,
            "class/eve/a.ipynb": work,
            "class/fay/a.ipynb": work,
            "class/fay/.ipynb_checkpoints/a-checkpoint.ipynb": "old",
            "__MACOSX/class/fay/._a.ipynb": "shadow",
            "class/gus/.ipynb_checkpoints/a-checkpoint.ipynb": work,
        }
    )
    assert course.submitted() == dict.fromkeys(["dan", "eve", "fay", "gus"], work)
    found = notes(course)
    assert list(found) == ["dan", "eve"]
    assert "further notebooks" in found["dan"] and "an earlier one" in found["eve"]


def test_a_nameless_file_has_a_row_until_it_is_settled(course):
    log = course.collect({ANN: "a", BO: "b", "nameless.ipynb": "whose?"})
    assert "nameless.ipynb" in log and "all.zip/nameless.ipynb" in notes(course)["(unknown)"]
    folder = course.folder / f"downloaded/{SIGNS}/archive/Cy Diaz"
    folder.mkdir()
    (folder / "nameless.ipynb").write_text("whose?")
    course.nbgrader("zip_collect", SIGNS)
    assert course.submitted()["Cy Diaz"] == "whose?" and not notes(course)


def test_a_guessed_name_stays_noted_when_the_work_is_collected_again(course):
    for _ in range(2):
        course.collect({"Monday/alee/a.ipynb": "mine"})
        assert "guessed" in notes(course)["alee"]


def test_the_instructors_own_pattern(course):
    pattern = r"--FileNameCollectorPlugin.named_regexp=sheet1\.(?P<student_id>\w+)\.ipynb"
    course.collect({"sheet1.alee.ipynb": "mine"}, pattern)
    assert course.submitted() == {"alee": "mine"}


def test_collecting_again_keeps_repairs_and_results_until_new_work_comes(course):
    course.collect({ANN: "damaged", BO: "first"})
    (course.folder / f"submitted/Ann Lee/{SIGNS}/{SIGNS}.ipynb").write_text("repaired")
    for student in ("Ann Lee", "Bo"):
        (course.folder / "autograded" / student / SIGNS).mkdir(parents=True)
        (course.folder / "submitted" / student / SIGNS / "timestamp.txt").write_text("2027-01-01")
    assert "WARNING" not in course.collect({ANN: "damaged", BO: "second"}, "--force", day=2)
    assert [path.parts[-3] for path in course.folder.glob("submitted/*/*/time*")] == ["Ann Lee"]
    assert course.submitted() == {"Ann Lee": "repaired", "Bo": "second"}
    assert [path.parent.name for path in course.folder.glob("autograded/*/*")] == ["Ann Lee"]
    assert [path.read_text() for path in course.folder.glob("submitted/Bo/*/extra/*")] == ["first"]


def test_a_damaged_or_huge_file_is_noted_and_a_damaged_zip_changes_nothing(course, monkeypatch):
    monkeypatch.setattr(downloads, "LARGEST_FILE", 20)
    path = course.download({ANN: "fragile", BO: "huge" * 9})
    path.write_bytes(path.read_bytes().replace(b"fragile", b"fraGile"))
    course.nbgrader("zip_collect", SIGNS)
    found = notes(course)
    assert "damaged" in found["Ann Lee"] and "larger than" in found["Bo"]
    os.truncate(path, 50)
    assert "Download it again" in course.nbgrader("zip_collect", SIGNS, status=1)
    assert notes(course) == found
