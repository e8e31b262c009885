import numpy as np
import pytest
from notebook_tools import work_every_control

from hogcourse.classification.results import Result
from hogcourse.classification.tuning import SETTINGS
from hogcourse.datasets.practice_flowers import practice_flowers
from hogcourse.descriptors.dense import dense_levels
from hogcourse.explorers.lesson08 import explore_mistakes
from hogcourse.explorers.lesson09 import explore_luck, explore_overlap
from hogcourse.explorers.lesson10 import explore_settings
from hogcourse.explorers.lesson11 import explore_words
from hogcourse.explorers.lesson12 import explore_neighbours
from hogcourse.plots.accuracy import show_confusion, show_gains, show_ladder, show_leak
from hogcourse.plots.flowers import block_patch, importance_by_cell, square


@pytest.fixture(scope="module")
def drawn():
    return practice_flowers(8)


def answers(drawn, title, wrong):
    """The first split's test pictures, with the `wrong` rows given the next class's name."""
    test = drawn.splits[0].test
    truth, rows = drawn.labels[test], np.arange(len(test))
    predicted = (truth + np.isin(rows, wrong)) % 12
    return Result(title, drawn.name, 0 * rows, test, truth, predicted, rows >= 18, rows >= 18)


def test_mistakes_come_first(drawn):
    results = [answers(drawn, "one", [1]), answers(drawn, "other", [])]
    explorer = explore_mistakes(drawn, results)
    title, picture = next(iter(explorer.view.panels.items()))
    assert title == "✗ Taken for: pink trefoil"
    np.testing.assert_array_equal(picture, square(drawn.pictures[results[0].picture[1]]))
    assert "1 of the 2 answers" in explorer.view.note
    assert "✓" in next(iter(explorer.move(number=2).view.panels))
    work_every_control(explorer.move(number=1))


def test_overlap_runs_from_true_skill_to_perfect():
    rows = np.arange(1000)
    explorer = explore_overlap(correct=rows >= 80, seen=rows >= 200, dataset="made up")
    assert "The score: 60%" in explorer.view.panels
    assert "The score: 100%" in explorer.move(overlap=100).view.panels
    work_every_control(explorer)


def test_luck_shrinks_as_the_exam_grows():
    explorer = explore_luck().move(pictures=4000, skill=50)
    assert "from 48." in explorer.view.note or "from 47." in explorer.view.note
    work_every_control(explorer.move(pictures=340))


def test_settings_show_their_own_length_and_accuracy(drawn):
    sweep = {s: [s.band_count / 100, s.cell_size / 200, 0.1 * s.stride] for s in SETTINGS}
    explorer = explore_settings(drawn, sweep)
    assert "8,100 numbers" in explorer.view.panels
    assert "9.0%, 8.0%, 10.0%" in explorer.view.note
    assert "144 numbers" in explorer.move(cell_size=64, overlap=False).view.panels
    work_every_control(explorer)


def test_every_block_belongs_to_one_word(drawn):
    explorer = explore_words(drawn).move(word=16).move(size=4)
    assert (explorer.controls["word"].value, explorer.problem) == (4, "")
    counts = [int(explorer.move(word=word).view.note.split()[0]) for word in (1, 2, 3, 4)]
    assert sum(counts) == 365
    work_every_control(explorer)


def test_a_patch_is_shown_with_its_light_side_to_the_right():
    level = dense_levels(np.linspace(1, 0, 90)[:, None] * np.ones(90))[-1]
    patch = block_patch(level, 0, turns=True).astype(int)
    assert np.all(patch[:, -1] - patch[:, 0] > 30)


def test_neighbours_follow_the_description(drawn):
    tables = {"Kind": np.eye(12)[drawn.labels], "Noise": np.random.default_rng(0).random((96, 9))}
    explorer = explore_neighbours(drawn, tables)
    assert "Kind: 4 of 4" in explorer.view.panels
    assert "Kind 100.0%" in explorer.view.note
    assert "Noise 100" not in explorer.view.note
    work_every_control(explorer)


def test_plots_draw_the_figures_and_name_the_set(drawn):
    good, poor = answers(drawn, "good $", [0, 1, 2]), answers(drawn, "poor", range(12))
    (ladder,) = show_ladder([poor, good], mark_article=True).axes
    assert [bar.get_width() for bar in ladder.patches] == [50, 87.5]
    (confusion,) = show_confusion(good, drawn.class_names).axes
    assert confusion.images[0].get_array()[0, :2].tolist() == [0, 2]
    (gains,) = show_gains([good], poor).axes
    assert gains.texts[0].get_text().startswith("+37.5 ±")
    assert all(
        drawn.name in a.get_title() + a.get_title("left") for a in (ladder, confusion, gains)
    )
    leak = show_leak(good, poor)
    assert [bar.get_width() for bar in leak.axes[0].patches] == [6, 18]
    assert [round(bar.get_width()) for bar in leak.axes[1].patches] == [88, 100, 83, 50]
    assert drawn.name in leak.get_suptitle()


def test_an_importance_lands_on_its_own_cell():
    importances = np.zeros((15, 15, 2, 2, 9))
    importances[3, 7, 1, 0, 5] = 1
    assert np.argwhere(importance_by_cell(importances.ravel())).tolist() == [[4, 7]]
