"""What a model of a small folder names, and what it declines."""

from pathlib import Path

import numpy as np
import pytest
import skimage.data
from picture_folders import blanks, digits, drawn_flowers, fixed_camera, letters, relit, save_folder

from hogcourse.classification.models import load_classifier, name_picture, save_classifier
from hogcourse.classification.training import train_on_folder

pytestmark = pytest.mark.slow
STRANGERS = ["astronaut", "coins", "page", "retina", "immunohistochemistry", "clock"]


@pytest.mark.parametrize(
    ("make", "recipe"), [(letters, "auto"), (fixed_camera, "layout"), (drawn_flowers, "fisher")]
)
def test_members_are_named_in_other_light_and_blanks_and_strangers_are_not(tmp_path, make, recipe):
    trained = train_on_folder(save_folder(tmp_path / "in", make(36)), recipe)
    save_classifier(trained.model, tmp_path / "model.npz")
    model = load_classifier(tmp_path / "model.npz")

    def named(pictures):
        return model[-1].is_known(model[0].transform(pictures))

    for brightness in (0.7, 0.9, 1.2):
        assert named([relit(picture, brightness) for _, picture in make(12, seed=5)]).mean() >= 0.9
    assert not named(blanks()).any()
    assert not named([getattr(skimage.data, name)() for name in STRANGERS]).any()


def test_another_writers_digits_are_named(tmp_path):
    model = train_on_folder(save_folder(tmp_path, digits(100, start=520)), "layout").model
    theirs = model[0].transform([picture for _, picture in digits(100, start=30)])
    assert model[-1].is_known(theirs).mean() >= 0.9


def test_classes_that_differ_only_in_light_stay_apart(tmp_path):
    def lamp(seed):
        sheets = [picture for _, picture in letters(30, seed)]
        return [("on", sheet) for sheet in sheets[:15]] + [
            ("off", relit(sheet, 0.7)) for sheet in sheets[15:]
        ]

    model = train_on_folder(save_folder(tmp_path, lamp(0)), "layout").model
    names, pictures = zip(*lamp(1), strict=True)
    assert model.score(pictures, names) == 1


def test_a_class_of_empty_sheets_is_still_named(tmp_path):
    rng = np.random.default_rng(0)
    empty = [("empty", rng.normal(220, 3, (96, 96, 3)).astype(np.uint8)) for _ in range(16)]
    model = train_on_folder(save_folder(tmp_path, letters(36) + empty[:12]), "layout").model
    answers = [name_picture(model, sheet) for _, sheet in empty[12:]]
    assert [(answer.known, answer.names[0][0]) for answer in answers] == [(True, "empty")] * 4


def test_a_format_2_file_answers_as_it_did():
    # The release 2e392a7 wrote this file from letters(30), and gave these answers.
    model = load_classifier(Path(__file__).parents[1] / "data/classifier_format_2.npz")
    sheet = letters(1, seed=1)[0][1]
    answers = [name_picture(model, relit(sheet, light)) for light in (1, 0.7)]
    assert [answer.known for answer in answers] == [True, False]
    assert [answer.familiarity for answer in answers] == pytest.approx([0.938, 0.608], abs=1e-3)
