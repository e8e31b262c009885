"""What every lesson must hold, and that its exercises give the right verdicts."""

import re
import runpy
import subprocess
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path
from symtable import symtable

import nbformat
import numpy as np
import pytest

from hogcourse._support.storage import notebooks_folder
from hogcourse._support.syllabus import course_notebooks
from hogcourse.exercises import check, quiz
from hogcourse.exercises._engine.catalogue import lesson_keys, lesson_module
from hogcourse.exercises._engine.exercise import Exercise, run
from hogcourse.exercises._engine.inputs import generated_cases
from hogcourse.exercises._engine.source import source_of

NOTEBOOKS = course_notebooks(notebooks_folder())
LESSONS = [key for key in NOTEBOOKS if not str(key).startswith("project")]
GLOSSARY = notebooks_folder() / "glossary.ipynb"
ORACLES = Path(__file__).parents[1] / "exercises" / "oracles"

each_notebook = pytest.mark.parametrize("key", NOTEBOOKS, ids=lambda key: NOTEBOOKS[key].stem)
each_lesson = pytest.mark.parametrize("key", LESSONS, ids=lambda key: NOTEBOOKS[key].stem)
EXERCISES = [
    pytest.param(key, exercise, id=f"{key:0>2}_{exercise.name}")
    for key in lesson_keys()
    for exercise in lesson_module(key).EXERCISES
]
# A project's open stages have trials in place of cases; test_projects.py tests those.
each_exercise = pytest.mark.parametrize(
    ("key", "exercise"), [each for each in EXERCISES if each.values[1].cases]
)


@cache
def read(key):
    return nbformat.read(NOTEBOOKS[key], as_version=4)


def sources(key, cell_type):
    return "\n".join(cell.source for cell in read(key).cells if cell.cell_type == cell_type)


def as_written(key):
    return f'"{key}"' if isinstance(key, str) else str(key)


def test_every_notebook_has_its_exercises():
    assert list(NOTEBOOKS) == lesson_keys()


@each_notebook
def test_notebook_is_clean_and_links_onward(key):
    notebook, prose = read(key), sources(key, "markdown")
    nbformat.validate(notebook)
    assert "widgets" not in notebook.metadata
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)
    links = set(re.findall(r"\]\((\w+\.ipynb)[#)]", prose))
    later = list(NOTEBOOKS.values())[list(NOTEBOOKS).index(key) + 1 :]
    assert not later or later[0].name in links
    assert "glossary.ipynb" in links


