"""The instructor's whole workflow, with real nbgrader and real kernels."""

import base64
import copy
import re
import zlib

import nbformat
import pytest
from classroom.answers import BORROWED, MISTAKES, OTHER_WAYS
from classroom.course_tools import SIGNS, Course, place_of
from classroom.sources import fill_in, variant_of
from nbclient import NotebookClient

from hogcourse.classroom.mending import grade_id, is_test
from hogcourse.classroom.results import printed

NAMES = list(MISTAKES)
pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", NAMES)
def test_an_assignment_from_release_to_grades(tmp_path, name):
    course = Course(tmp_path, name)

    released = "\n".join(cell.source for cell in course.release.cells)
    source = "\n".join(cell.source for cell in course.source.cells)
    secrets = re.findall(r"### BEGIN [A-Z ]+\n(.*?)### END", source, re.S)
    assert len(secrets) > 15 and not any(secret.strip() in released for secret in secrets)
    assert not re.search("BEGIN|Marking:", released)
    recorded = re.search(r'_RECORDED = "(.+)"', released)[1]
    assert "np." not in zlib.decompress(base64.b64decode(recorded)).decode()
    assert [path.name for path in (tmp_path / "release" / name).iterdir()] == [f"{name}.ipynb"]

    # Each student costs a kernel, so test_assignments.py tries the other mistakes without one.
    right, wrong, lost = MISTAKES[name][0]
    work = {
        "solution": course.answered(),
        "untouched": course.release,
        "mistaken": course.mistaken(right, wrong),
    }
    course.collect({f"{student}/{name}.ipynb": notebook for student, notebook in work.items()})
    assert "WARNING" not in course.nbgrader("autograde", name)
    for question, points in course.written.items():
        course.mark("solution", question, points)

    rows = course.export()
    assert (rows["solution"]["score"], rows["untouched"]["score"]) == ("100.0", "0.0")
    assert [rows[student]["answers_to_mark"] for student in work] == ["0", "0", "3"]
    assert rows["solution"]["needs_a_look"] == rows["mistaken"]["needs_a_look"] == ""
    assert rows["untouched"]["needs_a_look"].startswith("no answers at all")
    assert course.lost("mistaken") == set(lost.split())
    graded = nbformat.read(tmp_path / f"autograded/solution/{name}/{name}.ipynb", 4)
    assert not [o for cell in graded.cells for o in cell.get("outputs", []) if "ename" in o]


def test_run_all_goes_on_past_an_unsolved_part(tmp_path):
    course = Course(tmp_path, SIGNS)
    notebook, place = course.answered(), place_of(course.release, "colour")
    notebook.cells[place] = course.release.cells[place]
    # Like JupyterLab, this client stops at the first error in a cell that has no tag to allow it.
    NotebookClient(notebook).execute()
    tests = {grade_id(cell): printed(cell) for cell in notebook.cells if is_test(cell)}
    failed = [name for name, text in tests.items() if text != "The visible tests passed.\n"]
    assert len(tests) == 11 and failed == ["colour_bins", "colour_bright", "colour_dark"]


