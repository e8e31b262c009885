"""From a folder to a model and a report, on pictures that are unlike the flowers."""

import html
from types import SimpleNamespace

import numpy as np
import pytest
from picture_folders import arrows, digits, drawn_flowers, fixed_camera, save_folder, textures

from hogcourse.classification import training
from hogcourse.classification.training import train_on_folder


def accuracy_on(trained, labelled):
    names, pictures = zip(*labelled, strict=True)
    return trained.model.score(pictures, names)


def shuffled(labelled, seed=0):
    """The same pictures, dealt at random into two classes."""
    names = np.random.default_rng(seed).permutation(["a", "b"] * (len(labelled) // 2))
    return [(str(name), pixels) for name, (_, pixels) in zip(names, labelled, strict=True)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "count", "recipe", "least"),
    [
        (arrows, 160, "layout", 1),
        (fixed_camera, 90, "layout", 0.95),
        (textures, 48, "fisher", 0.98),
    ],
)
def test_the_recipe_suits_the_pictures(tmp_path, make, count, recipe, least):
    trained = train_on_folder(save_folder(tmp_path, make(count)))
    assert trained.recipe == recipe
    assert trained.summary[0].startswith(f"{count} pictures")
    assert len(trained.model[-1].held_out_) >= count  # the last fit had every picture
    assert accuracy_on(trained, make(60, seed=1)) >= least


@pytest.mark.slow
def test_digits_need_no_fisher_vectors(tmp_path):
    trained = train_on_folder(save_folder(tmp_path, digits(600)))
    assert trained.held_out.accuracy >= 0.98
    assert "could hardly beat" in repr(trained)


@pytest.mark.parametrize(
    ("layout", "fisher", "lines_up", "chosen", "why"),
    [
        (0.99, None, True, "layout", "hardly"),
        (0.9, 0.909, True, "layout", "tie"),
        (0.9, 0.92, True, "fisher", "fisher 92.0%"),
        (1.0, 0.95, False, "fisher", "do not line up"),
        (0.9, 0.5, False, "layout", "layout scored 90.0% and fisher 50.0%"),
    ],
)
def test_the_cheaper_recipe_wins_a_tie(monkeypatch, layout, fisher, lines_up, chosen, why):
    scores = {"layout": layout, "fisher": fisher}
    monkeypatch.setattr(
        training, "_try", lambda r, *_: training._Candidate(r, *[None] * 4, scores[r])
    )
    monkeypatch.setattr(training, "edges_line_up", lambda *_: lines_up)
    trial, reason = training._choose("auto", SimpleNamespace(labels=[0]), 0)
    assert trial.recipe == chosen
    assert why in reason


@pytest.mark.slow
def test_the_choice_is_blind_to_the_held_out_pictures(tmp_path):
    reasons = []
    for name, test in [("right", arrows(8, seed=1)), ("odd", [("up", textures(1)[0][1])])]:
        save_folder(tmp_path / name / "train", arrows(80))
        save_folder(tmp_path / name / "test", test)
        reasons += [line for line in train_on_folder(tmp_path / name).summary if "Recipe" in line]
    assert reasons[0] == reasons[1]


@pytest.mark.slow
def test_mirrored_copies_flatter_neither_the_score_nor_the_probabilities(tmp_path):
    photos = shuffled(drawn_flowers(100))  # guessing gets 70% of 25 right about once in 50 runs
    folder = save_folder(tmp_path, photos + [(name, pixels[:, ::-1]) for name, pixels in photos])
    trained = train_on_folder(folder, "fisher")
    assert trained.held_out.accuracy <= 0.7
    fresh = [pixels for _, pixels in drawn_flowers(10, seed=2)]
    assert trained.model.predict_proba(fresh).max() < 0.75


def test_a_rare_class_shows_in_the_figures(tmp_path):
    pictures = [("rare" if k < 4 else "common", pixels) for k, (_, pixels) in enumerate(digits(80))]
    trained = train_on_folder(save_folder(tmp_path, pictures), "layout")
    result, page = trained.held_out, trained._repr_html_()
    assert result.accuracy >= 0.9 > 0.5 >= result.balanced_accuracy
    assert np.ptp(result.balanced_interval) > 0.6
    assert f"Balanced accuracy: {result.balanced_accuracy:.1%}" in page
    assert "to judge: rare (1)" in page


def test_the_report_shows_each_mistake_and_what_was_skipped(tmp_path):
    pictures = [(f"<i>{name}&", pixels) for name, pixels in shuffled(digits(40))]
    (save_folder(tmp_path, pictures) / "<i>a&" / "<b>.txt").write_text("text")
    trained = train_on_folder(tmp_path, "layout")
    result, page = trained.held_out, trained._repr_html_()
    assert page.count("<img") == np.sum(~result.correct) > 0
    for index, correct in zip(result.picture, result.correct, strict=True):
        file = str(trained.dataset.pictures[index].relative_to(tmp_path))
        assert (f"<figcaption>{html.escape(file)}" in page) != correct
    assert f"{result.correct[result.truth == 0].sum()} of 5</td>" in page
    assert "&lt;b&gt;.txt" in page
    assert "<i>" not in page


def test_the_report_numbers_the_columns_of_long_names(tmp_path, monkeypatch):
    pictures = [(f"the digit {name}", pixels) for name, pixels in digits(40)]
    monkeypatch.chdir(save_folder(tmp_path / "post codes", pictures))
    page = train_on_folder(".", "layout")._repr_html_()
    assert "<h1>A classifier for post codes</h1>" in page
    assert "<th>10</th><th>Right</th>" in page
    assert "<th>10. the digit 9</th>" in page


def test_classes_of_one_photo_each_train_without_a_score(tmp_path):
    photos = drawn_flowers(2)
    folder = save_folder(tmp_path, photos + [(name, pixels[::-1]) for name, pixels in photos])
    trained = train_on_folder(folder, "layout")
    assert (trained.held_out, accuracy_on(trained, photos)) == (None, 1)
    assert "too few independent photos" in trained._repr_html_()
    assert "%" not in repr(trained)


def test_a_class_with_too_few_photos_is_named_and_not_scored(tmp_path):
    pictures = [("few" if k < 2 else name, pixels) for k, (name, pixels) in enumerate(arrows(22))]
    assert "The accuracy leaves out few:" in repr(
        train_on_folder(save_folder(tmp_path, pictures), "layout")
    )


def test_an_unknown_recipe_is_refused_at_once():
    with pytest.raises(ValueError, match=r"'article'.*'layout', 'fisher'"):
        train_on_folder("absent", "article")
