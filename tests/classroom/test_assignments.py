"""The assignments' own tests and prose, checked by running their cells here, without nbgrader."""

import ast
import io
import os
import re
from contextlib import redirect_stdout
from functools import cache
from itertools import pairwise, permutations
from types import SimpleNamespace

import matplotlib.pyplot as plt
import numpy as np
import pytest
from classroom import answers
from classroom.answers import BORROWED, FROM_THE_PROJECTS, MISTAKES, PUBLIC
from classroom.equivalents import SEED, equivalents
from classroom.sources import fill_in, variant_of
from mutants import mutants

NAMES = list(MISTAKES)
# The figures in docs/teaching.md come from a run with more seeds.
SEEDS = range(int(os.environ.get("COURSE_SEEDS", "4")))
pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::RuntimeWarning")]


class Variant:
    """One course's version of an assignment. Its given cells are run once, for all answers."""

    def __init__(self, name, seed):
        notebook, self.rules = variant_of(name, seed)
        self.cells, self.tasks, self.points, self.given, self.after = notebook.cells, {}, {}, {}, []
        for cell in self.cells:
            kind = cell.metadata.get("nbgrader")
            if cell.cell_type != "code":
                continue
            if kind.solution:
                tests = self.tasks[cell.source] = {}
            elif kind.grade:
                tests[kind.grade_id], self.points[kind.grade_id] = cell.source, kind.points
                execute(self.after, self.given)
                self.after = []
            else:
                self.after.append(cell.source)
        self.solution = "\n".join(self.tasks)

    def run(self, answer, task=None):
        """The names of the test cells that fail, and of those that fail before the hidden tests."""
        variables, failed, failed_visibly = dict(self.given), set(), set()
        exec(fill_in(answer, self.rules), variables)
        for tests in [self.tasks[task]] if task else self.tasks.values():
            for name, source in tests.items():
                try:
                    with redirect_stdout(io.StringIO()) as printed:
                        exec(source, variables)
                except Exception:
                    failed.add(name)
                if "The visible tests passed." not in printed.getvalue():
                    failed_visibly.add(name)
        return failed, failed_visibly

    def loses(self, answer, points):
        """Whether an answer loses at least so many points. The slowest task is tried last."""
        for task in sorted(self.tasks, key=lambda task: "repair_two" in task):
            points -= sum(self.points[name] for name in self.run(answer, task)[0])
            if points <= 0:
                return True
        return False

    def results(self):
        """The variables of the whole notebook, without its tests."""
        return SimpleNamespace(**execute([self.solution, *self.after], dict(self.given)))


def execute(sources, variables):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(plt, "show", lambda: plt.close("all"))
        plt.switch_backend("agg")
        for source in sources:
            # The libraries stay switched on: this process needs them.
            exec(re.sub(r"^sys\.modules\.update.*", "", source, flags=re.M), variables)
    return variables


variant = cache(Variant)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", NAMES)
def test_the_solution_and_other_correct_methods_pass(name, seed):
    course = variant(name, seed)
    for answer in (course.solution, answers.OTHER_WAYS[name], answers.FURTHER_WAYS[name]):
        assert course.run(answer) == (set(), set())


@pytest.mark.parametrize("name", NAMES)
def test_the_public_solution_or_another_classes_loses_at_least_25_points(name):
    courses = [variant(name, seed) for seed in SEEDS]
    assert all(course.loses(PUBLIC[name], 25) for course in courses)
    assert all(ours.loses(theirs.solution, 25) for ours, theirs in permutations(courses, 2))
    assert not courses[0].loses(courses[0].solution, 1)


@pytest.mark.parametrize(
    ("name", "right", "wrong", "lost"), [(n, *mistake) for n in NAMES for mistake in MISTAKES[n]]
)
def test_a_mistake_shows_in_a_visible_test_and_loses_just_its_own_points(name, right, wrong, lost):
    for course in (variant(name, seed) for seed in SEEDS[:2]):
        old, new = (fill_in(text, course.rules) for text in (right, wrong))
        (task,) = (task for task in course.tasks if old in task)
        failed, failed_visibly = course.run(task.replace(old, new), task)
        assert failed == set(lost.split()) == failed_visibly & set(course.tasks[task])