def prose_of(path):
    cells = nbformat.read(path, as_version=4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


@pytest.mark.parametrize("path", [*NOTEBOOKS.values(), GLOSSARY], ids=lambda path: path.stem)
def test_every_link_and_anchor_is_good_in_a_learners_folder(path):
    delivered = {each.name: each for each in [*NOTEBOOKS.values(), GLOSSARY]} | {"": path}
    for name, anchor in re.findall(r"\]\((?!https?:)([\w./-]*)(?:#([^)]+))?\)", prose_of(path)):
        assert name in delivered
        if anchor:
            headings = re.findall(r"^#+ (.+)", prose_of(delivered[name]), re.MULTILINE)
            assert anchor in [heading.replace(" ", "-") for heading in headings]


def test_the_first_lesson_maps_the_whole_course():
    rows = "\n".join(line for line in sources(0, "markdown").splitlines() if line.startswith("|"))
    assert re.findall(r"\((\w+\.ipynb)\)", rows) == [path.name for path in NOTEBOOKS.values()][1:]


@each_notebook
def test_terms_in_bold_are_in_the_glossary(key):
    """Bold words that start with a capital are mostly the names of controls, and are let be."""

    def bold(prose):
        return re.findall(r"\*\*(.+?)\*\*", prose)

    known = " | ".join(bold(prose_of(GLOSSARY))).lower()
    terms = [term for term in bold(sources(key, "markdown")) if re.match("[a-z]", term)]
    singular = [re.sub(r"e?s$", "", term.lower()) for term in terms]
    assert [each for each in singular if not re.search(rf"\b{re.escape(each)}e?s?\b", known)] == []


@each_notebook
def test_an_answer_hides_no_name_that_the_other_cells_use(key):
    """Otherwise a cell above an exercise would break when it is run again."""
    cells = [cell for cell in read(key).cells if cell.cell_type == "code"]
    others = [cell.source for cell in cells if "exercise" not in cell.metadata.get("tags", [])]
    names = symtable("\n".join(others), "lesson", "exec").get_symbols()
    bound = {name.get_name() for name in names if name.is_imported() or name.is_assigned()}
    assert not bound & {exercise.name for exercise in lesson_module(key).EXERCISES}


@each_lesson
def test_lesson_has_every_part(key):
    prose, code = sources(key, "markdown"), sources(key, "code")
    assert prose.startswith(f"# {key:0>2} · ")
    assert 20 <= int(re.search(r"About (\d+) minutes", prose)[1]) <= 40
    for part in ("You will be able to", "Predict, then try", "## Recap", "## Further reading"):
        assert part in prose
    folded = prose.count("<details><summary>What happened</summary>\n\n")
    assert 1 <= folded == len(re.findall(r"(?:\*\*|<summary>|# )What happened", prose))
    folds = prose.replace(quiz(key).data, "")
    assert folds.count("<details>") == folds.count("\n\n</details>")
    for call in ("explore_", "show_source("):
        assert call in code
    assert len(lesson_module(key).EXERCISES) >= 2


@each_lesson
def test_quiz_explains_every_option(key):
    questions = quiz(key).data.split("\n\n")
    assert 2 <= len(questions) <= 3
    option = r"<details><summary>.+</summary><blockquote><b>(✓ Correct|✗ Not yet)\.</b> \S.*</blockquote></details>"  # noqa: E501
    for number, question in enumerate(questions, 1):
        asked, *options = question.splitlines()
        assert re.match(rf"<p[^>]*><b>{number}\. ", asked) and len(options) >= 2
        assert [re.fullmatch(option, line)[1] for line in options].count("✓ Correct") == 1


@each_exercise
@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:No positive class")
def test_solution_agrees_with_an_independent_oracle(key, exercise):
    """The oracle has the exercise's name, in the file that has its module's name."""
    oracle = runpy.run_path(ORACLES / Path(lesson_module(key).__file__).name)[exercise.name]
    assert oracle is not exercise.solution
    # Further seeds show that no draw can ask for a convention which the task does not state.
    unseen = replace(exercise, cases=[*exercise.cases, *generated_cases(exercise.inputs, seed=1)])
    verdict = Exercise.judge(unseen, oracle)  # values alone, whatever type a stage asks for
    assert verdict.status == "right", verdict


@each_exercise
def test_check_passes_the_solution_as_it_is_shown(key, exercise):
    namespace = {"np": np}
    for each in lesson_module(key).EXERCISES:  # a project's stages call the earlier ones
        exec(source_of(each.solution, annotations=False), namespace)
    assert check(key, namespace[exercise.name]).status == "right"


@pytest.mark.parametrize(("key", "exercise"), EXERCISES)
def test_check_does_not_pass_the_stub(key, exercise):
    cells = [cell for cell in read(key).cells if "exercise" in cell.metadata.get("tags", [])]
    (stub,) = [cell.source for cell in cells if f"def {exercise.name}(" in cell.source]
    assert stub.endswith(f"check({as_written(key)}, {exercise.name})")
    namespace = {"check": check, "np": np}
    exec(stub, namespace)
    assert check(key, namespace[exercise.name]).status == "unanswered"
    assert len(exercise.hints) >= 2


@each_exercise
def test_check_tells_typical_mistakes_apart(key, exercise):
    assert len(exercise.mistakes) >= 2
    for message, mistake in exercise.wrong_answers():
        verdict = exercise.judge(mistake)
        assert (verdict.status, verdict.message) == ("wrong", message)
        assert not all(isinstance(result, Exception) for result in run(mistake, exercise.all_cases))


def numbers_in(value):
    if isinstance(value, tuple | list):
        return [number for part in value for number in numbers_in(part)]
    array = np.asarray(value)
    return array.ravel().tolist() if array.dtype.kind in "biuf" else []


@each_exercise
def test_a_typical_mistake_is_shown_on_a_case_that_fits_on_paper(key, exercise):
    for message, mistake in exercise.wrong_answers():
        numbers = numbers_in(exercise.judge(mistake).case)
        assert len(numbers) <= 40, message
        assert all(number == pytest.approx(float(f"{number:.4g}")) for number in numbers), message


def test_checks_hints_and_quizzes_need_numpy_alone():
    script = """
import sys
heavy = "IPython scipy PIL matplotlib skimage sklearn numba joblib platformdirs".split()
sys.modules.update(dict.fromkeys(heavy))  # importing any of them now fails
from hogcourse.exercises import check, quiz
from hogcourse.exercises._engine.catalogue import lesson_module
for key in [*range(19), "10b", "11b", "14b", "project_1"]:
    for exercise in lesson_module(key).EXERCISES:
        assert "Correct" in check(key, exercise.solution)._repr_html_()
assert "<details" in quiz(4)._repr_html_()
"""
    subprocess.run([sys.executable, "-c", script], check=True)