def test_a_class_in_which_everything_goes_wrong(tmp_path):
    course = Course(tmp_path / "cours d'été (2)", SIGNS)
    pair = "a, b = queries[:, None], examples[None]"

    def instead(code):
        return course.answered(lambda answer: answer.replace(pair, code))

    deleted, duplicated = course.answered(), course.answered()
    del deleted.cells[place_of(deleted, "colour_bins")]
    for name in ("shape", "shape_rings"):
        place = place_of(duplicated, name)
        duplicated.cells.insert(place, copy.deepcopy(duplicated.cells[place]))
        duplicated.cells[place].id = name
    place = place_of(duplicated, "why_night")
    duplicated.cells[place] = copy.deepcopy(
        course.release.cells[place_of(course.release, "why_night")]
    )
    essay = "<script>alert(1)</script>\n\n[a](javascript:alert(2)) ![gone](attachment:gone.png)"
    duplicated.cells.insert(place + 1, nbformat.v4.new_markdown_cell(essay))
    work = {
        "Loop": instead("while True: pass"),
        "Syntax": instead("a, b = (("),
        "Borrower": course.answered(lambda code: BORROWED[SIGNS] + code),
        "Crash": instead("import os; os._exit(1)"),
        "Corrupt": nbformat.writes(course.release)[:900],
        "Deleted": deleted,
        "Duplicated": duplicated,
        "Slips": course.slipped(),
        "Mix-up": variant_of("4_detector", 1)[0],
        # Her correct code makes NumPy print warnings.
        "Zoë O'Néill, Jr": course.answered(lambda code: fill_in(OTHER_WAYS[SIGNS], course.rules)),
        "=SUM(1+1)": "",
    }
    files = {
        f"{student}_{number}_assignsubmission_file/my work (1).ipynb": notebook
        for number, (student, notebook) in enumerate(work.items())
    }
    course.collect(files | {"Zipper_99_assignsubmission_file/work.zip": "half a zip"})
    course.nbgrader("autograde", SIGNS, "--Execute.timeout=8", status=1)
    course.nbgrader("db", "student", "add", "007", "--last-name=@home")

    rows = course.export()
    expected = {
        "Loop": ("68.0", "a cell ran out of time (likeness)"),
        "Syntax": ("68.0", "syntax error (likeness)"),
        "Borrower": ("0.0", "an import failed"),
        "Crash": ("", "not graded: it crashed"),
        "Corrupt": ("", "not graded: the file is not a readable notebook"),
        "Deleted": ("76.0", "deleted cells put back (colour_bins)"),
        "Duplicated": ("76.0", "duplicated cells (shape, shape_rings)"),
        "Slips": (
            "76.0",
            "left blank, but there is added text elsewhere (why_ceilings, why_night,",
        ),
        "Mix-up": ("0.0", "the wrong assignment"),
        "Zoë O'Néill, Jr": ("76.0", ""),
        "'=SUM(1+1)": ("", "not graded: the file is not a readable notebook"),
        "Zipper": ("", f"not graded: {SIGNS}.ipynb is missing"),
        "'007": ("0.0", "nothing handed in"),
    }
    assert rows.keys() == expected.keys()
    for student, (score, note) in expected.items():
        assert rows[student]["score"] == score and rows[student]["needs_a_look"].startswith(note)
    assert course.log.count("Look at") == len(expected) - 1
    assert rows["'007"]["last_name"] == "'@home"
    assert rows["Duplicated"]["answers_to_mark"] == rows["Slips"]["answers_to_mark"] == "3"
    assert ";" not in rows["Slips"]["needs_a_look"] + rows["Mix-up"]["needs_a_look"]

    assert "WARNING" not in course.nbgrader("generate_feedback", SIGNS)
    page = (course.folder / f"feedback/Duplicated/{SIGNS}/{SIGNS}.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;alert(1)" in page and "javascript:" not in page
    assert "not marked yet / 8" in page
    assert "B. After dark</a>" in page and "3. How alike are two histograms? Two queries" in page
    assert len(list(course.folder.glob(f"feedback/*/{SIGNS}/*.html"))) == 8
    assert "wrong assignment" not in page and "_RECORDED" not in page
    page = (course.folder / f"feedback/Mix-up/{SIGNS}/{SIGNS}.html").read_text(encoding="utf-8")
    assert "This is the wrong assignment" in page
    page = (course.folder / f"feedback/Loop/{SIGNS}/{SIGNS}.html").read_text(encoding="utf-8")
    assert "68.0 / 100.0" in page and "CellTimeoutError" in page
    assert "HIDDEN" not in page and "dirichlet" not in page and "2 for the greys" in page

    nbformat.write(course.answered(), course.folder / f"submitted/Loop/{SIGNS}/{SIGNS}.ipynb")
    row = course.export()["Loop"]
    assert row["score"] == "" and "--force" in row["needs_a_look"]