@pytest.mark.parametrize("name", NAMES)
def test_the_visible_tests_reject_every_mutant_that_is_not_listed_as_equivalent(name):
    course = variant(name, SEED)
    for task, tests in course.tasks.items():
        visible = "\n".join(source.partition("### BEGIN HIDDEN")[0] for source in tests.values())
        solution = ast.unparse(ast.parse(task))
        assert passes(solution, visible, course.given)
        survivors = [mutant for mutant in mutants(task) if passes(mutant, visible, course.given)]

        listed = equivalents(re.match(r"def (\w+)", task)[1])
        assert [text for text in listed if text in solution] == []
        found = [next((text for text in listed if text in each), each) for each in survivors]
        assert sorted(found) == sorted(listed)
        # A change that the visible tests let through must not lose points to the hidden ones.
        whole = "\n".join(tests.values())
        assert [each for each in survivors if not passes(each, whole, course.given)] == []


def passes(answer, tests, given):
    """Whether tests end without an error. A changed loop may never end, so we count its turns."""
    answer = re.sub(r"(?m)^( *)(for|while) .*:$", r"\g<0>\n\1    next(turns)", answer)
    variables = given | {"turns": iter(range(20_000))}
    try:
        with redirect_stdout(io.StringIO()):
            exec(f"{answer}\n{tests}", variables)
    except Exception:
        return False
    return True


@pytest.mark.parametrize("name", FROM_THE_PROJECTS)
def test_the_projects_solutions_finish_no_task(name):
    course = variant(name, 0)
    failed = course.run(FROM_THE_PROJECTS[name])[0]
    # A mean over whole cells and a test without a leak are the same in any project.
    assert set(course.points) - failed <= {"cells_whole", "three_closed"}


@pytest.mark.parametrize("name", NAMES)
def test_library_versions_earn_nothing_even_when_they_can_be_imported(name):
    course = variant(name, 0)
    assert course.run(BORROWED[name])[0] == set(course.points)


@pytest.mark.parametrize("name", NAMES)
def test_each_task_is_marked_without_the_others(name):
    course = variant(name, 0)
    for solution, tests in course.tasks.items():
        assert course.run(solution)[0] == set(course.points) - set(tests)


@pytest.mark.parametrize("name", NAMES)
def test_the_rubric_and_the_stated_points_match_the_cells(name):
    cells, parts = variant(name, 0).cells, {}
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


def test_a_placeholder_is_written_as_a_person_would_type_it():
    text = fill_in("Keep {{100 * share}}% of {{[share / 3, 2]}}.", {"share": 0.55})
    assert text == "Keep 55% of [0.18333, 2]."


@pytest.mark.parametrize("name", NAMES)
def test_every_placeholder_is_filled_and_the_code_stays_narrow(name):
    for cell in (cell for seed in SEEDS for cell in variant(name, seed).cells):
        assert not re.search(r"\{\s*\{", cell.source)  # a formatter can split a placeholder
        if cell.cell_type == "code":
            assert [
                line
                for line in cell.source.splitlines()
                if len(line) > 100 and not line.startswith("_RECORDED")
            ] == []


@pytest.mark.parametrize("name", NAMES)
def test_every_task_with_one_right_result_is_compared_on_generated_cases(name):
    course = variant(name, 0)
    for task, tests in course.tasks.items():
        asked = re.findall(r'agrees\(\w+, "(\w+)"\)', "".join(tests.values()))
        assert asked or task.startswith("def repair_two")
        assert all(len(course.given["_recorded_cases"](each)) == 25 for each in asked)


@pytest.mark.parametrize("name", NAMES)
def test_hidden_tests_cannot_overwrite_a_students_variable(name):
    for cell in variant(name, 0).cells:
        for hidden in re.findall(r"### BEGIN HIDDEN TESTS(.*)", cell.source, re.S):
            assert compile(hidden, name, "exec").co_names == ("hidden_tests",)


