"""Feedback that says what went wrong without printing the hidden tests, as nbgrader would."""

from nbformat import NotebookNode
from nbgrader.preprocessors import ClearHiddenTests
from nbgrader.utils import is_grade, is_solution


class KeepTestsHidden(ClearHiddenTests):
    """Remove hidden tests from test cells, and keep only the message of each failure."""

    def preprocess_cell(
        self, cell: NotebookNode, resources: dict, cell_index: int
    ) -> tuple[NotebookNode, dict]:
        """Tracebacks go too, since they quote the lines around a failure."""
        if cell.cell_type != "code" or not is_grade(cell) or is_solution(cell):
            return cell, resources
        cell.outputs = [output for output in cell.outputs if output.output_type == "error"]
        for error in cell.outputs:
            error.traceback = [f"{error.ename}: {error.evalue}"]
        return super().preprocess_cell(cell, resources, cell_index)
