"""The instructor's whole workflow, with real nbgrader."""

import copy
import csv
import io
import logging
import re
import sys
import zipfile
from datetime import datetime

import nbformat
import pytest
from assignment_answers import BORROWED, MISTAKES, OTHER_WAYS

pytest.importorskip("nbgrader", reason="needs the teach extra")

from jupyter_core.application import NoStart
from nbgrader.api import Gradebook
from nbgrader.apps import NbGraderApp

from hogcourse.classroom.course import set_up_course
from hogcourse.classroom.mending import grade_id, mend

NAMES = list(MISTAKES)
SIGNS = "2_shape_or_colour"


class Course:
    def __init__(self, folder, name):
        self.folder, self.name = folder, name
        set_up_course(folder)
        self.nbgrader("generate_assignment", name)
        self.source, self.release = (
            nbformat.read(folder / step / name / f"{name}.ipynb", 4)
            for step in ("source", "release")
        )
        self.written = {
            grade_id(cell): cell.metadata.nbgrader.points
            for cell in self.source.cells
            if cell.cell_type == "markdown" and grade_id(cell)
        }

    def nbgrader(self, *arguments, status=0):
        """Run a command and return its log. In this process, since each start takes seconds."""
        app, log, code = NbGraderApp.instance(), io.StringIO(), 0
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(self.folder)
            patch.setattr(sys, "path", sys.path.copy())
            patch.setattr(sys, "excepthook", sys.excepthook)
            try:
                app.initialize(list(arguments))
                app.init_logging(logging.StreamHandler, [log], color=False, subapps=True)
                app.start()
            except NoStart:  # how a Jupyter command says that its subcommand has finished
                pass
            except SystemExit as stop:
                code = stop.code
            finally:
                app.reset()
        assert code == status, log.getvalue()
        return log.getvalue()

    def answered(self, change=lambda code: code):
        """The released notebook, filled in with the model answers after `change` to their code."""
        notebook = copy.deepcopy(self.release)
        for cell, model in zip(notebook.cells, self.source.cells, strict=True):
            if cell.metadata.get("nbgrader", {}).get("solution"):
                answer = re.sub(r" *### (BEGIN|END) SOLUTION\n?", "", model.source)
                cell.source = change(answer) if cell.cell_type == "code" else answer
        return notebook

    def collect(self, files, *options):
        with zipfile.ZipFile(
            self.folder / f"downloaded/{self.name}/archive/all.zip", "w"
        ) as zipped:
            for name, file in files.items():
                zipped.writestr(name, file if isinstance(file, str) else nbformat.writes(file))
        return self.nbgrader("zip_collect", self.name, *options)

    def gradebook(self):
        return Gradebook(f"sqlite:///{self.folder}/gradebook.db", "hog")

    def lost(self, student):
        with self.gradebook() as book:
            grades = book.find_submission_notebook(self.name, self.name, student).grades
            return {g.name for g in grades if g.score < g.max_score} - set(self.written)

    def export(self):
        self.log = self.nbgrader("export")
        with (self.folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row["student_id"]: row for row in csv.DictReader(file)}


def place_of(notebook, name):
    return [grade_id(cell) for cell in notebook.cells].index(name)


