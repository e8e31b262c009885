"""What lessons 08 to 12 say of results that their cells print but do not assert.

The accuracies of the named recipes are held in tests/classification/test_flower_accuracy.py.
"""

from collections import Counter
from itertools import pairwise, product

import nbformat
import numpy as np
import pytest
from PIL import Image
from sklearn.ensemble import RandomForestClassifier

from hogcourse import color_histogram
from hogcourse._support.storage import notebooks_folder
from hogcourse.classification.ablation import steps_to_the_bag
from hogcourse.classification.deep import why_unavailable
from hogcourse.classification.protocol import run_protocol
from hogcourse.classification.tuning import sweep_settings
from hogcourse.datasets.flowers import load_flowers
from hogcourse.datasets.practice_flowers import COLOURS, practice_flowers
from hogcourse.explorers.lesson12 import explore_neighbours

pytestmark = pytest.mark.slow


def run_cells(key, *marks):
    """Run a lesson's first cell, and the one that holds each mark. Return the names they made."""
    (path,) = notebooks_folder().glob(f"{key}_*.ipynb")
    code = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    names = {}
    exec(code[0], names)
    for mark in marks:
        (source,) = [source for source in code if mark in source]
        exec(source, names)
    return names


def finding(result, other):
    """1 if a result is better beyond luck, −1 if it is worse, and 0 if it is too close to call."""
    gain, luck = result.gain_over(other)
    return np.sign(gain) * (abs(gain) > luck)


def test_shape_and_colour_draw_and_are_better_together(real_flowers):
    flowers = load_flowers()
    shape, colour, both = (run_protocol(name, flowers) for name in ("hog", "colour", "article"))
    assert (finding(colour, shape), finding(both, shape), finding(both, colour)) == (0, 1, 1)
    names = np.array(flowers.class_names)
    mistakes = zip(*names[[both.truth, both.predicted]][:, ~both.correct], strict=True)
    assert Counter(mistakes).most_common(1)[0][0] == ("snowdrop", "crocus")
    given = names[colour.predicted]
    to_daisies = given[colour.truth == flowers.class_names.index("daisy")]
    assert Counter(to_daisies[to_daisies != "daisy"]).most_common(1)[0][0] == "windflower"


def test_what_the_forest_looks_at(real_flowers):
    made = run_cells("08", "train, validation", "table =", "scaler =", "importance =")
    assert 1.1 < made["middle"].mean() / made["rim"].mean() < 1.7
    by_quarter = made["importance"][8100:].reshape(3, 4, 64).sum(axis=2)
    assert by_quarter[2, 3] == by_quarter.max()  # the highest values of blue


def test_which_ideas_help_the_svm(real_flowers):
    made = run_cells("10", "views =", "def svm_exam", "ideas =")
    plain, ideas = made["plain"], made["ideas"]
    assert finding(plain, made["forest"]) == 0
    assert [finding(idea, plain) for idea in ideas] == [1, 1, 0]
    assert all(0.025 < idea.accuracy - plain.accuracy < 0.045 for idea in ideas[:2])


def test_fisher_vectors_beat_the_bag_beyond_luck(real_flowers):
    flowers = load_flowers()
    assert finding(run_protocol("fisher", flowers), run_protocol("words", flowers)) == 1


def test_histograms_see_shape_through_the_blended_pixels_of_the_outline(monkeypatch):
    def shape_from_colour():
        drawn = practice_flowers()
        table = np.array([color_histogram(picture) for picture in drawn.pictures])
        shape, forest = drawn.labels // len(COLOURS), RandomForestClassifier(50, random_state=0)
        fits = ((forest.fit(table[a], shape[a]), b) for a, _, b in drawn.splits)
        return np.mean([fitted.score(table[test], shape[test]) for fitted, test in fits])

    assert shape_from_colour() > 0.35
    nearest = Image.Resampling.NEAREST
    monkeypatch.setattr(Image.Image, "reduce", lambda image, _: image.resize((128, 128), nearest))
    assert shape_from_colour() < 0.3  # guessing gives 0.25


def test_the_credit_for_the_bag_of_words(real_flowers):
    steps = steps_to_the_bag(load_flowers())
    gains = {after.title: after.gain_over(before) for before, after in pairwise(steps)}
    *_, second, first = sorted(gains, key=gains.get)
    assert (first, second) == ("Colour in the blocks", "Small, dense blocks")
    assert gains["Count words"][0] < 0
    assert abs(gains["Standard poses"][0]) < gains["Standard poses"][1]
    for title in ("Balanced parts, ridge", "Weights for the subject", "Five sizes"):
        assert 0.02 < gains[title][0] < 0.1
    assert sum(gain for gain, _ in gains.values()) > 0.4


def test_signed_angles_help_except_with_three_bins(real_flowers):
    mean = {s: np.mean(scores) for s, scores in sweep_settings(load_flowers()).items()}
    for setting in (s for s in mean if s.signed):
        assert (mean[setting] > mean[setting._replace(signed=False)]) == (setting.band_count > 3)


def test_only_the_network_keeps_colts_foot_and_dandelion_apart(real_flowers):
    if obstacle := why_unavailable():
        pytest.skip(obstacle)
    made = run_cells("12", "obstacle =", "tables =")
    flowers = made["flowers"]
    explorer, right = explore_neighbours(flowers, made["tables"]), Counter()
    for name, number in product(("colt's foot", "dandelion"), range(1, 21)):
        explorer.move(kind=flowers.class_names.index(name), number=number)
        for panel in explorer.view.panels[1:]:
            description, count, *_ = panel.title.split()
            right[description] += int(count) / 160
    assert right["DINOv2:"] > 0.95 and max(right["HOG:"], right["Colour:"]) < 0.5
