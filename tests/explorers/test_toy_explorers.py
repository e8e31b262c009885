"""The explorers on points that the learner drags do what the lessons say that they do."""

import re
import subprocess
import sys

import numpy as np
import pytest
from explorer_tools import on_screen, work_every_control

from hogcourse.explorers import toy_clusters, toy_curves, toy_mixtures, toy_svm, toy_trees
from hogcourse.explorers._engine.plane import Plane
from hogcourse.toys.trees import ask_tree, grow_forest, grow_tree

TOYS = [
    toy_trees.explore_forest,
    toy_svm.explore_margin,
    toy_curves.explore_overfitting,
    toy_curves.explore_folds,
    toy_clusters.explore_k_means,
    toy_clusters.explore_pca,
    toy_mixtures.explore_fisher,
]
each_toy = pytest.mark.parametrize("explore", TOYS, ids=lambda explore: explore.__name__)


def numbers(explorer):
    return [float(text) for text in re.findall(r"\d+\.?\d*", explorer.view.note)]


@each_toy
def test_every_control_works_and_reset_restores_the_points(explore):
    explorer = explore()
    work_every_control(explorer)
    start, point = on_screen(explorer), explorer.values["points"][0]
    assert on_screen(explorer.drag(0, point, point + 0.4)) != start
    assert on_screen(explorer.press("reset")) == start


@each_toy
@pytest.mark.filterwarnings("error")
def test_points_piled_in_one_corner_are_drawn(explore):
    explorer = explore()
    left, top, _, _ = explorer.view.panels[0].extent
    explorer.move(points=0 * explorer.values["points"] + (left, top))
    assert not explorer.problem
    work = on_screen(explorer) + explorer.view.note
    assert "nan" not in work and "inf" not in work


def test_they_need_numpy_alone():
    script = f"""
import sys
from importlib import import_module
heavy = "IPython scipy PIL matplotlib skimage sklearn numba joblib ipywidgets anywidget".split()
sys.modules.update(dict.fromkeys(heavy))  # importing any of them now fails
from hogcourse.explorers.lesson09 import explore_luck
assert explore_luck().view.note
for module, name in {[(each.__module__, each.__name__) for each in TOYS]}:
    assert getattr(import_module(module), name)().view.note
for key in ("08", "09", "10", "10b", "11", "11b", "12"):
    assert import_module("hogcourse.exercises.lesson" + key).EXERCISES
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_contour_follows_a_circle():
    line = Plane().contour(np.hypot(*(Plane().grid - 5).T), 3)
    ends = np.column_stack([line.x, line.y]).reshape(-1, 3, 2)[:, :2]
    np.testing.assert_allclose(np.linalg.norm(ends - 5, axis=2), 3, atol=0.01)
    assert np.linalg.norm(np.diff(ends, axis=1), axis=2).sum() == pytest.approx(6 * np.pi, rel=0.01)


@pytest.mark.parametrize("stray", [(1.5, 2.2), (3.0, 3.6), (4.4, 1.8)])
def test_a_stray_wins_less_ground_from_a_forest_than_from_a_tree(stray):
    points = toy_trees.POINTS.copy()
    points[-1] = stray
    places = Plane().grid
    daisies = places[places.sum(axis=1) < 8]
    tree = ask_tree(grow_tree(points, toy_trees.LABELS, 6), daisies)
    votes = [ask_tree(each, daisies) for each in grow_forest(points, toy_trees.LABELS, 60, 6)]
    assert tree.max() == 1
    assert np.mean(votes, axis=0).max() < 0.8
    assert np.sum(np.mean(votes, axis=0) > 0.5) < np.sum(tree > 0.5)


def test_only_support_vectors_move_the_margin_and_a_small_c_widens_it():
    explorer = toy_svm.explore_margin()
    start = explorer.view.note
    assert explorer.drag(0, (9, 8.4), (8, 9.4)).view.note == start
    squeezed = numbers(explorer.drag(0, (6.2, 5.6), (3.8, 4.6)))[2]
    assert squeezed < 1 and numbers(explorer.move(C=0.1))[2] > 3
    explorer.move(C=100).drag(0, (3.8, 4.6), (2.2, 2.2))
    assert numbers(explorer)[-1] >= 1
    support, *_, wrong = numbers(explorer.move(kernel="RBF, narrow (γ = 1)"))
    assert (support >= 15, wrong) == (True, 0)


def test_a_high_degree_overfits_until_it_is_penalised():
    explorer = toy_curves.explore_overfitting()
    training, new = np.array([numbers(explorer.move(degree=d))[::2] for d in range(10)]).T
    assert np.all(np.diff(training) <= 0) and training[-1] == 0
    assert min(new[0], new[-1]) > 2 * new[3]
    assert (
        numbers(explorer.move(penalty=0.01))[2] < 0.25 < 0.5 < numbers(explorer.move(penalty=10))[2]
    )


def test_cross_validation_finds_the_wave():
    explorer = toy_curves.explore_folds()
    *_, best, worst, overall, chosen = numbers(explorer)
    assert worst > 2 * best and chosen == 3
    *_, at_eight, chosen = numbers(explorer.move(degree=8))
    assert at_eight > 5 * overall and chosen == 3
    four_folds = numbers(explorer.move(degree=5))[-2]
    assert numbers(explorer.move(folds=2))[-2] > 1.3 * four_folds
    assert explorer.click(1, 2, 0.9).values["fold"] == 2


def test_k_means_only_improves_and_can_get_stuck():
    explorer = toy_clusters.explore_k_means()
    totals = [numbers(explorer.move(step=step))[1] for step in range(1, 15)]
    assert totals == sorted(totals, reverse=True)
    assert "Nothing changes" in explorer.view.note and numbers(explorer)[2:] == [8, 8, 8]
    stuck = np.r_[toy_clusters.BLOCKS, [[1.5, 2], [2.5, 3], [7, 5]]]
    assert numbers(explorer.move(points=stuck))[-1] == 16


def test_pca_finds_the_direction_that_keeps_most():
    explorer = toy_clusters.explore_pca()
    kept = [numbers(explorer.move(angle=angle))[0] for angle in range(0, 180, 5)]
    assert numbers(explorer.press("best"))[0] >= max(kept) > 95
    before = explorer.values["angle"]
    explorer.drag(0, toy_clusters.CLOUD[0], (0.2, 9.8)).press("best")
    assert abs(explorer.values["angle"] - before) > 10


def test_the_fisher_vector_sees_what_the_bag_does_not():
    explorer = toy_mixtures.explore_fisher()
    assert "perfectly ordinary" in explorer.view.note
    explorer.drag(0, (1.7, 2.3), (0.7, 2.3)).drag(0, (3.9, 3.7), (4.9, 3.7))
    assert "counts 4 and 4" in explorer.view.note
    assert "spread of word A along x: +" in explorer.view.note
    assert "counts 3 and 5" in explorer.drag(0, (4.9, 3.7), (6, 6)).view.note
