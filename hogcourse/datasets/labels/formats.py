"""Pascal VOC, COCO, YOLO, imglab and LabelMe files, each turned into the same plain entries."""

import base64
import json
import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, ParseError

import yaml
from charset_normalizer import from_bytes
from defusedxml import DefusedXmlException, ElementTree

MAX_MEGABYTES = 500
"""The largest label file that is read. All of COCO's training labels just fit."""

FORMATS = ("COCO", "imglab", "Pascal VOC", "LabelMe", "YOLO")
"""If one photo is labelled in several formats, the first of these is used."""

YAML = (".yaml", ".yml")
_YES = {"1", "1.0", "true", "yes"}
_POSE = ". Keypoints need a kpt_shape in data.yaml"


class Mark(NamedTuple):
    """A class, a box, and whether to ignore it. An ignored box with no class holds for all."""

    label: str
    box: tuple[float, ...]
    ignored: bool = False


@dataclass
class Entry:
    """What one label file says about one photo.

    Attributes
    ----------
    file : Path
    format : str
    names : list of str
        What the photo may be called, the likeliest first.
    size : (width, height)
        Of the picture on which the boxes were drawn, or zeros if the file does not say.
    marks : list of Mark
    pixels : bytes
        The photo itself, if the file holds a copy.
    """

    file: Path
    format: str
    names: list[str]
    size: tuple[float, float] = (0, 0)
    marks: list[Mark] = field(default_factory=list)
    pixels: bytes = b""


def read_text(path: Path) -> str:
    """Read a file of UTF-8, UTF-16 or Windows-1252 text."""
    text = from_bytes(_contents(path), threshold=1, cp_isolation=["utf_8", "utf_16", "cp1252"])
    if text.best() is None:
        raise ValueError(f"{path} is not a text file; save it again as UTF-8.")
    return str(text.best()).strip("\ufeff\x1a")


def read_xml(path: Path) -> list[Entry]:
    """Read a Pascal VOC, LabelMe or imglab file. Any other XML gives no entries."""
    contents = _contents(path).lstrip()
    with _naming(path, "which is not well-formed XML or not UTF-8"):
        root = ElementTree.fromstring(contents)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]  # A namespace changes nothing.
    if root.tag == "dataset":
        return [_imglab(path, image) for image in root.iterfind("images/image")]
    return [_voc(path, root)] if root.tag == "annotation" else []


def read_json(path: Path) -> list[Entry]:
    """Read a COCO or LabelMe file. Any other JSON, such as COCO's captions, gives no entries."""
    text = read_text(path)
    if not re.search(r'"(bbox|points)"\s*:|"(annotations|shapes)"\s*:\s*\[\s*\]', text):
        return []
    with _naming(path, "which is not well-formed JSON"):
        data = json.loads(text)
    keys = data.keys() if isinstance(data, dict) else set()
    if {"images", "annotations"} <= keys:
        return _coco(path, data)
    return [_labelme(path, data)] if "shapes" in keys else []


def read_yolo(path: Path, settings: dict[str, Any]) -> list[Mark]:
    """Read lines of a class number and then a box's centre and size, or a polygon's corners."""
    classes, marks = settings.get("names"), []
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if not (words := line.partition("#")[0].split()):
            continue
        with _naming(path, f"line {number}"):
            index, *values = map(_number, words)
            if index < 0 or index % 1 or (classes and index not in classes):
                known = f"one of the {len(classes)} classes" if classes else "a whole number from 0"
                raise ValueError(f"the class is {words[0]}, which is not {known}")
            keypoint_values = math.prod(map(int, settings.get("kpt_shape", [0])))
            if len(values) in (4, 4 + keypoint_values):
                x, y, width, height = values = values[:4]
                points = [(x - width / 2, y - height / 2), (x + width / 2, y + height / 2)]
            elif len(values) >= 6 and len(values) % 2 == 0 and not keypoint_values:
                points = list(zip(values[::2], values[1::2], strict=True))
            else:  # One more value could be a confidence, a track's number or an angle.
                raise ValueError(f"it has {len(words)} values; use: class x y width height{_POSE}")
            if max(map(abs, values)) >= 2:
                raise ValueError(f"use shares of the picture's size, not pixels{_POSE}")
            marks.append(_mark(classes[index] if classes else int(index), points, {}))
    return marks


