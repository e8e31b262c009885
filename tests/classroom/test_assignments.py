"""The assignments' own tests and prose, checked by running their cells here, without nbgrader."""

import re
from itertools import pairwise
from types import SimpleNamespace

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from assignment_answers import BORROWED, MISTAKES, OTHER_WAYS
from typer import Typer
from typer.testing import CliRunner

from hogcourse._support.storage import notebooks_folder
from hogcourse._support.workspace import copy_lessons
from hogcourse.cli.assignments import assignments

NAMES = list(MISTAKES)
pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def cells_of(name):
    return nbformat.read(notebooks_folder() / "assignments" / name / f"{name}.ipynb", 4).cells


def run(name, answer=lambda source: source, results=False):
    """The names of the tests that fail and that pass, and the notebook's variables."""
    cells = [cell for cell in cells_of(name) if cell.cell_type == "code"]
    last_test = max(i for i, cell in enumerate(cells) if cell.metadata.nbgrader.grade)
    failed, passed, variables = set(), set(), {}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(plt, "show", lambda: plt.close("all"))
        plt.switch_backend("agg")
        for cell in cells if results else cells[: last_test + 1]:
            kind = cell.metadata.nbgrader
            # The libraries stay switched on: this process needs them.
            source = re.sub(r"^sys\.modules\.update.*", "", cell.source, flags=re.M)
            try:
                exec(answer(source) if kind.solution else source, variables)
            except Exception:
                if not kind.grade:
                    raise
                failed.add(kind.grade_id)
            else:
                passed |= {kind.grade_id} if kind.grade else set()
    return failed, passed, variables


@pytest.mark.parametrize(
    ("name", "right", "wrong", "lost"), [(n, *mistake) for n in NAMES for mistake in MISTAKES[n]]
)
def test_a_mistake_loses_just_its_own_points(name, right, wrong, lost):
    assert run(name, lambda source: source.replace(right, wrong))[0] == set(lost.split())


@pytest.mark.parametrize("name", NAMES)
def test_other_correct_methods_pass(name):
    assert run(name, lambda source: OTHER_WAYS[name])[0] == set()


@pytest.mark.parametrize("name", NAMES)
def test_library_versions_earn_nothing_even_when_they_can_be_imported(name):
    assert run(name, lambda source: BORROWED[name])[1] == set()


@pytest.mark.parametrize("name", NAMES)
def test_each_task_is_marked_without_the_others(name):
    tasks = {}
    for cell in cells_of(name):
        kind = cell.metadata.get("nbgrader")
        if cell.cell_type == "code" and kind.solution:
            tests = tasks[cell.source] = set()
        elif cell.cell_type == "code" and kind.grade:
            tests.add(kind.grade_id)
    for solution, tests in tasks.items():
        assert run(name, lambda source, only=solution: source * (source == only))[1] == tests


@pytest.mark.parametrize("name", NAMES)
def test_the_rubric_and_the_stated_points_match_the_cells(name):
    cells, parts = cells_of(name), {}
    for before, cell in pairwise(cells):
        if cell.cell_type == "markdown" and (heading := re.search(r"^## (.*)", cell.source, re.M)):
            part = heading[1]
        if points := cell.metadata.get("nbgrader", {}).get("points"):
            parts[part] = parts.get(part, 0) + points
            stated_in = cell if cell.cell_type == "code" else before
            assert f"({points} points)" in stated_in.source
            assert cell.cell_type == "markdown" or "### BEGIN HIDDEN TESTS" in cell.source
        assert not cell.get("outputs")
    rubric = [int(points) for points in re.findall(r"\| (\d+) \|$", cells[0].source, re.M)]
    assert rubric == list(parts.values()) and sum(rubric) == 100


@pytest.mark.parametrize("name", NAMES)
def test_hidden_tests_cannot_overwrite_a_students_variable(name):
    for cell in cells_of(name):
        for hidden in re.findall(r"### BEGIN HIDDEN TESTS(.*)", cell.source, re.S):
            assert compile(hidden, name, "exec").co_names == ("hidden_tests",)


