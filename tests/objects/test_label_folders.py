"""Which photo a label file means, which part it is in, and that no file goes unmentioned."""

import random
import shutil

import numpy as np
import pytest
from drawn_objects import write_labels

from hogcourse.datasets.labels import reading
from hogcourse.datasets.labels.reading import read_labels
from hogcourse.datasets.subfolders import TEST, TRAIN, VALIDATION

STYLES = ["voc", "coco", "yolo", "imglab", "labelme"]
PIXELS = np.zeros((40, 200, 3), np.uint8)
SPLIT = {"train": TRAIN, "val": VALIDATION, "test": TEST}


def write(root, style, labels, photos, lefts):
    """Save photos that each have one box, whose left edge tells them apart."""
    boxes = {name: (PIXELS, [[left, 10, left + 20, 30]]) for name, left in lefts.items()}
    write_labels(root / labels, style, boxes)
    (root / photos).mkdir(parents=True, exist_ok=True)
    for name in lefts:
        (root / labels / name).rename(root / photos / name)


def write_split(root, style, labels, photos, names=SPLIT):
    """Three parts, each with a photo named 1.png, whose box's left edge is the part's number."""
    for left, name in enumerate(names):
        write(root, style, labels.format(name), photos.format(name), {"1.png": left})


def parts_in(path):
    return {int(photo.boxes[0, 0]): photo.part for photo in read_labels(path).photos}


def copy_photo(root, to):
    (root / to).parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(next(root.rglob("*.png")), root / to)


IN_ORDER = {0: TRAIN, 1: VALIDATION, 2: TEST}
LAYOUTS = [
    ("{}", "{}"),
    ("{}/labels", "{}/images"),
    ("labels/{}", "images/{}"),
    ("{}_annotations", "{}_images"),
]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(("labels", "photos"), LAYOUTS)
def test_folders_give_the_parts(tmp_path, style, labels, photos):
    write_split(tmp_path / "test" / "set", style, labels, photos)
    assert parts_in(tmp_path / "test" / "set") == IN_ORDER


def test_one_part_alone_is_no_split(tmp_path):
    write_split(tmp_path, "yolo", "{}/labels", "{}/images")
    assert parts_in(tmp_path / "test") == {2: TRAIN}


def test_cocos_own_layout(tmp_path):
    write_split(tmp_path, "coco", "{}2017", "{}2017")
    (tmp_path / "annotations").mkdir()
    for name in SPLIT:
        file = tmp_path / "annotations" / f"instances_{name}2017.json"
        (tmp_path / f"{name}2017" / "labels.json").rename(file)
    assert parts_in(tmp_path) == parts_in(tmp_path / "annotations") == IN_ORDER
    assert parts_in(file) == {2: TRAIN}
    (tmp_path / "test2017" / "1.png").rename(tmp_path / "test2017" / "2.png")
    assert parts_in(tmp_path) == {0: TRAIN, 1: VALIDATION}


def test_coco_files_that_share_one_folder_of_photos(tmp_path):
    for left, name in enumerate(SPLIT):
        write(tmp_path, "coco", "", "train", {f"{left}.png": left})
        (tmp_path / "labels.json").rename(tmp_path / f"{name}.json")
    assert parts_in(tmp_path) == IN_ORDER


@pytest.mark.parametrize(
    "settings",
    [
        "train: a/images\nval: b/images\ntest: c/images",
        "train: ../a/images\nval: ../b/images\ntest: ../c/images",
        "path: /content/gone\ntrain: [a/images]\nval: [b]\ntest: c/images/",
        "path: ../datasets/gone\ntrain: a.txt\nval: b.txt\ntest: c.txt",
        "train: C:\\old\\a\\images\nval: C:\\old\\b\\images\ntest: C:\\old\\c\\images",
    ],
)
def test_data_yaml_gives_the_parts(tmp_path, settings):
    write_split(tmp_path, "yolo", "{}/labels", "{}/images", "abcd")
    for name in "abc":
        (tmp_path / f"{name}.txt").write_text(f"./{name}/images/1.png\n")
    (tmp_path / "data.yaml").write_text(f"{settings}\nnames: [mug]")
    assert parts_in(tmp_path / "data.yaml") == IN_ORDER
    assert parts_in(tmp_path) == IN_ORDER | {3: TRAIN}