def read_settings(path: Path) -> dict[str, Any]:
    """Read YOLO's ``data.yaml``, or its class names one to a line. Other YAML gives nothing."""
    text = read_text(path)
    if path.suffix.lower() not in YAML:
        return {"names": dict(enumerate(text.strip().splitlines()))}
    if path.stem != "data" and not re.search(r"\b(names|nc)\W*:", text):
        return {}
    with _naming(path, "as YOLO's settings"):
        data = yaml.load(text, yaml.BaseLoader) or {}  # It keeps a class called "no" as text.
        if not (names := data.pop("names", None)):
            return data
        pairs = enumerate(names) if isinstance(names, list) else names.items()
        return data | {"names": {int(index): name.strip() for index, name in pairs}}


def _voc(path: Path, root: Element) -> Entry:
    # People rename a photo and its label file together, and the name inside then goes stale.
    names = [path.name, root.findtext("filename") or "", root.findtext("path") or ""]
    with _naming(path, "size"):
        width = root.findtext("size/width") or root.findtext("imagesize/ncols")
        height = root.findtext("size/height") or root.findtext("imagesize/nrows")
        entry = Entry(path, "Pascal VOC", names, _size(width, height))
    for number, item in enumerate(root.iterfind("object"), 1):
        if item.findtext("deleted", "").strip().lower() in _YES:
            continue
        with _naming(path, f"object {number}"):
            fields = {child.tag: child.text for child in item}
            fields |= {a.findtext("name", ""): a.findtext("value") for a in item.iter("attribute")}
            fields |= dict(re.findall(r"(\w+)=([^,]*)", item.findtext("attributes", "")))
            if (box := item.find("bndbox")) is not None:
                sides = {side.tag: side.text for side in box}
                x0, y0, x1, y1 = _bounds([(sides[f"x{e}"], sides[f"y{e}"]) for e in ("min", "max")])
                points: list[Any] = [(x0 - 1, y0 - 1), (x1, y1)]  # VOC counts pixels from 1.
            else:  # The web version of LabelMe draws polygons.
                points = [(p.findtext("x"), p.findtext("y")) for p in item.iterfind("polygon/pt")]
            entry.marks.append(_mark(item.findtext("name"), points, fields))
    return entry


def _imglab(path: Path, image: Element) -> Entry:
    with _naming(path, "an image"):
        name = image.attrib["file"]
        entry = Entry(path, "imglab", [name], _size(image.get("width"), image.get("height")))
    for number, box in enumerate(image.iterfind("box"), 1):
        with _naming(path, f"box {number} of {name}"):
            points = _corners([box.attrib[key] for key in ("left", "top", "width", "height")])
            entry.marks.append(_mark(box.findtext("label"), points, box.attrib))
    return entry


def _coco(path: Path, data: dict[str, Any]) -> list[Entry]:
    entries: dict[str, Entry] = {}
    with _naming(path, "categories, images and annotations"):
        classes = {str(item["id"]): item["name"] for item in data.get("categories") or []}
        images, annotations = list(data["images"]), list(data["annotations"])
    for number, image in enumerate(images, 1):
        with _naming(path, f"image {number}"):
            if str(image["id"]) in entries:
                raise ValueError(f"two images have the id {image['id']}")
            size = _size(image.get("width"), image.get("height"))
            entries[str(image["id"])] = Entry(path, "COCO", [str(image["file_name"])], size)
    for number, item in enumerate(annotations, 1):
        with _naming(path, f"annotation {number}"):
            photo, category = str(item["image_id"]), str(item["category_id"])
            if photo not in entries:
                raise ValueError(f"no image has the id {photo}")
            if classes and category not in classes:
                raise ValueError(f"no category has the id {category}")
            if item.get("bbox_mode", 1) != 1:  # Detectron2 numbers the layouts of a box.
                raise ValueError("its bbox_mode is not 1; use left, top, width, height")
            mark = _mark(classes.get(category, category), _corners(item["bbox"]), item)
            entries[photo].marks.append(mark)
    return list(entries.values())


