import json
import shutil
import subprocess
import sys
import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from sample_files import sample_path
from typer.testing import CliRunner

from hogcourse import make_classifier
from hogcourse._support.weights import load_weights, save_weights
from hogcourse.classification.models import FLOWER_WEIGHTS, KIND, load_classifier, save_classifier
from hogcourse.cli import app
from hogcourse.datasets import folder as folder_module
from hogcourse.datasets.flowers import CLASS_NAMES
from hogcourse.datasets.folder import hold_out, load_folder
from hogcourse.datasets.practice_flowers import draw_flower

KINDS = {"blue stars": ("star", "blue"), "rosé": ("rosette", "pink")}


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def garden(tmp_path):
    rng = np.random.default_rng(1)
    for name, kind in KINDS.items():
        (tmp_path / "garden" / name).mkdir(parents=True)
        for number in range(8):
            Image.fromarray(draw_flower(*kind, rng)).save(
                tmp_path / "garden" / name / f"{number}.jpg"
            )
    return tmp_path / "garden"


def summary(folder):
    dataset, notes = load_folder(folder)
    contents = [path.read_bytes() for path in dataset.pictures]
    return dataset.class_names, contents, list(dataset.labels), list(dataset.splits[0].test), notes


def test_a_littered_folder_is_the_same_as_a_clean_one(garden):
    clean = summary(garden)
    for litter in (".DS_Store", "Thumbs.db", "._0.jpg", "desktop.ini"):
        (garden / litter).write_bytes(b"litter")
        (garden / "rosé" / litter).write_bytes(b"litter")
    for hidden in ("__MACOSX", ".ipynb_checkpoints", "rosé/.thumbnails"):
        (garden / hidden).mkdir()
        shutil.copy(sample_path("cat"), garden / hidden)
    (garden / "rosé" / "3.jpg").rename(garden / "rosé" / "3 été à Paris.JPG")
    (garden / "rosé").rename(garden / unicodedata.normalize("NFD", "rosé"))
    assert summary(garden) == clean
    assert (clean[0], len(clean[1]), len(clean[3]), clean[4]) == (tuple(KINDS), 16, 4, [])


@pytest.mark.parametrize("seed", range(4))
def test_the_same_photo_twice_is_never_on_both_sides(garden, seed):
    for path in list(garden.glob("*/*.jpg")):
        shutil.copy(path, path.with_stem(f"{path.stem} copy"))
        Image.open(path).save(path.with_suffix(".png"))
        Image.open(path).resize((96, 96)).save(path.with_stem(f"{path.stem} small"), quality=70)
    dataset, notes = load_folder(garden, seed)
    train, _, test = (
        {(path.parent, path.name[0]) for path in dataset.take(part)[0]}
        for part in dataset.splits[0]
    )
    assert (len(train), len(test), train & test) == (12, 4, set())
    assert len(notes) == 32


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 9)), min_size=1))
def test_hold_out_keeps_groups_whole_and_every_class_in_training(rows):
    labels, groups = np.array(rows).T
    train, _, test = hold_out(labels, groups)
    assert sorted([*train, *test]) == list(range(len(rows)))
    assert not set(groups[train]) & set(groups[test])
    assert set(labels[train]) == set(labels)


def test_what_is_left_out_is_named(garden):
    shutil.copy(garden / "rosé" / "0.jpg", garden / "blue stars" / "disputed.jpg")
    (garden / "rosé" / "notes.jpg").write_text("text")
    (garden / "empty").mkdir()
    shutil.copy(sample_path("cat"), garden)
    dataset, notes = load_folder(garden)
    assert len(dataset.pictures) == 15
    for cause in ("disputed.jpg", "notes.jpg", "class empty", "no class's subfolder"):
        assert sum(cause in note for note in notes) == 1


def test_folders_that_cannot_be_learnt_from_are_refused(garden, monkeypatch):
    with pytest.raises(FileNotFoundError):
        load_folder(garden / "absent")
    with pytest.raises(ValueError, match="one subfolder for each class"):
        load_folder(garden / "rosé")
    (garden / "cat").mkdir()
    shutil.copy(sample_path("cat"), garden / "cat")
    with pytest.raises(ValueError, match="cat has only one usable photo"):
        load_folder(garden)
    monkeypatch.setattr(folder_module, "MAX_PICTURES", 10)
    with pytest.raises(ValueError, match="17 files; the limit is 10"):
        load_folder(garden)


def test_train_and_then_classify_a_new_photo(garden, tmp_path):
    model, photo = tmp_path / "new" / "model", tmp_path / "new.png"
    trained = run("train", garden, "--out", model)
    assert "Held-out accuracy: 100.0% on 4 pictures" in trained.stdout
    Image.fromarray(draw_flower("rosette", "pink", np.random.default_rng(99))).save(photo)
    (answer,) = json.loads(run("classify", photo, "--model", model, "--json").stdout)
    assert [each["name"] for each in answer["predictions"]] == ["rosé", "blue stars"]
    assert 0.8 < answer["predictions"][0]["probability"] < 0.999
    assert "only 2 kinds" in answer["note"]
    saved = model.read_bytes()
    with pytest.raises(ValueError, match="--force"):
        run("train", garden, "--out", model)
    assert model.read_bytes() == saved


def test_classify_names_three_kinds_admits_its_limits_and_outlives_bad_files(tmp_path):
    (tmp_path / "half.jpg").write_bytes(sample_path("flower").read_bytes()[:5000])
    photos = [tmp_path / "half.jpg", sample_path("flower"), tmp_path / "absent.jpg"]
    command = [sys.executable, "-m", "hogcourse", "classify", *photos]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    first, second = done.stderr.splitlines()
    assert "half.jpg" in first
    assert "absent.jpg" in second
    assert done.stdout.count("%") == 3
    assert "only 17 kinds of flower" in done.stdout


def test_a_saved_model_gives_the_same_probabilities(garden, tmp_path):
    dataset, _ = load_folder(garden)
    train, _, test = dataset.splits[0]
    model = make_classifier("fisher").set_params(features__words=4)
    with pytest.raises(ValueError, match="fitted"):
        save_classifier(model, tmp_path / "model.npz")
    save_classifier(model.fit(*dataset.take(train)), tmp_path / "model.npz")
    pictures = dataset.take(test)[0]
    loaded = load_classifier(tmp_path / "model.npz").predict_proba(pictures)
    np.testing.assert_allclose(loaded, model.predict_proba(pictures), atol=1e-3)


def test_the_shipped_model_is_small_and_knows_the_17_names():
    assert FLOWER_WEIGHTS.stat().st_size < 3.5e6
    assert set(load_classifier().classes_) == set(CLASS_NAMES)


@pytest.mark.parametrize(
    ("kind", "version", "changes", "message"),
    [
        ("face detector", 1, {}, "holds a face detector"),
        (KIND, 2, {}, "newer"),
        (KIND, 1, {"means2": None}, "damaged"),
        (KIND, 1, {"weights": np.zeros((5, 17))}, "damaged"),
        (KIND, 1, {"classes": np.array(["one", "two"])}, "damaged"),
        (KIND, 1, {"offsets": np.full(17, np.nan)}, "damaged"),
    ],
)
def test_a_wrong_model_file_gets_a_clear_error(tmp_path, kind, version, changes, message):
    arrays = load_weights(FLOWER_WEIGHTS, KIND, 1) | changes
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
