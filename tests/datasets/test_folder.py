"""Reading a user's folder of classes, and finding copies in it."""

import shutil
import unicodedata

import numpy as np
import pytest
from drawn_objects import arrow_photo, panned
from picture_folders import drawn_flowers, save_folder
from PIL import Image
from sample_files import sample_path

from hogcourse.datasets import folder as folder_module
from hogcourse.datasets.folder import load_folder
from hogcourse.datasets.practice_flowers import draw_flower

KINDS = {"blue stars": ("star", "blue"), "rosé": ("rosette", "pink")}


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


def test_what_is_left_out_is_named(garden):
    shutil.copy(garden / "rosé" / "0.jpg", garden / "blue stars" / "disputed.jpg")
    (garden / "rosé" / "notes.jpg").write_text("text")
    (garden / "empty").mkdir()
    shutil.copy(sample_path("cat"), garden)
    dataset, notes = load_folder(garden)
    assert len(dataset.pictures) == 15
    for cause in ("disputed.jpg", "notes.jpg", "folder is empty", "no class's subfolder"):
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
    with pytest.raises(ValueError, match="over 10 files"):
        load_folder(garden)


def specks(root, folders, each=3):
    """Fill each of the folders with pictures of noise, which are nobody's copies."""
    rng = np.random.default_rng(0)
    noise = rng.integers(0, 256, (len(folders) * each, 8, 8, 3), np.uint8)
    return save_folder(root, zip(np.repeat(folders, each), noise, strict=True))


def folders_of(dataset, root):
    sides = (dataset.take(part)[0] for part in dataset.splits[0])
    return [{path.parent.relative_to(root).as_posix() for path in side} for side in sides]


@pytest.mark.parametrize(
    ("train", "validation", "test"),
    [
        ("train/{}", None, "val/{}"),
        ("Training/{}", "Validation/{}", "Testing/{}"),
        ("train/{}", "valid/{}", "test/{}"),
        ("archive/training_set/{}", None, "archive/test_set/{}"),
        ("seg_train/seg_train/{}", None, "seg_test/seg_test/{}"),
        ("train_dir/{}", None, "test_dir/{}"),
        ("{}/train", None, "{}/test"),
    ],
)
def test_a_ready_made_split_is_honoured(tmp_path, train, validation, test):
    sides = [
        {side.format(c) for c in "abc"} if side else set() for side in (train, validation, test)
    ]
    dataset, notes = load_folder(specks(tmp_path, sorted(set().union(*sides))))
    assert (dataset.class_names, dataset.has_own_split, notes) == (("a", "b", "c"), True, [])
    assert folders_of(dataset, tmp_path) == sides


@pytest.mark.parametrize(
    ("folders", "classes"),
    [
        (["train", "car"], ("car", "train")),
        (["train/steam", "train/diesel", "car/red"], ("car", "train")),
        (["train", "blood_test", "cat", "dog"], ("blood_test", "cat", "dog", "train")),
        (["train/a", "train/b"], ("a", "b")),
        (["train/a", "train/b", "test"], ("a", "b")),
    ],
)
def test_folders_that_only_look_split(tmp_path, folders, classes):
    dataset, _ = load_folder(specks(tmp_path, folders))
    assert (dataset.class_names, dataset.has_own_split) == (classes, False)


def test_train_and_test_are_never_the_classes(tmp_path):
    with pytest.raises(ValueError, match="one subfolder for each class"):
        load_folder(specks(tmp_path, ["train", "test"]))


def test_a_ready_made_split_loses_its_leaks(tmp_path):
    flowers = drawn_flowers(12)
    name, photo = flowers[0]
    save_folder(tmp_path / "train", flowers[:6])
    leaks = [(name, photo), (name, photo[:, ::-1])]
    new_class = [("new", pixels) for _, pixels in flowers[10:]]
    save_folder(tmp_path / "test", [*flowers[6:10], *leaks, *new_class])
    dataset, notes = load_folder(tmp_path)
    assert list(map(len, dataset.splits[0])) == [9, 0, 4]
    causes = ["is a copy of", "same photo as", "no training pictures", "no training pictures"]
    assert [cause in note for cause, note in zip(causes, notes, strict=True)] == [True] * 4


def test_every_file_is_learnt_from_or_named(tmp_path):
    root = specks(tmp_path / "set", ["train/a/deep", "train/b", "val/a", "extra", "val", "../far"])
    (root / "train/b/linked").symlink_to(tmp_path / "far")
    (root / "train/b/loop").symlink_to(root)
    (root / "train/b/broken.jpg").symlink_to(tmp_path / "absent.jpg")
    shutil.copy(sample_path("cat"), root / "train/a/.hidden.png")
    for text in ("README.txt", "train/a/labels.csv"):
        (root / text).write_text("text")
    dataset, notes = load_folder(root)
    files = [path for path in root.rglob("*") if not path.is_dir()] + [root / "train/b/loop"]
    for path in files:
        assert (path in dataset.pictures) != any(str(path) in note for note in notes), path
    assert len(dataset.pictures) == 12
    assert len(list(filter(lambda path: "linked" in path.parts, dataset.pictures))) == 3


def test_frames_of_a_clip_stay_on_one_side(tmp_path):
    clips = [panned(*arrow_photo(seed)) for seed in range(8)]
    frames = [("ab"[k % 2], pixels) for k, clip in enumerate(clips) for pixels, _ in clip]
    dataset, _ = load_folder(save_folder(tmp_path, frames))
    train, _, test = (
        {int(path.stem) // 8 for path in dataset.take(part)[0]} for part in dataset.splits[0]
    )
    assert (len(train), len(test), train & test) == (6, 2, set())
