"""A field that changes a box's meaning is applied or refused."""

import json

import pytest
from drawn_objects import voc_text
from PIL import Image

from hogcourse.datasets.labels.reading import read_labels

BOX = [40, 20, 80, 100]
YOLO = "0 0.3 0.375 0.2 0.5"


@pytest.fixture
def read(tmp_path):
    """Read some label files beside a photo of 200×160."""
    Image.new("RGB", (200, 160)).save(tmp_path / "a.png")

    def write_and_read(files, label=None):
        for name, contents in files.items():
            data = contents if isinstance(contents, bytes) else contents.encode()
            (tmp_path / name).write_bytes(data)
        return read_labels(tmp_path, label)

    return write_and_read


def coco(**fields):
    annotation = {"image_id": 1, "category_id": 1, "bbox": [40, 20, 40, 80], **fields}
    return json.dumps({"images": [{"id": 1, "file_name": "a.png"}], "annotations": [annotation]})


def voc(extra="", label="mug"):
    return voc_text("a.png", 200, 160, [BOX], label).replace("<bndbox>", f"{extra}<bndbox>")


def labelme(*shapes):
    plain = {"label": "mug", "points": [BOX[:2], BOX[2:]]}
    return json.dumps({"shapes": [plain | shape for shape in shapes]})


def cvat_rotation(degrees):
    attribute = f"<attribute><name>rotation</name><value>{degrees}</value></attribute>"
    return f"<attributes>{attribute}</attributes>"


TOP = {"shape_type": "polygon", "points": [[40, 20], [80, 20], [60, 50]]}
BOTTOM = {"shape_type": "polygon", "points": [[45, 100], [75, 100], [60, 70]]}
HALF_SIZE = (
    "<annotation><imagesize><nrows>80</nrows><ncols>100</ncols></imagesize><object><polygon>"
    "<pt><x>20</x><y>10</y></pt><pt><x>40</x><y>50</y></pt></polygon></object>"
    "<object><deleted>1</deleted></object></annotation>"
)


@pytest.mark.parametrize(
    "files",
    [
        {"a.txt": f"{YOLO} .3 .2 2 .3 .5 2", "data.yaml": "kpt_shape: [2, 3]"},
        {"a.txt": f"{YOLO} .3 .2", "classes.txt": "mug", "data.yaml": "kpt_shape: [1, 2]"},
        {"a.txt": "0 .3 .125 .4 .375 .3 .625 .2 .375"},  # An oriented box gives its corners.
        {"a.json": labelme(TOP | {"group_id": 0}, BOTTOM | {"group_id": 0})},
        {"a.json": labelme({"group_id": 1}, {"group_id": 1, "shape_type": "point"})},
        {"a.json": labelme({"shape_type": "mask"})},
        {"a.xml": voc("<part><name>handle</name><bndbox><xmin>1</xmin></bndbox></part>")},
        {"a.xml": voc(cvat_rotation("0.0"))},
        {"a.xml": HALF_SIZE},
        {"labels.json": coco(attributes={"rotation": 0.0, "occluded": True})},
        {"labels.json": coco(), "labels (1).json": coco(keypoints=[])},
    ],
)
def test_fields_that_are_applied(read, files):
    assert read(files).boxes.tolist() == [BOX]


@pytest.mark.parametrize(
    ("name", "contents", "words"),
    [
        ("a.txt", f"{YOLO} 0.9", "line 1: it has 6 values"),
        ("a.txt", f"{YOLO} .3 .2 2 .3 .5 2", "line 1: .*kpt_shape"),
        ("a.xml", voc(cvat_rotation(30.5)), "object 1: the box is rotated"),
        ("a.xml", voc("<attributes>seen=1, rotation=30</attributes>"), "rotated"),
        ("a.xml", voc().replace("bndbox", "robndbox"), "rotated"),
        ("a.xml", voc(label="flèche").encode("cp1252"), "UTF-8"),
        ("a.xml", f'<?xml version="1.0" encoding="gbk"?>{voc()}', "UTF-8"),
        ("a.xml", f'<?xml version="1.0" encoding="unheard-of"?>{voc()}', "UTF-8"),
        ("a.json", labelme({"shape_type": "cuboid"}), "shape 1: .*'cuboid'"),
        ("labels.json", coco(attributes={"rotation": 30}), "annotation 1: the box is rotated"),
        ("labels.json", coco(bbox=[60, 60, 40, 80, 0.5]), "four numbers"),
        ("labels.json", coco(bbox_mode=0), "bbox_mode"),
        ("labels.json", coco()[:-5], "not well-formed JSON"),
    ],
)
def test_fields_that_are_refused(read, name, contents, words):
    with pytest.raises(ValueError, match=f"{name}.*{words}"):
        read({name: contents})


def test_labelme_groups_join_only_shapes_of_one_class_and_group(read):
    shapes = [TOP | {"group_id": 1}, BOTTOM | {"group_id": 2}, {"label": "lid", "group_id": 1}]
    labels = read({"a.json": labelme(*shapes, {"label": "__ignore__"})}, "mug")
    assert labels.boxes.tolist() == [[40, 20, 80, 50], [45, 70, 75, 100]]
    assert labels.photos[0].ignored.tolist() == [BOX]


@pytest.mark.parametrize("name", ["labels.txt", "_darknet.labels", "obj.names", "classes.txt"])
def test_where_yolo_keeps_its_class_names(read, name):
    labels = read({"a.txt": YOLO, name: "mug\n"}, "mug")
    assert (labels.boxes.tolist(), labels.notes) == ([BOX], [])


def test_xml_is_read_in_the_encoding_that_it_declares(read):
    text = f'<?xml version="1.0" encoding="windows-1251"?>{voc(label="кружка")}'
    assert read({"a.xml": text.encode("cp1251")}).name == "кружка"


def test_two_files_that_disagree_are_both_named(read):
    with pytest.raises(ValueError, match=r"labels \(1\)\.json and .*labels\.json label a\.png"):
        read({"labels.json": coco(), "labels (1).json": coco(bbox=[41, 20, 40, 80])})


def test_each_class_may_have_a_file_of_its_own(read):
    files = {"mug.coco.json": coco(), "lid.coco.json": coco(category_id=2, bbox=[0, 0, 9, 9])}
    assert read(files, "1").boxes.tolist() == [BOX]


@pytest.mark.parametrize(
    "other",
    [
        '{"images": [{"id": 1, "file_name": "a.png"}], "annotations": [{"caption": "A mug"}]}',
        '[{"image_id": 1, "category_id": 1, "bbox": [1, 2, 30, 40], "score": 0.2}]',
        '{"shapes": ["round"]}',
        "// An editor's settings\n{}",
        "",
    ],
)
def test_other_json_is_noted(read, other):
    labels = read({"labels.json": coco(), "other.json": other})
    assert labels.boxes.tolist() == [BOX]
    assert labels.notes == ["Skipped a file that holds no boxes in a known format: other.json."]
