import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import skimage.data
from picture_folders import drawn_flowers, save_folder
from PIL import Image
from sample_files import sample_path
from typer.testing import CliRunner

from hogcourse import make_classifier
from hogcourse._support.weights import load_weights, save_weights
from hogcourse.classification import training
from hogcourse.classification.models import FLOWER_WEIGHTS, KIND, load_classifier, save_classifier
from hogcourse.cli import app
from hogcourse.datasets.flowers import CLASS_NAMES
from hogcourse.datasets.folder import load_folder
from hogcourse.datasets.practice_flowers import draw_flower, practice_flowers

FORMAT_1 = Path(__file__).parents[1] / "data" / "classifier_format_1.npz"


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def garden(tmp_path):
    return save_folder(tmp_path / "garden", drawn_flowers(16))


@pytest.mark.slow
def test_train_and_then_classify_a_new_photo(garden, tmp_path):
    model, photo = tmp_path / "new" / "model", tmp_path / "new.png"
    trained = run("train", garden, "--out", model)
    assert "Held-out accuracy: 100.0% on 4 pictures" in trained.stdout
    Image.fromarray(draw_flower("rosette", "pink", np.random.default_rng(99))).save(photo)
    (answer,) = json.loads(run("classify", photo, "--model", model, "--json").stdout)
    assert [each["name"] for each in answer["predictions"]] == ["rosé", "blue stars"]
    assert 0.8 < answer["predictions"][0]["probability"] < 0.999
    assert answer["known"] is True
    assert run("classify", photo, "--model", model).stdout.count("%") == 2
    assert "only 2 kinds" in answer["note"]
    assert "Held-out accuracy: 100.0%" in (tmp_path / "new" / "model.html").read_text()
    saved = model.read_bytes()
    with pytest.raises(ValueError, match="--force"):
        run("train", garden, "--out", model)
    assert model.read_bytes() == saved


@pytest.mark.slow
@pytest.mark.parametrize("recipe", ["layout", "fisher"])
def test_a_users_model_turns_other_pictures_away(garden, tmp_path, recipe):
    trained = run("train", garden, "--out", tmp_path / "m.npz", "--recipe", recipe)
    assert f"Recipe: {recipe}" in trained.stdout
    others = [sample_path(name) for name in ("astronaut", "coffee", "brick")]
    photos = [garden / "rosé" / "0001.png", *others]
    answers = json.loads(run("classify", *photos, "--model", tmp_path / "m.npz", "--json").stdout)
    assert [answer["known"] for answer in answers] == [True, False, False, False]