@pytest.mark.parametrize("seed", SEEDS)
class TestTheModelAnswersHold:
    def test_about_hog(self, seed):
        n = variant("1_build_hog", seed).results()
        won = {
            change: [n.tiles_won(way, photo) for way in (n.histograms, n.describe)]
            for change, photo in n.spoiled_photos.items()
        }
        assert won["0.3 added"] == won["negative"] == [48, 48]
        assert won["times 0.3"][0] < 12 and 40 < won["times 0.3"][1] < 48
        assert min(won["moved 2 pixels"]) > 44 and max(won["quarter turn"]) < 6
        assert n.tiles_won(n.describe, n.photo * 0.01) < 6
        assert n.tiles_won(lambda tile: n.describe(tile, 1e-9), n.photo * 0.01) == 48

    def test_about_signs(self, seed):
        n = variant("2_shape_or_colour", seed).results()
        day, night = n.score_by.values()
        assert abs(day(["shape"]) - 1 / 2) < 0.08 and day(["colour"]) > 0.6
        assert max(n.NAMES, key=lambda name: day([name]) - night([name])) == "colour"
        shares = n.fair_shares(n.NAMES, day)
        assert shares["colour"] > shares["shape"]
        more, labels = n.draw_signs(15, n.LAMPLIGHT, seed=4)
        mended = n.scorer(n.train + more, np.r_[n.train_labels, labels], *n.test_sets["night"])
        assert night(n.NAMES[:2]) < 0.6 and mended(n.NAMES[:2]) > 0.85
        pictures, labels = n.test_sets["night"]
        balanced = [(50 * (p / p[0].mean(axis=0))).clip(0, 255).astype(np.uint8) for p in pictures]
        assert n.scorer(n.train, n.train_labels, balanced, labels)(n.NAMES[:2]) > 0.8

    def test_about_leaks(self, seed):
        course = variant("3_audit", seed)
        n = course.results()
        for name, experiment in n.experiments.items():
            score = experiment(n.health)
            assert score > 0.73 if name.startswith("Report") else abs(score - 0.5) < 0.1
        versions = n.augment(n.leaves, n.health, course.rules["nudges"])[0]
        versions = np.random.default_rng(0).permutation(versions)
        assert round(np.median(n.resemblance(versions[80:], versions[:80])), 1) in (0.8, 0.9)
        assert round(np.median(n.resemblance(n.leaves[16:], n.leaves[:16])), 1) == 0.4

    def test_about_keyholes(self, seed):
        n = variant("4_detector", seed).results()
        best = n.evaluate(n.found, 0.5)
        assert best > 0.95 and best - 0.03 > max(n.evaluate(n.found, s) for s in (0.005, 500))
        assert sum(map(len, n.true_boxes)) == 18
        windows = len(n.scan(n.scenes[0], len, n.WINDOW, 2, 1.25)[1])
        for stride, step, share in [(4, 1.25, 1 / 4), (2, 2, 1 / 2)]:
            assert n.evaluate([n.candidates(s, stride, step) for s in n.scenes], 0.5) < best
            tried = len(n.scan(n.scenes[0], len, n.WINDOW, stride, step)[1])
            assert abs(tried / windows - share) < 0.06


class TestWhatAStudentIsShown:
    def agrees(self, function, capsys):
        capsys.readouterr()
        verdict = variant("1_build_hog", 0).given["agrees"](function, "blocks_cross")
        return verdict, capsys.readouterr().out

    @pytest.fixture
    def solution(self):
        course = variant("1_build_hog", 0)
        return execute([course.solution], dict(course.given))["cross_blocks"]

    def test_nothing_when_the_answer_is_right(self, solution, capsys):
        assert self.agrees(lambda cells: print("mine") or solution(cells), capsys) == (True, "")

    def test_the_smallest_case_that_fails_and_the_first_difference(self, solution, capsys):
        sizes = []

        def cross_blocks(cells):
            sizes.append(cells.size)
            print(f"size {cells.size}")
            return solution(cells) + (cells.size > 20)

        verdict, shown = self.agrees(cross_blocks, capsys)
        assert not verdict and sizes == sorted(sizes) and sizes[-2] <= 20 < sizes[-1]
        assert re.findall(r"size (\d+)", shown) == [str(sizes[-1])]
        for part in ("cross_blocks(cells)", "cells = array(", "Expected:", "is at [0, 0, 0]"):
            assert part in shown

    @pytest.mark.parametrize(
        ("function", "part"),
        [
            (lambda cells: None, "Returned: None"),
            (lambda cells: [[1], [2, 3]], "Returned: [[1], [2, 3]]"),
            (lambda cells: cells, "The shape is (3, 3, 1), and should be (1, 1, 5)."),
            (lambda cells: cells.fill(7), "changed `cells`"),
        ],
    )
    def test_what_is_odd_about_a_result(self, function, part, capsys):
        verdict, shown = self.agrees(function, capsys)
        assert not verdict and part in shown

    def test_the_case_on_which_their_code_raises(self, capsys):
        with pytest.raises(IndexError):
            self.agrees(lambda cells: cells[99], capsys)
        assert "cells = array(" in capsys.readouterr().out
