"""The figures that the manual and lessons 08 to 12 state, on the real photos.

The lessons compute the same results, so after them these tests mostly read the cache.
"""

import json

import numpy as np
import pytest
from typer.testing import CliRunner

from hogcourse.classification.deep import MODEL, load_network, why_unavailable
from hogcourse.classification.models import load_classifier
from hogcourse.classification.protocol import run_joined_splits, run_protocol
from hogcourse.classification.tuning import best_settings, sweep_settings
from hogcourse.cli import app
from hogcourse.datasets.copies import find_copies
from hogcourse.datasets.flowers import load_flowers

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def flowers(real_flowers):
    return load_flowers()


def test_the_official_splits(flowers):
    assert (len(flowers.pictures), flowers.name_of(5), flowers.name_of(1359)) == (
        1360,
        "daffodil",
        "pansy",
    )
    assert len(flowers.splits) == 3
    for split in flowers.splits:
        assert sorted(np.concatenate(split)) == list(range(1360))
        assert [set(np.bincount(flowers.labels[part])) for part in split] == [{40}, {20}, {20}]
    assert 1360 - len(set(np.concatenate([split.test for split in flowers.splits]))) == 510


@pytest.mark.parametrize(
    ("recipe", "accuracy"),
    [("article", 0.48), ("hog", 0.40), ("colour", 0.42), ("tuned", 0.61), ("words", 0.92)],
)
def test_accuracy(flowers, recipe, accuracy):
    result = run_protocol(recipe, flowers)
    assert result.accuracy == pytest.approx(accuracy, abs=0.015)
    assert (len(result.accuracies), len(result.truth), result.seen.sum()) == (3, 1020, 0)


def test_the_joined_splits_reproduce_the_article(flowers):
    joined = run_joined_splits(flowers)
    assert 0.94 <= joined.accuracy <= 0.956
    assert (joined.seen.sum(), len(joined.seen)) == (884, 1020)
    assert joined.only(joined.seen).accuracy == 1
    assert 0.55 < joined.only(~joined.seen).accuracy < 0.67


def test_the_set_has_twins_of_its_own(flowers):
    same, alike = find_copies(flowers.pictures)
    assert (len(set(same)), len(set(alike))) == (1360, 1360 - 69)
    article = run_protocol("article", flowers)
    assert article.twin.sum() == 63
    assert article.accuracy - article.only(~article.twin).accuracy == pytest.approx(0.03, abs=0.01)


def test_what_validation_says_of_the_settings(flowers):
    sweep = sweep_settings(flowers)
    assert {setting[:3] for setting in best_settings(sweep)} == {(64, 18, True)}
    mean = {setting: np.mean(accuracies) for setting, accuracies in sweep.items()}
    signed = [
        mean[s] - mean[s._replace(signed=False)] for s in mean if s.signed and s.band_count > 3
    ]
    overlap = [
        mean[s._replace(stride=1)] - mean[s] for s in mean if s.stride == 2 and s.cell_size < 128
    ]
    assert 0.02 < np.median(signed) < 0.035
    assert 0.02 < np.mean(overlap) < 0.035


def test_fisher_vectors_beat_the_article_honestly(flowers):
    fisher = run_protocol("fisher", flowers)
    assert fisher.accuracy >= 0.96
    assert fisher.only(~fisher.twin).accuracy > fisher.accuracy - 0.005


def test_the_real_network(flowers):
    pytest.importorskip("transformers", reason="needs the deep extra")
    if obstacle := why_unavailable():
        pytest.skip(obstacle)
    assert run_protocol("deep", flowers).accuracy >= 0.99
    assert round(load_network(MODEL).num_parameters() / 1e6) == 22


def test_the_shipped_model_is_accurate_and_calibrated_on_unseen_pictures(flowers):
    model, (pictures, labels) = load_classifier(), flowers.take(flowers.splits[0].test)
    table = model[0].transform(pictures)
    probabilities = model[-1].predict_proba(table)
    assert model[-1].is_known(table).mean() >= 0.95
    correct = model.classes_[probabilities.argmax(axis=1)] == np.array(flowers.class_names)[labels]
    assert correct.mean() >= 0.965
    assert probabilities.max(axis=1).mean() == pytest.approx(correct.mean(), abs=0.015)


def test_the_shipped_model_turns_street_photos_away(real_pedestrians):
    model, photos = load_classifier(), sorted((real_pedestrians / "PNGImages").glob("*.png"))
    assert model[-1].is_known(model[0].transform(photos)).mean() <= 0.03


def test_the_evaluate_command(flowers):
    command = ["evaluate", "flowers", "--recipe", "colour"]
    result = run_protocol("colour", flowers)
    (record,) = json.loads(CliRunner().invoke(app, [*command, "--json"]).stdout)
    assert (record["splits"], tuple(record["interval"])) == (result.accuracies, result.interval)
    assert f"{100 * result.accuracy:.1f}" in CliRunner().invoke(app, command).stdout