def results_of(name):
    failed, _, variables = run(name, results=True)
    assert not failed
    return SimpleNamespace(**variables)


def test_the_model_answers_about_hog_hold():
    n = results_of("1_build_hog")
    won = {
        change: [n.tiles_won(way, photo) for way in (n.histograms, n.describe)]
        for change, photo in n.spoiled_photos.items()
    }
    assert won["0.3 added"] == won["negative"] == [48, 48]
    assert won["times 0.3"][0] < 12 and 40 < won["times 0.3"][1] < 48
    assert min(won["moved 2 pixels"]) > 44 and max(won["quarter turn"]) < 6
    assert n.tiles_won(n.describe, n.photo * 0.01) < 6
    assert n.tiles_won(lambda tile: n.describe(tile, 1e-9), n.photo * 0.01) == 48


def test_the_model_answers_about_signs_hold():
    n = results_of("2_shape_or_colour")
    day, night = n.score_by.values()
    assert abs(day(["shape"]) - 1 / 2) < 0.08 and day(["colour"]) > 0.6
    assert max(n.NAMES, key=lambda name: day([name]) - night([name])) == "colour"
    shares = n.fair_shares(n.NAMES, day)
    assert shares["colour"] > shares["shape"]
    more, labels = n.draw_signs(15, n.LAMPLIGHT, seed=4)
    mended = n.scorer(n.train + more, np.r_[n.train_labels, labels], *n.test_sets["night"])
    assert night(n.NAMES[:2]) < 0.6 and mended(n.NAMES[:2]) > 0.9


def test_the_model_answers_about_leaks_hold():
    n = results_of("3_audit")
    for name, experiment in n.experiments.items():
        score = experiment(n.health)
        assert score > 0.75 if name.startswith("Report") else abs(score - 0.5) < 0.08
    versions = np.random.default_rng(0).permutation(n.augment(n.leaves, n.health)[0])
    assert round(np.median(n.resemblance(versions[80:], versions[:80])), 1) == 0.9
    assert round(np.median(n.resemblance(n.leaves[16:], n.leaves[:16])), 1) == 0.4


def test_the_model_answers_about_keyholes_hold():
    n = results_of("4_detector")
    best = n.evaluate(n.found, 0.5)
    assert best > 0.95 and best - 0.05 > max(n.evaluate(n.found, s) for s in (0.005, 500))
    assert sum(map(len, n.true_boxes)) == 18
    windows = len(n.scan(n.scenes[0], len, n.WINDOW, 2, 1.25)[1])
    for stride, step, share in [(4, 1.25, 1 / 4), (2, 2, 1 / 2)]:
        assert n.evaluate([n.candidates(s, stride, step) for s in n.scenes], 0.5) < best
        assert (
            abs(len(n.scan(n.scenes[0], len, n.WINDOW, stride, step)[1]) / windows - share) < 0.06
        )


def set_up(folder):
    app = Typer()
    app.command()(assignments)
    result = CliRunner().invoke(app, [str(folder)])
    assert result.exit_code == 0
    return result.stdout


def test_the_command_adds_what_is_missing_and_keeps_edits(tmp_path):
    assert set_up(tmp_path).count("Added") == 5
    edited, deleted = (tmp_path / "source" / name / f"{name}.ipynb" for name in NAMES[:2])
    edited.write_text("my version")
    deleted.unlink()
    (tmp_path / "nbgrader_config.py").write_text("c = get_config()")
    news = set_up(tmp_path)
    assert edited.read_text() == "my version" and deleted.exists()
    assert (tmp_path / "nbgrader_config.py").read_text() == "c = get_config()"
    assert news.count("Kept") == 2 and news.count("Added") == 1 and "configure(c)" in news


def test_the_learners_folder_gets_no_solutions(tmp_path):
    copy_lessons(tmp_path)
    copied = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    assert copied and not any(b"BEGIN SOLUTION" in content for content in copied)