def test_data_yaml_apart_from_its_data(tmp_path):
    write_split(tmp_path / "set", "yolo", "labels/{}", "images/{}")
    (tmp_path / "settings").mkdir()
    file = tmp_path / "settings" / "mugs.yaml"
    file.write_text("path: ../set\ntrain: images/train\nval: images/val\ntest: gone\nnames: [mug]")
    assert parts_in(file) == {0: TRAIN, 1: VALIDATION}
    labels = read_labels(file, "mug")
    assert labels.notes == ["Did not find something that a split names: gone."]


def test_a_photo_in_two_parts_is_never_held_out(tmp_path):
    write(tmp_path, "yolo", "labels", "images", {"1.png": 0})
    (tmp_path / "data.yaml").write_text("train: images\nval: images\ntest:")
    assert parts_in(tmp_path) == {0: TRAIN}
    assert "two parts" in read_labels(tmp_path).notes[0]


def test_vocs_lists(tmp_path):
    write(tmp_path, "voc", "Annotations", "JPEGImages", {f"{n}.png": n for n in range(3)})
    copy_photo(tmp_path, "SegmentationClass/1.png")
    lists = {"train": "0", "val": "1", "test": "2", "trainval": "0\n1", "mug_val": "1 -1"}
    (main := tmp_path / "ImageSets" / "Main").mkdir(parents=True)
    for name, lines in lists.items():
        (main / f"{name}.txt").write_text(lines)
    assert parts_in(tmp_path) == IN_ORDER
    assert parts_in(main / "val.txt") == parts_in(main / "mug_val.txt") == {1: TRAIN}
    assert read_labels(main / "val.txt").notes == []


def test_darknets_lists(tmp_path):
    write(tmp_path, "yolo", "obj", "obj", {f"{n}.png": n for n in range(3)})
    for number, name in enumerate(["train", "valid", "test"]):
        (tmp_path / f"{name}.txt").write_text(f"data/obj/{number}.png\n")
    assert parts_in(tmp_path) == IN_ORDER


@pytest.mark.parametrize("start", ["./", "", "/content/gone/", "C:\\test\\"])
def test_a_list_is_matched_by_path(tmp_path, start):
    write_split(tmp_path, "yolo", "labels/{}", "images/{}")
    (tmp_path / "some.txt").write_text(f"{start}images/train/1.png\n")
    assert parts_in(tmp_path / "some.txt") == {0: TRAIN}
    shutil.rmtree(tmp_path / "images" / "train")
    with pytest.raises(ValueError, match=r"Did not find .*images/train/1\.png in some\.txt"):
        read_labels(tmp_path / "some.txt")


def test_a_name_that_fits_two_photos_is_refused(tmp_path):
    write_split(tmp_path, "yolo", "labels/{}", "images/{}")
    (tmp_path / "some.txt").write_text("1.png")
    with pytest.raises(ValueError, match=r"some\.txt could mean"):
        read_labels(tmp_path / "some.txt")


def test_only_photos_among_yolos_images_are_background(tmp_path):
    write(tmp_path, "yolo", "labels/train", "images/train", {"1.png": 0})
    for folder in ("images/empty", "images/test", "masks"):
        copy_photo(tmp_path, f"{folder}/1.png")
    labels = read_labels(tmp_path)
    assert [photo.picture.parent.name for photo in labels.photos] == ["empty", "train"]
    assert [note.replace("\\", "/") for note in labels.notes] == [
        "Took a photo without a YOLO file to hold no object: images/empty/1.png.",
        "Skipped a photo that has no labels: images/test/1.png, masks/1.png.",
    ]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("seed", range(12))
