"""Feedback that says what went wrong without printing the hidden tests, as nbgrader would."""

from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup
from nbconvert.exporters import Exporter
from nbconvert.exporters.exporter import FilenameExtension
from nbconvert.filters import strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from nbgrader.preprocessors import ClearHiddenTests, GetGrades

from .mending import WRONG_ASSIGNMENT, is_test
from .results import errors, titles


class GetMarks(GetGrades):
    """Also record which answers have no mark yet, since nbgrader would show them as zeros."""

    def _get_score(self, cell: NotebookNode, resources: dict) -> None:
        super()._get_score(cell, resources)
        marks = cell.metadata.nbgrader
        grade = self.gradebook.find_grade(
            marks.grade_id, self.notebook_id, self.assignment_id, self.student_id
        )
        marks["is_unmarked"] = grade.auto_score is None and grade.manual_score is None


class KeepTestsHidden(ClearHiddenTests):
    """Remove hidden tests from test cells, and keep only the message of each failure."""

    def preprocess_cell(
        self, cell: NotebookNode, resources: dict, cell_index: int
    ) -> tuple[NotebookNode, dict]:
        """Tracebacks go too, since they quote the lines around a failure."""
        if not is_test(cell):
            return cell, resources
        cell.outputs = errors(cell)
        for error in cell.outputs:
            error.traceback = [f"{error.ename}: {error.evalue}"]
        return super().preprocess_cell(cell, resources, cell_index)


class FeedbackPage(Exporter):
    """One page with a named row for each mark. Whatever the student wrote is shown as text."""

    file_extension = FilenameExtension(".html")

    def from_notebook_node(
        self, nb: NotebookNode, resources: Any = None, **_: Any
    ) -> tuple[Any, dict]:
        """Return the page, after nbgrader's preprocessors have put the marks into the notebook."""
        nb, resources = super().from_notebook_node(nb, resources)
        environment = jinja2.Environment(
            loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True
        )
        environment.filters |= {"markdown": _markdown, "plain": strip_ansi}
        environment.globals |= {"is_test": is_test, "titles": titles(nb)}
        is_wrong = WRONG_ASSIGNMENT in nb.metadata.get("hogcourse", {}).get("notes", [])
        page = environment.get_template("feedback.html").render(
            cells=nb.cells, is_wrong_assignment=is_wrong, **resources["nbgrader"]
        )
        return page, resources


class _Renderer(IPythonRenderer):
    def image(self, text: str, url: str, title: str | None = None) -> str:
        """Skip a picture that is no longer attached, over which nbconvert would give up."""
        if (
            url.startswith("attachment:")
            and url.removeprefix("attachment:") not in self.attachments
        ):
            return text
        return super().image(text, url, title)


def _markdown(text: str, attachments: dict | None = None) -> Markup:
    renderer = _Renderer(
        escape=True,
        allow_harmful_protocols=False,
        exclude_anchor_links=True,
        attachments=attachments or {},
    )
    return Markup(MarkdownWithMath(renderer=renderer).render(text))
