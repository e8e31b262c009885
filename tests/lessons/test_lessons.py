"""What every lesson must hold, and that its exercises give the right verdicts."""

import re

import nbformat
import numpy as np
import pytest
from notebook_tools import LESSONS, read_lesson

from hogcourse.exercises import check, quiz
from hogcourse.exercises.catalogue import lesson_module, lesson_numbers

EXERCISES = [
    pytest.param(number, exercise, id=f"{number:02}-{exercise.solution.__name__}")
    for number in lesson_numbers()
    for exercise in lesson_module(number).EXERCISES
]


def stub(number, name):
    """The unanswered function, as it stands in the notebook."""
    cells = [c for c in read_lesson(number).cells if "exercise" in c.metadata.get("tags", [])]
    (source,) = [cell.source for cell in cells if f"def {name}(" in cell.source]
    assert source.endswith(f"check({number}, {name})")
    namespace = {"check": check, "np": np}
    exec(source, namespace)
    return namespace[name]


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_lesson_is_complete_and_clean(path):
    number, notebook = int(path.name[:2]), nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    assert "widgets" not in notebook.metadata
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    assert prose.startswith(f"# {number:02} · ")
    assert 20 <= int(re.search(r"About (\d+) minutes", prose)[1]) <= 40
    for part in ("You will be able to", "Predict, then try", "What happened", "## Recap"):
        assert part in prose
    for call in ("explore_", "show_source(", f"quiz({number})"):
        assert call in code
    assert len(lesson_module(number).EXERCISES) >= 2
    links = set(re.findall(r"\]\((\d\d_\w+\.ipynb)\)", prose))
    assert links <= {lesson.name for lesson in LESSONS}
    assert path == LESSONS[-1] or LESSONS[LESSONS.index(path) + 1].name in links


@pytest.mark.parametrize(("number", "exercise"), EXERCISES)
def test_check_passes_the_solution_as_it_is_shown(number, exercise):
    from hogcourse.exercises.display import _source

    namespace = {"np": np}
    exec(_source(exercise.solution, annotations=False), namespace)
    assert "Correct" in check(number, namespace[exercise.solution.__name__]).data
    assert not any(isinstance(result, Exception) for result in exercise._run(exercise.solution))


@pytest.mark.parametrize(("number", "exercise"), EXERCISES)
def test_check_does_not_pass_the_stub(number, exercise):
    assert exercise.judge(stub(number, exercise.solution.__name__)).status == "unanswered"


@pytest.mark.parametrize(("number", "exercise"), EXERCISES)
def test_check_tells_typical_mistakes_apart(number, exercise):
    assert len(exercise.mistakes) >= 2
    assert len(exercise.hints) >= 2
    for message, mistake in exercise.mistakes.items():
        verdict = exercise.judge(mistake)
        assert (verdict.status, verdict.message) == ("wrong", message)
        assert not all(isinstance(result, Exception) for result in exercise._run(mistake))


@pytest.mark.parametrize("number", lesson_numbers())
def test_quiz_explains_every_option(number):
    questions = lesson_module(number).QUIZ
    assert 2 <= len(questions) <= 3
    assert all(all(question.options.values()) for question in questions)
    assert quiz(number).data.count("✓") == len(questions)