def _labelme(path: Path, data: dict[str, Any]) -> Entry:
    with _naming(path, "the image"):
        size = _size(data.get("imageWidth"), data.get("imageHeight"))
        pixels = base64.b64decode(data.get("imageData") or "")
        names, shapes = [path.name, str(data.get("imagePath") or "")], list(data["shapes"])
    marks: dict[object, Mark] = {}
    for number, shape in enumerate(shapes, 1):
        with _naming(path, f"shape {number}"):
            kind, points, group = shape.get("shape_type"), shape["points"], shape.get("group_id")
            if kind == "circle":
                (x, y), radius = points[0], math.dist(*points)
                points = [(x - radius, y - radius), (x + radius, y + radius)]
            elif kind in ("point", "points", "line", "linestrip"):
                points, group = points[:1], None  # It is reported as having no area.
            elif kind not in (None, "rectangle", "polygon", "mask", "rotation"):
                raise ValueError(f"its shape_type is {kind!r}; draw a rectangle or a polygon")
            mark = _mark(shape["label"], points, shape)
            # Shapes of one class and one group are the visible pieces of one object.
            identity = number if group is None else (mark.label, group)
            other = marks.get(identity, mark)
            box = _bounds([mark.box[:2], mark.box[2:], other.box[:2], other.box[2:]])
            marks[identity] = Mark(mark.label, box, mark.ignored or other.ignored)
    return Entry(path, "LabelMe", names, size, list(marks.values()), pixels)


@contextmanager
def _naming(path: Path, place: str) -> Iterator[None]:
    """Turn whatever goes wrong with one part of a file into an error that says where."""
    try:
        yield
    except KeyError as error:
        raise ValueError(f"{path}, {place}: {error} is missing.") from error
    except DefusedXmlException as error:
        raise ValueError(f"{path} declares XML entities, which are not expanded.") from error
    except (ValueError, ParseError, RecursionError, yaml.YAMLError) as error:
        raise ValueError(f"{path}, {place}: {error}.") from error
    except (TypeError, AttributeError, LookupError) as error:
        raise ValueError(f"{path}, {place}: it is not laid out as this format asks.") from error


def _contents(path: Path) -> bytes:
    if path.stat().st_size > MAX_MEGABYTES * 10**6:
        raise ValueError(f"{path} is over the limit of {MAX_MEGABYTES} MB; export fewer photos.")
    return path.read_bytes()


def _mark(label: object, points: Sequence[Sequence[Any]], fields: dict[str, Any]) -> Mark:
    """The box round some points. The object's other `fields` may set it aside, or refuse it."""
    for name in ("attributes", "flags"):  # CVAT and LabelMe keep some fields one level down.
        if isinstance(fields.get(name), dict):
            fields = fields | fields[name]
    if "robndbox" in fields or _number(fields.get("rotation") or 0) % 180:
        raise ValueError("the box is rotated; export upright boxes or polygons")
    name = "" if label is None else unicodedata.normalize("NFC", str(label)).strip()
    if name == "__ignore__":  # LabelMe's name for a region that holds for every class.
        return Mark("", _bounds(points), True)
    flags = {str(fields.get(flag)).strip().lower() for flag in ("difficult", "iscrowd", "ignore")}
    is_ignored = bool(flags & _YES)
    return Mark(name if name or is_ignored else "object", _bounds(points), is_ignored)


def _bounds(points: Sequence[Sequence[Any]]) -> tuple[float, ...]:
    if not points:
        raise ValueError("it has no box")
    xs, ys = ([_number(point[axis]) for point in points] for axis in (0, 1))
    return min(xs), min(ys), max(xs), max(ys)


def _corners(box: Sequence[Any]) -> list[tuple[float, float]]:
    if len(box) != 4 or isinstance(box, str):
        raise ValueError(f"the box is {box!r}; use four numbers: left, top, width, height")
    left, top, width, height = map(_number, box)
    return [(left, top), (left + width, top + height)]


def _size(width: Any, height: Any) -> tuple[float, float]:
    return (_number(width), _number(height)) if width and height else (0, 0)


def _number(value: Any) -> float:
    try:
        if abs(number := float(value)) < 1e9:
            return number
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError(f"{str(value or '')[:40]!r} is not a usable number")