@pytest.mark.parametrize("name", NAMES)
def test_an_assignment_from_release_to_grades(tmp_path, name):
    course = Course(tmp_path, name)

    released = "\n".join(cell.source for cell in course.release.cells)
    source = "\n".join(cell.source for cell in course.source.cells)
    secrets = re.findall(r"### BEGIN [A-Z ]+\n(.*?)### END", source, re.S)
    assert len(secrets) > 15 and not any(secret.strip() in released for secret in secrets)
    assert not re.search("BEGIN|Marking:", released)
    assert [path.name for path in (tmp_path / "release" / name).iterdir()] == [f"{name}.ipynb"]

    # Each student costs a kernel, so test_assignments.py tries the other mistakes without one.
    right, wrong, lost = MISTAKES[name][0]
    work = {
        "solution": course.answered(),
        "untouched": course.release,
        "mistaken": course.answered(lambda code: code.replace(right, wrong)),
    }
    course.collect({f"{student}/{name}.ipynb": notebook for student, notebook in work.items()})
    course.nbgrader("autograde", name)
    with course.gradebook() as book:
        for question, points in course.written.items():
            grade = book.find_grade(question, name, name, "solution")
            grade.manual_score, grade.needs_manual_grade = points, False
        book.db.commit()

    rows = course.export()
    assert (rows["solution"]["score"], rows["untouched"]["score"]) == ("100.0", "0.0")
    assert [rows[student]["answers_to_mark"] for student in work] == ["0", "0", "3"]
    assert rows["solution"]["needs_a_look"] == ""
    assert course.lost("mistaken") == set(lost.split())
    graded = nbformat.read(tmp_path / f"autograded/solution/{name}/{name}.ipynb", 4)
    assert not [o for cell in graded.cells for o in cell.get("outputs", []) if "ename" in o]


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
    work = {
        "Loop": instead("while True: pass"),
        "Syntax": instead("a, b = (("),
        "Borrower": course.answered(lambda code: BORROWED[SIGNS] + code),
        "Crash": instead("import os; os._exit(1)"),
        "Corrupt": nbformat.writes(course.release)[:900],
        "Deleted": deleted,
        "Duplicated": duplicated,
        # Her correct code makes NumPy print warnings.
        "Zoë O'Néill, Jr": course.answered(lambda code: OTHER_WAYS[SIGNS]),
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
        "Loop": ("68.0", "a cell ran out of time"),
        "Syntax": ("68.0", "syntax error"),
        "Borrower": ("0.0", "an import failed"),
        "Crash": ("", "not graded: it crashed"),
        "Corrupt": ("", "not graded: the file is not a readable notebook"),
        "Deleted": ("76.0", "deleted cells put back (colour_bins)"),
        "Duplicated": ("76.0", "duplicated cells (shape, shape_rings)"),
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

    course.nbgrader("generate_feedback", SIGNS)
    assert len(list(course.folder.glob(f"feedback/*/{SIGNS}/*.html"))) == 6
    page = (course.folder / f"feedback/Loop/{SIGNS}/{SIGNS}.html").read_text(encoding="utf-8")
    assert "68.0 / 100.0" in page and "CellTimeoutError" in page
    assert "HIDDEN" not in page and "dirichlet" not in page and "Watch for uint8 sums" in page

    nbformat.write(course.answered(), course.folder / f"submitted/Loop/{SIGNS}/{SIGNS}.ipynb")
    row = course.export()["Loop"]
    assert row["score"] == "" and "--force" in row["needs_a_look"]


def test_the_zips_of_learning_platforms(tmp_path):
    course = Course(tmp_path, SIGNS)
    log = course.collect(
        {
            f"lindqvistann_1234_98765_{SIGNS}-1.ipynb": "canvas",
            "okaforben_LATE_77_98766_mine.ipynb": "canvas, late",
            f"{SIGNS}_c_diaz_attempt_2027-01-30-15-10-20_{SIGNS}.ipynb": "first attempt",
            f"{SIGNS}_c_diaz_attempt_2027-01-31-09-10-20_final.ipynb": "second attempt",
            "Homework 2_dee_attempt_2027-01-30-15-10-20_a_b.ipynb": "blackboard",
            "Jose\u0301 [TA]_5_assignsubmission_file_a.ipynb": "moodle, flat",
            "Li Wei_6_assignsubmission_file_/a.ipynb": "one namesake",
            "Li Wei_7_assignsubmission_file_/a.ipynb": "the other",
            ".._8_assignsubmission_file/a.ipynb": "hidden",
            f"class/eve/{SIGNS}.ipynb": "the right name",
            "class/eve/Untitled.ipynb": "scrap",
            f"class/eve/.ipynb_checkpoints/{SIGNS}-checkpoint.ipynb": "old",
            f"__MACOSX/class/eve/._{SIGNS}.ipynb": "shadow",
            "nameless.ipynb": "whose?",
        }
    )
    submitted = tmp_path / "submitted"
    assert {p.parts[-3]: p.read_text() for p in submitted.glob(f"*/{SIGNS}/{SIGNS}.ipynb")} == {
        "lindqvistann_1234": "canvas",
        "okaforben_77": "canvas, late",
        "c_diaz": "second attempt",
        "dee": "blackboard",
        "José _TA_": "moodle, flat",
        "Li Wei_6": "one namesake",
        "Li Wei_7": "the other",
        "eve": "the right name",
    }
    stamp = (submitted / "c_diaz" / SIGNS / "timestamp.txt").read_text()
    assert datetime.fromisoformat(stamp) == datetime(2027, 1, 31, 9, 10, 20)
    assert re.search(r"Skipped .*nameless\.ipynb", log)
    assert "further notebooks" in course.export()["eve"]["needs_a_look"]

    pattern = r"--FileNameCollectorPlugin.named_regexp=(?P<student_id>\w+)\.ipynb"
    course.nbgrader("zip_collect", SIGNS, "--force", pattern)
    assert (submitted / "nameless" / SIGNS / f"{SIGNS}.ipynb").read_text() == "whose?"


def cell(source, name=None, kind=nbformat.v4.new_code_cell, solution=False, **metadata):
    known = {"nbgrader": {"grade_id": name, "solution": solution}} if name else {}
    return kind(source, metadata=nbformat.from_dict(known | metadata))


def mended(*cells):
    essay = cell("YOUR ANSWER", "essay", nbformat.v4.new_markdown_cell, solution=True)
    originals = [cell("raise", "answer", solution=True), cell("assert", "test"), essay]
    notebook = nbformat.v4.new_notebook(cells=list(cells))
    notes = mend(notebook, nbformat.v4.new_notebook(cells=originals))
    nbformat.validate(notebook)
    return notebook.cells, notes


def test_lost_cells_return_in_order_after_the_students_own_code():
    cells, notes = mended(cell("my function"))
    assert [grade_id(cell) for cell in cells] == [None, "answer", "test", "essay"]
    assert cells[1].source.startswith("#")
    assert notes == ["deleted cells put back (answer, test, essay)"]


def test_of_two_copies_of_a_written_answer_the_filled_one_is_marked():
    copies = [
        cell(text, "essay", nbformat.v4.new_markdown_cell) for text in ("Mine", "YOUR ANSWER")
    ]
    cells, _ = mended(*copies)
    assert [cell.source for cell in cells if grade_id(cell) == "essay"] == ["Mine"]


def test_a_test_cannot_be_tagged_to_be_skipped_and_a_copied_solution_is_noted():
    cells, notes = mended(
        cell("### BEGIN SOLUTION"), cell("assert", "test", tags=["skip-execution"])
    )
    assert not any("tags" in cell.metadata for cell in cells)
    assert notes[-1] == "holds text from the instructor's version"
