"""Repairs to a submission, and the notes on slips. No kernel is needed."""

import nbformat
import pytest

pytest.importorskip("nbgrader", reason="needs the teach extra")

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from nbgrader.utils import compute_checksum

from hogcourse.classroom.mending import grade_id, mend
from hogcourse.classroom.results import slips


def cell(source, name=None, kind=new_code_cell, solution=False, **metadata):
    known = (
        {"nbgrader": {"grade_id": name, "solution": solution, "grade": name == "test", "points": 1}}
        if name
        else {}
    )
    return kind(source, metadata=nbformat.from_dict(known | metadata))


def mended(*cells):
    essay = cell("YOUR ANSWER", "essay", new_markdown_cell, solution=True)
    originals = [cell("raise", "answer", solution=True), cell("assert", "test"), essay]
    notebook = new_notebook(cells=list(cells))
    notes = mend(notebook, new_notebook(cells=originals))
    nbformat.validate(notebook)
    return notebook.cells, notes


def test_lost_cells_return_in_order_after_the_students_own_code():
    cells, notes = mended(cell("my function"))
    assert [grade_id(cell) for cell in cells] == [None, "answer", "test", "essay"]
    assert cells[1].source.startswith("#")
    assert notes == ["deleted cells put back (answer, test, essay)"]


def test_of_two_copies_of_a_written_answer_the_filled_one_is_marked():
    copies = [cell(text, "essay", new_markdown_cell) for text in ("Mine", "YOUR ANSWER")]
    cells, _ = mended(*copies)
    assert [cell.source for cell in cells if grade_id(cell) == "essay"] == ["Mine"]


def test_a_test_cannot_be_tagged_to_be_skipped_and_a_copied_solution_is_noted():
    cells, notes = mended(
        cell("### BEGIN SOLUTION"), cell("assert", "test", tags=["skip-execution"])
    )
    assert not any("tags" in cell.metadata for cell in cells)
    assert notes[-1] == "holds text from the instructor's version"


def test_windows_line_ends_are_removed():
    cells, _ = mended(cell("def f():\r\n    pass", "answer", solution=True))
    assert cells[0].source == "def f():\n    pass"


def questions():
    cells = []
    for name in "ab":
        cells += [new_markdown_cell(f"Question {name}", id=f"ask-{name}")]
        cells += [cell("YOUR ANSWER", name, new_markdown_cell, solution=True)]
        cells[-1].id = name
    return new_notebook(cells=cells)


def written(change):
    notebook = questions()
    change(notebook.cells)
    notes = mend(notebook, questions())
    nbformat.validate(notebook)
    return {grade_id(cell): cell.source for cell in notebook.cells if grade_id(cell)}, notes


@pytest.mark.parametrize("place", [1, 2])
@pytest.mark.parametrize("kind", [new_markdown_cell, nbformat.v4.new_raw_cell])
def test_an_answer_in_a_new_cell_beside_the_placeholder_is_marked(place, kind):
    answers, notes = written(lambda cells: cells.insert(place, kind("Mine")))
    assert answers == {"a": "Mine", "b": "YOUR ANSWER"} and not notes


@pytest.mark.parametrize(
    "change",
    [
        lambda cells: cells.insert(2, new_code_cell("# Mine")),
        lambda cells: cells[0].update(source="Question a. Mine"),
    ],
)
def test_an_answer_in_a_comment_or_in_the_question_is_left_to_mark(change):
    assert "beside it were changed" in written(change)[0]["a"]


def test_an_answer_that_replaces_its_cell_is_marked():
    answers, notes = written(lambda cells: cells.__setitem__(1, new_markdown_cell("Mine")))
    assert answers["a"] == "Mine" and notes == ["deleted cells put back (a)"]


def test_answers_gathered_at_the_end_are_noted():
    _, notes = written(lambda cells: cells.append(new_markdown_cell("A: this. B: that.")))
    assert notes == ["left blank, but there is added text elsewhere (a)"]


def test_an_empty_new_cell_is_no_answer():
    answers, notes = written(lambda cells: cells.insert(2, new_markdown_cell(" ")))
    assert set(answers.values()) == {"YOUR ANSWER"} and not notes


def test_cells_that_lost_their_metadata_are_known_by_their_ids():
    def strip(cells):
        cells[1].source = "Mine"
        for each in cells:
            each.metadata = {}

    assert written(strip) == ({"a": "Mine", "b": "YOUR ANSWER"}, [])


def test_another_classes_notebook_is_noted():
    _, notes = mended(cell("assert other_rule", "test"))
    assert "another class" in notes[-1]


STUB = "def f():\n    raise NotImplementedError()"


@pytest.mark.parametrize(
    ("own", "answer", "raised", "notes"),
    [
        ("", "def f(): 1", (None, None, "AssertionError"), []),
        ("", "def f(): 1", (None, None, "IndexError"), ["IndexError (task)"]),
        ("", "def f(:", (None, "SyntaxError", "NameError"), ["syntax error (task)"]),
        (
            "import cv2",
            "def f(): 1",
            ("ImportError", None, "NameError"),
            ["an import failed (task)"],
        ),
        ("((", "def f(): 1", ("SyntaxError", None, None), []),
        ("", STUB, (None, None, "NotImplementedError"), []),
        ("", STUB + "\n    1", (None, None, "NotImplementedError"), ["NotImplementedError (task)"]),
        ("def f(): 1", STUB, (None, None, "NotImplementedError"), ["NotImplementedError (task)"]),
    ],
)
def test_only_an_error_that_costs_points_is_noted(own, answer, raised, notes):
    cells = [cell(own), cell(STUB, "task", solution=True), cell("f()", "test")]
    cells[1].metadata.nbgrader.checksum = compute_checksum(cells[1])
    cells[1].source = answer
    for each, name in zip(cells, raised, strict=True):
        each.outputs = [new_output("error", ename=name, evalue="", traceback=[])] if name else []
    cells.append(cell("Mine", "essay", new_markdown_cell, solution=True))
    notebook = new_notebook(cells=cells, metadata={"hogcourse": {"notes": []}})
    assert slips(notebook, notebook) == notes