def test_a_tilde_in_out_means_home(garden, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.chdir(garden)
    run("train", ".", "--out=~/m.npz", "--recipe", "layout")
    assert sorted(path.name for path in (tmp_path / "home").iterdir()) == ["m.html", "m.npz"]
    assert not (garden / "~").exists()
    with pytest.raises(ValueError, match="--force"):
        run("train", ".", "--out=~/m.npz")


def test_of_two_runs_with_one_out_the_later_is_refused(garden, tmp_path, monkeypatch):
    real = training.train_on_folder

    def be_overtaken(*arguments):
        (tmp_path / "m.npz").write_text("the other run's model")
        return real(*arguments)

    monkeypatch.setattr(training, "train_on_folder", be_overtaken)
    with pytest.raises(ValueError, match="exists already"):
        run("train", garden, "--out", tmp_path / "m.npz", "--recipe", "layout")
    assert (tmp_path / "m.npz").read_text() == "the other run's model"
    assert not (tmp_path / "m.html").exists()


def test_force_replaces_the_model_but_not_someone_elses_page(garden, tmp_path):
    for name in ("m.npz", "m.html"):
        (tmp_path / name).write_text("mine")
    done = run("train", garden, "--out", tmp_path / "m.npz", "--recipe", "layout", "--force")
    assert list(load_classifier(tmp_path / "m.npz").classes_) == ["blue stars", "rosé"]
    assert (tmp_path / "m.html").read_text() == "mine"
    assert str(tmp_path / "m-2.html") in done.stdout


@pytest.mark.slow
def test_the_shipped_model_says_none_of_these(tmp_path):
    Image.fromarray(skimage.data.stereo_motorcycle()[0]).save(tmp_path / "motorcycle.bmp")
    photos = [sample_path("astronaut"), sample_path("coffee"), tmp_path / "motorcycle.bmp"]
    answers = json.loads(run("classify", *photos, "--json").stdout)
    assert [(a["known"], len(a["predictions"])) for a in answers] == [(False, 3)] * 3
    text = run("classify", *photos).stdout
    assert (text.count("none of these"), text.count("%")) == (3, 0)


@pytest.mark.slow
def test_a_format_1_file_predicts_as_it_did(tmp_path):
    # The release 92cd724 wrote this file, and gave these probabilities.
    recorded = [
        [0.03991, 0.0344, 0.92569],
        [0.05508, 0.90056, 0.04436],
        [0.91364, 0.04475, 0.04161],
    ]
    pictures = practice_flowers(4).take([3, 19, 47])[0]
    save_classifier(load_classifier(FORMAT_1), tmp_path / "again.npz")
    for path in (FORMAT_1, tmp_path / "again.npz"):
        model = load_classifier(path)
        assert list(model.classes_) == ["blue rosette", "pink star", "yellow trefoil"]
        np.testing.assert_allclose(model.predict_proba(pictures), recorded, atol=1e-3)
        (answer,) = json.loads(
            run("classify", sample_path("cat"), "--model", path, "--json").stdout
        )
        assert answer["known"] is True
        assert "Train it again" in answer["note"]


@pytest.mark.slow
def test_classify_admits_its_limits_and_outlives_bad_files(tmp_path):
    (tmp_path / "half.jpg").write_bytes(sample_path("flower").read_bytes()[:5000])
    photos = [tmp_path / "half.jpg", sample_path("flower"), tmp_path / "absent.jpg"]
    command = [sys.executable, "-m", "hogcourse", "classify", *photos]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    first, second = done.stderr.splitlines()
    assert "half.jpg" in first
    assert "absent.jpg" in second
    assert "flower.jpg\n  none of these" in done.stdout  # it is a dahlia, and not one of the 17
    assert "only 17 kinds of flower" in done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("recipe", ["layout", "fisher"])
def test_a_saved_model_gives_the_same_probabilities(garden, tmp_path, recipe):
    dataset, _ = load_folder(garden)
    train, _, test = dataset.splits[0]
    model = make_classifier(recipe).set_params(
        **{"features__words": 4} if recipe == "fisher" else {}
    )
    with pytest.raises(ValueError, match="fitted"):
        save_classifier(model, tmp_path / "model.npz")
    save_classifier(model.fit(*dataset.take(train)), tmp_path / "model.npz")
    pictures = dataset.take(test)[0]
    loaded = load_classifier(tmp_path / "model.npz").predict_proba(pictures)
    np.testing.assert_allclose(loaded, model.predict_proba(pictures), atol=1e-3)


def test_the_shipped_model_is_small_and_knows_the_17_names():
    assert FLOWER_WEIGHTS.stat().st_size < 1.8e6
    assert set(load_classifier().classes_) == set(CLASS_NAMES)


@pytest.mark.parametrize(
    ("kind", "version", "changes", "message"),
    [
        ("face detector", 1, {}, "holds a face detector"),
        (KIND, 4, {}, "newer"),
        (KIND, 2, {"recipe": "article"}, "damaged"),
        (KIND, 2, {"threshold": None}, "damaged"),
        (KIND, 2, {"means2": None}, "damaged"),
        (KIND, 2, {"weights": np.zeros((5, 17))}, "damaged"),
        (KIND, 2, {"classes": np.array(["one", "two"])}, "damaged"),
        (KIND, 2, {"offsets": np.full(17, np.nan)}, "damaged"),
    ],
)
def test_a_wrong_model_file_gets_a_clear_error(tmp_path, kind, version, changes, message):
    arrays = load_weights(FLOWER_WEIGHTS, KIND, 2) | changes
    save_weights(
        tmp_path / "m.npz", kind, version, {k: v for k, v in arrays.items() if v is not None}
    )
    with pytest.raises(ValueError, match=f"m.npz.*{message}"):
        run("classify", sample_path("flower"), "--model", tmp_path / "m.npz")


def test_a_cut_model_file_gets_a_clear_error(tmp_path):
    (tmp_path / "cut.npz").write_bytes(FLOWER_WEIGHTS.read_bytes()[:100_000])
    with pytest.raises(ValueError, match=r"cut\.npz is damaged"):
        load_classifier(tmp_path / "cut.npz")


def test_evaluate_never_substitutes_the_practice_set(tmp_path, monkeypatch):
    monkeypatch.setenv("HOGCOURSE_DATA", str(tmp_path))
    with pytest.raises(ValueError, match="hogcourse data"):
        run("evaluate", "flowers")
    with pytest.raises(ValueError, match="'nonsense'"):
        run("evaluate", "flowers", "--recipe", "nonsense")
