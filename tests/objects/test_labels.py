"""Label files as the usual tools and their users save them."""

import base64
import io
import json
import re
import shutil

import numpy as np
import pytest
from drawn_objects import arrow_photo, voc_text, write_labels
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageOps

from hogcourse import load_image
from hogcourse.datasets.labels.placing import turn_boxes
from hogcourse.datasets.labels.reading import read_labels

PHOTOS = {"a.png": arrow_photo(0), "b é.png": arrow_photo(1), "c.png": (arrow_photo(2)[0], [])}
BOXES = {name: np.reshape(boxes, (-1, 4)).tolist() for name, (_, boxes) in PHOTOS.items()}
FILES = {
    "voc": "a.xml",
    "coco": "labels.json",
    "yolo": "a.txt",
    "imglab": "labels.xml",
    "labelme": "a.json",
}

each_format = pytest.mark.parametrize("style", FILES)


def boxes_in(path, label=None):
    return {photo.name: photo.boxes.tolist() for photo in read_labels(path, label).photos}


def edit(file, old, new, count=1):
    text = file.read_text("utf-8")
    assert re.search(old, text), text
    file.write_text(re.sub(old, lambda _: new, text, count=count), "utf-8")


@each_format
def test_every_format_gives_the_same_boxes(tmp_path, style):
    labels = read_labels(write_labels(tmp_path, style, PHOTOS, "flèche & co"))
    assert labels.name == "flèche & co"
    is_listed_empty = style in ("coco", "imglab")
    note = "Took a photo that is listed without a box to hold no object: c.png."
    assert labels.notes == ([note] if is_listed_empty else [])
    assert boxes_in(tmp_path) == BOXES
    assert boxes_in(tmp_path / FILES[style])["a.png"] == BOXES["a.png"]


@each_format
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_saved_on_windows(tmp_path, style, encoding):
    for file in write_labels(tmp_path, style, PHOTOS, "flèche").iterdir():
        if file.suffix != ".png":
            is_declared = file.suffix == ".xml" and encoding == "cp1252"
            start = '<?xml version="1.0" encoding="windows-1252"?>' if is_declared else ""
            file.write_text(f"{start}{file.read_text('utf-8')}\n\n", encoding, newline="\r\n")
    assert boxes_in(tmp_path, "flèche") == BOXES


@each_format
def test_extensions_in_another_case_and_system_litter(tmp_path, style):
    for file in list(write_labels(tmp_path, style, PHOTOS).iterdir()):
        (tmp_path / f"._{file.name}").write_bytes(b"\0\5\26\7")
        if file.name != "classes.txt":
            file.rename(file.with_suffix(file.suffix.upper()))
    assert list(boxes_in(tmp_path, "arrow").values()) == list(BOXES.values())


@pytest.mark.parametrize("style", ["coco", "imglab", "labelme", "voc"])
@pytest.mark.parametrize("stale", ["C:\\Users\\me\\", "/home/gone/", "..\\old\\"])
def test_stale_paths(tmp_path, style, stale):
    folder = write_labels(tmp_path / "set", style, PHOTOS)
    written = json.dumps(stale)[1:-1] if FILES[style].endswith("json") else stale
    edit(folder / FILES[style], r"a\.png", f"{written}a.png")
    assert boxes_in(folder) == BOXES


@pytest.mark.parametrize(
    ("style", "labels", "photos"),
    [
        ("voc", "Annotations", "JPEGImages"),
        ("yolo", "labels/train", "images/train"),
        ("coco", "annotations", "images"),
    ],
)
def test_photos_in_a_folder_beside_the_labels(tmp_path, style, labels, photos):
    (tmp_path / photos).mkdir(parents=True)
    for file in list(write_labels(tmp_path / labels, style, PHOTOS).glob("*.png")):
        shutil.move(file, tmp_path / photos)
    assert boxes_in(tmp_path) == boxes_in(tmp_path / labels) == BOXES


@each_format
def test_a_phone_photo_labelled_upright(tmp_path, style):
    write_labels(tmp_path, style, {"a.jpg": PHOTOS["a.png"]})
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(PHOTOS["a.png"][0])).save(tmp_path / "a.jpg", exif=exif)
    assert boxes_in(tmp_path) == {"a.jpg": BOXES["a.png"]}


