import re

import numpy as np
import pytest
from explorer_tools import work_every_control

from hogcourse.classification.models import load_classifier, name_picture
from hogcourse.classification.results import Result
from hogcourse.classification.tuning import SETTINGS
from hogcourse.datasets.practice_flowers import practice_flowers
from hogcourse.datasets.samples import load_sample
from hogcourse.descriptors.dense import dense_levels
from hogcourse.explorers import Raster
from hogcourse.explorers.lesson08 import explore_mistakes
from hogcourse.explorers.lesson09 import explore_luck, explore_overlap
from hogcourse.explorers.lesson10 import explore_settings
from hogcourse.explorers.lesson11 import explore_words
from hogcourse.explorers.lesson11b import explore_names
from hogcourse.explorers.lesson12 import explore_neighbours
from hogcourse.plots.accuracy import (
    show_confusion,
    show_gains,
    show_ladder,
    show_leak,
    show_steps,
    verdict,
)
from hogcourse.plots.flowers import block_patch, importance_by_cell, paint_weights, square


@pytest.fixture(scope="module")
def drawn():
    return practice_flowers(8)


def answers(drawn, title, wrong):
    """The first split's test pictures, with the `wrong` rows given the next class's name."""
    test = drawn.splits[0].test
    truth, rows = drawn.labels[test], np.arange(len(test))
    predicted = (truth + np.isin(rows, wrong)) % 12
    return Result(title, drawn.name, 0 * rows, test, truth, predicted, rows >= 18, rows >= 18)


def titles(explorer):
    return [panel.title for panel in explorer.view.panels]


def photos_in(panel):
    return [mark.pixels for mark in panel.marks if isinstance(mark, Raster)]


def test_a_clicked_confusion_cell_shows_its_own_photos(drawn):
    results = [answers(drawn, "one", [0, 1, 4]), answers(drawn, "other", [])]
    explorer = explore_mistakes(drawn, results)
    assert explorer.values["cell"] == (0, 1)  # the commonest mistake
    explorer.click(0, 3.5, 2.5)
    assert "True kind blue trefoil, answer yellow star: 1 time in 2" in explorer.view.note
    *examples, mistake = photos_in(explorer.view.panels[1])
    np.testing.assert_array_equal(mistake, square(drawn.pictures[results[0].picture[4]], 160))
    train = drawn.splits[0].train
    star = drawn.pictures[train[drawn.labels[train] == 3][0]]
    np.testing.assert_array_equal(examples[0], square(star, 160))
    assert "0 times in 2" in explorer.move(classifier="other").view.note
    work_every_control(explorer)


def test_overlap_runs_from_true_skill_to_perfect():
    rows = np.arange(1000)
    explorer = explore_overlap(correct=rows >= 80, seen=rows >= 200, dataset="made up")
    assert "The score: 60%" in titles(explorer)
    assert "The score: 100%" in titles(explorer.move(overlap=100))
    work_every_control(explorer)


def test_each_stop_of_the_luck_explorer_halves_the_interval():
    explorer = explore_luck()
    worst, best = map(float, re.findall(r"([\d.]+)%", explorer.view.note))
    assert best - worst > 12
    for pictures, width in [(85, 20.8), (340, 10.6), (1360, 5.3), (5440, 2.7)]:
        assert f"about {width} points wide" in explorer.move(pictures=pictures).view.note
    work_every_control(explorer)


@pytest.mark.slow
def test_settings_show_their_own_length_and_accuracy(drawn):
    sweep = {s: [s.band_count / 100, s.cell_size / 200, 0.1 * s.stride] for s in SETTINGS}
    explorer = explore_settings(drawn, sweep)
    assert "8,100 numbers" in titles(explorer)
    assert "9.0%, 8.0%, 10.0%" in explorer.view.note
    assert "144 numbers" in titles(explorer.move(cell_size=64, overlap=False))
    work_every_control(explorer)


@pytest.mark.slow
def test_every_block_belongs_to_one_word(drawn):
    explorer = explore_words(drawn).move(word=16).move(size=4)
    assert (explorer.values["word"], explorer.problem) == (4, "")
    counts = [int(explorer.move(word=word).view.note.split()[6]) for word in (1, 2, 3, 4)]
    assert sum(counts) == 365
    work_every_control(explorer)


@pytest.mark.slow
def test_the_threshold_changes_the_answer_and_the_temperature_does_not():
    model = load_classifier()
    explorer = explore_names(model, "coffee")
    answer = name_picture(model, load_sample("coffee"))
    assert f"familiarity is {answer.familiarity:.2f}, under" in explorer.view.note
    assert "The answer: none of these" in titles(explorer.move(temperature=0.01))
    assert f"The answer: {answer.names[0][0]}" in titles(explorer.move(threshold=0))
    work_every_control(explorer)


@pytest.mark.slow
def test_the_dahlia_is_declined_more_narrowly_than_the_cup():
    model = load_classifier()
    dahlia, cup = (name_picture(model, load_sample(name)) for name in ("flower", "coffee"))
    short_of = model[-1].threshold_ - np.array([dahlia.familiarity, cup.familiarity])
    assert 0 < short_of[0] < short_of[1] / 3
    assert dahlia.names[0] == ("tiger lily", pytest.approx(0.95, abs=0.05))


def test_the_outlined_square_is_the_heaviest_block():
    image = np.full((90, 90, 3), (40, 110, 40), np.uint8)
    image[18:42, 48:72] = (200, 160, 30)
    outline = np.argwhere(paint_weights(dense_levels(image)[-1]).min(axis=2) == 255)
    assert [*outline.min(axis=0), *outline.max(axis=0)] == [18, 48, 41, 71]


def test_a_patch_is_shown_with_its_light_side_to_the_right():
    level = dense_levels(np.linspace(1, 0, 90)[:, None] * np.ones(90))[-1]
    patch = block_patch(level, 0, turns=True).astype(int)
    assert np.all(patch[:, -1] - patch[:, 0] > 30)


def test_neighbours_follow_the_description(drawn):
    tables = {"Kind": np.eye(12)[drawn.labels], "Noise": np.random.default_rng(0).random((96, 9))}
    explorer = explore_neighbours(drawn, tables)
    assert "Kind: 4 of 4" in titles(explorer)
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


def test_equal_importances_make_a_flat_map():
    np.testing.assert_allclose(importance_by_cell(np.full(8100, 3.0)), 3)


def test_a_gain_is_called_only_when_it_is_beyond_luck(drawn):
    good, near, poor = (answers(drawn, str(wrong), range(wrong)) for wrong in (3, 4, 12))
    assert verdict(good, poor) == "“3” against “12”: +37.5 ± 19.4 points, better."
    assert verdict(poor, good).endswith("−37.5 ± 19.4 points, worse.")
    assert verdict(good, near).endswith("too close to call.")
    (axes,) = show_steps([poor, good, near]).axes
    assert [text.get_text()[:5] for text in axes.texts[-2:]] == ["+37.5", "−4.2 "]
