"""What lessons 08 and 11 say of results that their cells print but do not assert."""

from itertools import pairwise

import numpy as np
import pytest
from PIL import Image
from sklearn.ensemble import RandomForestClassifier

from hogcourse import color_histogram
from hogcourse.classification.ablation import steps_to_the_bag
from hogcourse.datasets.flowers import load_flowers
from hogcourse.datasets.practice_flowers import COLOURS, practice_flowers

pytestmark = pytest.mark.slow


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