@pytest.mark.parametrize(
    ("style", "turn"), [("voc", 6), ("coco", 8), ("labelme", 5), ("imglab", 6), ("imglab", 3)]
)
def test_a_phone_photo_labelled_by_a_tool_that_ignores_its_rotation(tmp_path, style, turn):
    pixels = np.zeros((120, 200, 3), np.uint8)
    pixels[16:48, 32:96] = 255
    write_labels(tmp_path, style, {"a.jpg": (pixels, [[32, 16, 96, 48]])})
    if turn == 3:  # Newer versions of imglab state the size, which half a turn does not change.
        edit(tmp_path / FILES[style], "<image ", "<image width='200' height='120' ")
    exif = Image.Exif()
    exif[0x0112] = turn
    Image.fromarray(pixels).save(tmp_path / "a.jpg", exif=exif)
    white = Image.fromarray(load_image(tmp_path / "a.jpg")[..., 0] > 128).getbbox()
    assert boxes_in(tmp_path) == {"a.jpg": [list(white)]}


@given(st.integers(1, 8), st.integers(0, 5), st.integers(0, 3), st.integers(1, 4))
def test_boxes_turn_as_pillow_turns_pixels(turn, x, y, side):
    picture, box = Image.new("L", (11, 8)), (x, y, x + side + 1, y + side)
    picture.paste(255, box)
    picture.getexif()[0x0112] = turn
    upright = ImageOps.exif_transpose(picture)
    turned = turn_boxes(np.array([box]), np.array(upright.size), turn)
    assert tuple(turned[0]) == upright.getbbox()


@each_format
def test_boxes_of_no_area_are_skipped_and_those_over_the_edge_are_cut(tmp_path, style):
    boxes = [[-10, 100, 30, 130], [50, 50, 51, 51], [210, 10, 240, 40]]
    labels = read_labels(write_labels(tmp_path, style, {"a.png": (PHOTOS["a.png"][0], boxes)}))
    assert labels.boxes.tolist() == [[0, 100, 30, 120]]
    assert labels.notes == ["Skipped a box that has no area inside its photo: a.png, a.png."]


@pytest.mark.parametrize(
    ("style", "old", "new"),
    [
        ("voc", "<difficult>0", "<difficult>1"),
        ("coco", '"bbox"', '"iscrowd": 1, "bbox"'),
        ("imglab", "<box ", "<box ignore='1' "),
        ("labelme", '"points"', '"flags": {"difficult": true}, "points"'),
    ],
)
def test_difficult_and_crowd_boxes_are_kept_apart(tmp_path, style, old, new):
    edit(write_labels(tmp_path, style, PHOTOS) / FILES[style], old, new)
    photo = read_labels(tmp_path).photos[0]
    assert [*photo.ignored.tolist(), *photo.boxes.tolist()] == BOXES["a.png"]
    assert len(photo.ignored) == 1


def test_several_classes_are_listed(tmp_path):
    edit(write_labels(tmp_path, "voc", PHOTOS) / "a.xml", "arrow", "Disc")
    with pytest.raises(ValueError, match=r"--label: Disc \(1\), arrow \(3\)"):
        read_labels(tmp_path)
    with pytest.raises(ValueError, match=r"no class 'cat'.*Disc"):
        read_labels(tmp_path, "cat")
    assert boxes_in(tmp_path, "disc") == {"a.png": BOXES["a.png"][:1], "b é.png": [], "c.png": []}
    assert read_labels(tmp_path, prefer="arrow").name == "arrow"


@pytest.mark.parametrize(
    ("style", "old", "new", "words"),
    [
        ("voc", r"<xmin>\d+", "<xmin>left", "object 1: 'left'"),
        ("voc", r"<ymax>\d+</ymax>", "", "object 1: 'ymax' is missing"),
        ("voc", "</annotation>", "", "not well-formed.*line"),
        ("voc", "<width>200", "<width>300", "300×120 pixels, but it has 200×120"),
        ("coco", '"width": 200', '"width": "n/a"', "image 1: 'n/a'"),
        ("coco", '"image_id": 0', '"image_id": 9', "annotation 1: no image has the id 9"),
        ("coco", r'"bbox": \[', '"bbox": [1,', "annotation 1: .*four numbers"),
        ("coco", r'"bbox": \[\s*\d+', '"bbox": [NaN', "annotation 1: 'nan'"),
        ("yolo", r"\n0 \S+", "\n0 130", "line 2: .*not pixels"),
        ("yolo", r"\n0 \S+", "\n0", "line 2: it has 4 values"),
        ("yolo", "^0", "3", "line 1: the class is 3"),
        ("imglab", r"top='\d+'", "", "box 1 of a.png: 'top' is missing"),
        ("labelme", r'"points": \[\[', '"points": [7, [', "shape 1"),
    ],
)
def test_a_fault_is_named_with_its_file_and_place(tmp_path, style, old, new, words):
    edit(write_labels(tmp_path, style, PHOTOS) / FILES[style], old, new)
    with pytest.raises(ValueError, match=f"{FILES[style]}.*{words}"):
        read_labels(tmp_path)