def test_every_file_is_used_rightly_or_named_in_a_note(tmp_path, monkeypatch, style, seed):
    monkeypatch.setattr(reading, "NAMES_IN_A_NOTE", 100)
    rng = random.Random(seed)
    labels_in, photos_in = rng.choice(LAYOUTS)
    lefts, label_files = {}, {}
    for number, group in enumerate(rng.sample([*SPLIT, "monday", "garden/shed"], 3)):
        own = {f"{n}.png": 10 * number + n for n in range(3)}
        labels, photos = labels_in.format(group), photos_in.format(group)
        write(tmp_path, style, labels, photos, own)
        for name, left in own.items():
            lefts[tmp_path / photos / name] = left
            (label_files[tmp_path / photos / name],) = [
                *(tmp_path / labels).glob(f"{name[0]}.[xjt]*"),
                *(tmp_path / labels).glob("labels.*"),
            ]
    for photo in rng.sample(list(lefts)[1:], 5):
        accident = rng.choice(["deleted", "torn", "unlabelled"])
        if accident == "deleted":
            photo.unlink()
        elif accident == "torn":
            photo.write_text("no picture")
        elif style not in ("coco", "imglab"):
            label_files.pop(photo).unlink()
    strays = [tmp_path / name for name in ("extra/0.png", "extra/a.json", "extra/a.xml", "9.txt")]
    copy_photo(tmp_path, strays[0])
    for stray, text in zip(strays[1:], ["{}", "<a/>", "0 .5 .5 .1 .1"], strict=True):
        stray.write_text(text)

    labels = read_labels(tmp_path)
    notes = " ".join(labels.notes)
    used = {photo.picture: photo.boxes[:, 0].tolist() for photo in labels.photos}

    def is_named(file):
        return any(f"{gap}{file.relative_to(tmp_path)}" in notes for gap in (" ", f"{tmp_path}/"))

    assert all(is_named(stray) for stray in strays)
    for photo, left in lefts.items():
        if photo in label_files and photo.exists() and photo.read_bytes() != b"no picture":
            assert used[photo] == [left]
        else:
            assert not used.get(photo)
            witness = photo if photo.exists() else label_files[photo]
            assert is_named(witness)


@pytest.mark.parametrize("style", STYLES)
def test_a_mask_never_stands_in_for_a_deleted_photo(tmp_path, style):
    write(tmp_path, style, "annotations", "images", {"1.jpg": 1, "2.jpg": 2})
    (tmp_path / "masks").mkdir()
    (tmp_path / "images" / "2.jpg").rename(tmp_path / "masks" / "2.png")
    assert parts_in(tmp_path) == {1: TRAIN}


def test_a_folder_that_a_link_repeats_is_read_once(tmp_path):
    write(tmp_path, "voc", "first", "first", {"1.png": 1})
    (tmp_path / "latest").symlink_to(tmp_path / "first")
    assert [photo.picture.parent.name for photo in read_labels(tmp_path).photos] == ["first"]


def test_data_yaml_that_names_its_own_folder(tmp_path):
    write_split(tmp_path, "yolo", "{}", "{}", "ab")
    (tmp_path / "a" / "data.yaml").write_text("train: .\nval: null")
    assert parts_in(tmp_path / "a" / "data.yaml") == {0: TRAIN}
    assert read_labels(tmp_path / "a" / "data.yaml").notes == []


def test_a_photo_deleted_from_its_stated_folder_is_not_sought_elsewhere(tmp_path):
    (tmp_path / "old").mkdir()
    write(tmp_path, "coco", "", "", {"old/1.png": 1, "old/2.png": 2})
    (tmp_path / "old" / "2.png").rename(tmp_path / "2.png")
    assert parts_in(tmp_path) == {1: TRAIN}
