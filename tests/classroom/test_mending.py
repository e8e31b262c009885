"""Repairs to a submission, and the notes on slips. No kernel is needed."""

import nbformat
import pytest

pytest.importorskip("nbgrader", reason="needs the teach extra")

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from nbgrader.utils import compute_checksum

from hogcourse.classroom.mending import WRONG_ASSIGNMENT, grade_id, mend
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
        lambda cells: cells.insert(2, new_code_cell("Mine")),
        lambda cells: cells.insert(0, new_code_cell("# Mine")),
        lambda cells: cells.append(new_code_cell("# A: Mine\n# B: Mine too")),
        lambda cells: cells.append(new_code_cell('print("Mine")')),
        lambda cells: cells.insert(0, new_code_cell("Mine is typed as if it were code")),
        lambda cells: cells.insert(0, new_markdown_cell("Mine")),
        lambda cells: cells[0].update(source="Question a. Mine"),
    ],
)
def test_text_anywhere_else_is_quoted_in_every_blank_answer(change):
    answers, notes = written(change)
    assert all(
        text.startswith("*This cell was left") and "Mine" in text for text in answers.values()
    )
    assert notes == ["left blank, but there is added text elsewhere (a, b)"]


def test_two_answers_in_one_answer_cell_leave_the_other_to_mark():
    answers, notes = written(lambda cells: cells[1].update(source="**A.** This.\n\nB) That."))
    assert "B) That." in answers["b"] and notes[0].endswith("elsewhere (b)")


def test_one_answer_and_some_code_are_ordinary_unfinished_work():
    def begin(cells):
        cells[1].source = "A. This."
        cells.insert(0, new_code_cell("import math\nmath.cos(1)"))

    assert written(begin) == ({"a": "A. This.", "b": "YOUR ANSWER"}, [])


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


def given_cells(setup="import sys", test="assert f()"):
    cells = [cell(setup, "setup"), cell(STUB, "task", solution=True), cell(test, "test")]
    cells[0].metadata.nbgrader.locked = True
    return new_notebook(cells=cells)


def test_imports_added_to_given_cells_are_kept_where_they_will_work():
    added = "from math import (\n    cos,\n)"
    notebook = given_cells(f"import math\nimport sys\n{added}", "import re\nassert f()")
    assert mend(notebook, given_cells()) == []
    in_order = [grade_id(cell) or cell.source for cell in notebook.cells]
    assert in_order == ["setup", "import math", added, "task", "import re", "test"]


def test_any_other_change_to_a_given_cell_is_noted():
    notes = mend(given_cells("import sys\nBINS = 9"), given_cells())
    assert notes == ["changes to given cells were undone (setup)"]


@pytest.mark.parametrize(
    ("source", "name", "is_wrong"),
    [
        ("def g(): 1", "other", True),
        ("1", None, True),
        ("def f(): 1", None, False),
        ("", "task", False),
    ],
)
def test_a_notebook_without_any_of_the_tasks_is_the_wrong_assignment(source, name, is_wrong):
    notebook = new_notebook(cells=[cell("import sys", "setup"), cell(source, name)])
    assert (mend(notebook, given_cells()) == [WRONG_ASSIGNMENT]) == is_wrong


def test_another_classes_notebook_is_noted():
    _, notes = mended(cell("assert other_rule", "test"))
    assert "another class" in notes[-1]


STUB = "def f():\n    raise NotImplementedError()"


def failure(kind, missing=None):
    text = f"name {missing!r} is not defined" if missing else ""
    return new_output("error", ename=kind, evalue=text, traceback=[])


def graded(own, answer, outputs):
    cells = [cell(own), cell(STUB, "task", solution=True), cell("f()", "test")]
    cells[1].metadata.nbgrader.checksum = compute_checksum(cells[1])
    cells[1].source = answer
    for each, output in zip(cells, outputs, strict=True):
        each.outputs = [output] if output else []
    cells.append(cell("Mine", "essay", new_markdown_cell, solution=True))
    return new_notebook(cells=cells, metadata={"hogcourse": {"notes": []}})


WRONG, UNWRITTEN, SYNTAX = map(failure, ["AssertionError", "NotImplementedError", "SyntaxError"])
NO_F, NO_CV2 = failure("NameError", "f"), failure("NameError", "cv2")
PASSED = new_output("stream", text="The visible tests passed.\n")


@pytest.mark.parametrize(
    ("own", "answer", "outputs", "notes"),
    [
        ("", "def f(): 1", (None, None, WRONG), []),
        ("", "def f(): 1", (None, None, failure("IndexError")), ["IndexError"]),
        ("", "def f(:", (None, SYNTAX, NO_F), ["syntax error"]),
        ("import cv2", "def f(): 1", (failure("ImportError"), None, NO_CV2), ["an import failed"]),
        ("cv2.imread((", "def f(): 1", (SYNTAX, None, NO_CV2), ["cv2 is not defined"]),
        ("((", "def f(): 1", (SYNTAX, None, None), []),
        ("", STUB, (None, None, UNWRITTEN), []),
        ("", STUB + "\n    1", (None, None, UNWRITTEN), ["NotImplementedError"]),
        (
            "def f(): 1",
            STUB,
            (None, None, UNWRITTEN),
            ["NotImplementedError", "defined more than once"],
        ),
        ("def f(): 1", "def f(): 2", (None, None, WRONG), ["defined more than once"]),
        ("def f(): 1", "def f(): 2", (None, None, None), []),
        ("# def f(): 1", "def f(): 2", (None, None, WRONG), []),
    ],
)
def test_only_a_slip_that_costs_points_is_noted(own, answer, outputs, notes):
    notebook = graded(own, answer, outputs)
    assert slips(notebook, notebook) == [f"{note} (task)" for note in notes]


def test_a_test_that_passed_at_home_is_noted_unless_only_its_hidden_part_fails():
    at_home, result = (graded("", "def f(): 1", (None, None, end)) for end in (PASSED, WRONG))
    (note,) = slips(at_home, result)
    assert note.startswith("passed when the student last ran it")
    result.cells[2].outputs.insert(0, PASSED)
    assert slips(at_home, result) == []


@pytest.mark.parametrize(
    ("answer", "file", "notes"),
    [
        (STUB, "answers.pdf", ["left blank, but other files were handed in (task)"]),
        (STUB, "HW_alee_attempt_2027-01-30-15-10-20.txt", []),
        (STUB, "work.ipynb", []),
        ("def f(): 1", "photo.jpg", []),
    ],
)
def test_a_blank_answer_may_be_in_another_file(answer, file, notes):
    notebook = graded("", answer, (None, None, None))
    assert slips(notebook, notebook, [file]) == notes
