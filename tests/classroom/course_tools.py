"""A course folder that runs real nbgrader commands."""

import copy
import csv
import io
import logging
import re
import sys
import zipfile

import nbformat
import pytest

pytest.importorskip("nbgrader", reason="needs the teach extra")

from classroom.sources import fill_in, variant_of
from jupyter_core.application import NoStart
from nbgrader.api import Gradebook
from nbgrader.apps import NbGraderApp

from hogcourse.classroom.course import set_up_course
from hogcourse.classroom.mending import grade_id

SIGNS = "2_shape_or_colour"


class Course:
    def __init__(self, folder, name):
        self.folder, self.name = folder, name
        set_up_course(folder, seed=1)
        self.rules = variant_of(name, 1)[1]
        if not (folder / "release").exists():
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

    def mistaken(self, right, wrong):
        right, wrong = (fill_in(text, self.rules) for text in (right, wrong))
        return self.answered(lambda code: code.replace(right, wrong))

    def slipped(self):
        """Right answers to assignment 2, with the written ones as comments and an import added."""
        notebook = self.answered(lambda code: code.replace("np.degrees(", "180 / math.pi * ("))
        notebook.cells[place_of(notebook, "setup")].source += "\nimport math"
        for name in self.written:
            notebook.cells[place_of(notebook, name)].source = "YOUR ANSWER HERE"
        notebook.cells.append(nbformat.v4.new_code_cell("# A: halves\n# B: tint\n# C: no"))
        return notebook

    def download(self, files, name="all.zip", day=1):
        path = self.folder / f"downloaded/{self.name}/archive/{name}"
        path.write_bytes(zipped(files, day))
        return path

    def collect(self, files, *options, name="all.zip", day=1):
        self.download(files, name, day)
        return self.nbgrader("zip_collect", self.name, *options)

    def submitted(self):
        paths = self.folder.glob(f"submitted/*/{self.name}/{self.name}.ipynb")
        return {path.parts[-3]: path.read_text(encoding="utf-8") for path in paths}

    def mark(self, student, question, points):
        with self.gradebook() as book:
            grade = book.find_grade(question, self.name, self.name, student)
            grade.manual_score, grade.needs_manual_grade = points, False
            book.db.commit()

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


def zipped(files, day=1):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, file in files.items():
            content = file if isinstance(file, str | bytes) else nbformat.writes(file)
            archive.writestr(zipfile.ZipInfo(path, (2027, 1, day, 0, 0, 0)), content)
    return buffer.getvalue()


def place_of(notebook, name):
    return [grade_id(cell) for cell in notebook.cells].index(name)