@pytest.mark.parametrize("entity", ['"arrow"', 'SYSTEM "name.dat"'])
def test_xml_entities_are_not_expanded(tmp_path, entity):
    file = write_labels(tmp_path, "voc", PHOTOS) / "a.xml"
    (tmp_path / "name.dat").write_text("arrow")
    edit(file, "arrow", "&e;")
    edit(file, "^", f"<!DOCTYPE annotation [<!ENTITY e {entity}>]>")
    with pytest.raises(ValueError, match=r"a\.xml declares XML entities"):
        read_labels(tmp_path)


def test_a_photo_without_a_file_is_empty_only_in_yolo(tmp_path):
    (write_labels(tmp_path / "yolo", "yolo", PHOTOS) / "c.txt").unlink()
    (write_labels(tmp_path / "voc", "voc", PHOTOS) / "c.xml").unlink()
    assert boxes_in(tmp_path / "yolo") == BOXES
    assert "c.png" not in boxes_in(tmp_path / "voc")


def test_missing_and_broken_photos_are_noted_and_the_rest_are_kept(tmp_path):
    write_labels(tmp_path, "voc", PHOTOS)
    (tmp_path / "b é.png").unlink()
    (tmp_path / "c.png").write_text("no picture")
    labels = read_labels(tmp_path)
    assert [photo.name for photo in labels.photos] == ["a.png"]
    assert "missing" in labels.notes[0] and "c.png" in labels.notes[1]


def test_a_resized_photo_keeps_its_boxes(tmp_path):
    Image.new("RGB", (100, 60)).save(tmp_path / "a.png")
    (tmp_path / "a.xml").write_text(voc_text("a.png", 200, 120, [[20, 40, 60, 80]]))
    assert boxes_in(tmp_path) == {"a.png": [[10, 20, 30, 40]]}


def test_labelme_polygons_circles_and_embedded_photos(tmp_path):
    Image.new("RGB", (100, 60)).save(buffer := io.BytesIO(), "png")
    shapes = [
        {"label": "x", "shape_type": "polygon", "points": [[5, 9], [30, 2], [12, 40]]},
        {"label": "x", "shape_type": "circle", "points": [[60, 30], [63, 34]]},
    ]
    contents = {"shapes": shapes, "imageData": base64.b64encode(buffer.getvalue()).decode()}
    (tmp_path / "a.json").write_text(json.dumps(contents))
    assert boxes_in(tmp_path) == {"a.json": [[5, 2, 30, 40], [55, 25, 65, 35]]}


def test_yolo_names_from_yaml_and_polygons(tmp_path):
    Image.new("RGB", (100, 60)).save(tmp_path / "a.png")
    (tmp_path / "data.yaml").write_text("names:\n  0: yes\n  1: no\n")
    (tmp_path / "a.txt").write_text("1 .1 .5 .3 .1 .2 .9\n0 .5 .5 .2 .2\n")
    assert boxes_in(tmp_path / "data.yaml", "no") == {"a.png": [[10, 6, 30, 54]]}


def test_other_programs_yaml_is_let_be(tmp_path):
    (write_labels(tmp_path / "set", "yolo", PHOTOS) / "classes.txt").unlink()
    (tmp_path / "build.yml").write_text("run: {{ template")
    (tmp_path / "folder.yaml").mkdir()
    assert boxes_in(tmp_path / "set", "0") == BOXES


def test_a_folder_without_labels_and_a_missing_one(tmp_path):
    with pytest.raises(ValueError, match="no labels in any of these formats"):
        read_labels(tmp_path)
    with pytest.raises(FileNotFoundError):
        read_labels(tmp_path / "gone")
