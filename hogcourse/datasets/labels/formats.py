"""Pascal VOC, COCO, YOLO, imglab and LabelMe files, each turned into the same plain entries.

The common readers are no help here: neither globox nor supervision reads imglab or keeps VOC's
"difficult" mark, without which such objects would be learned as background.
"""

import base64
import json
import math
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


class Mark(NamedTuple):
    """A class name (which may be empty), a box, and whether the box is to be ignored."""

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
    """Read a text file as Windows, macOS or Linux saved it."""
    if path.stat().st_size > MAX_MEGABYTES * 10**6:
        raise ValueError(f"{path} is over the limit of {MAX_MEGABYTES} MB; export fewer photos.")
    text = from_bytes(path.read_bytes(), threshold=1, cp_isolation=["utf_8", "utf_16", "cp1252"])
    if text.best() is None:
        raise ValueError(f"{path} is not a text file; save it again as UTF-8.")
    return str(text.best()).strip("\ufeff\x1a")


def read_xml(path: Path) -> list[Entry]:
    """Read a Pascal VOC, LabelMe or imglab file. Any other XML gives no entries."""
    try:
        root = ElementTree.fromstring(read_text(path).strip())
    except ParseError as error:
        raise ValueError(f"{path} is not well-formed XML ({error}); mend it.") from error
    except DefusedXmlException as error:
        raise ValueError(f"{path} declares XML entities, which are not expanded.") from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]  # A namespace changes nothing.
    if root.tag == "dataset":
        return [_imglab(path, image) for image in root.iterfind("images/image")]
    return [_voc(path, root)] if root.tag == "annotation" else []


def read_json(path: Path) -> list[Entry]:
    """Read a COCO or LabelMe file. Any other JSON gives no entries."""
    try:
        data = json.loads(read_text(path))
    except (json.JSONDecodeError, RecursionError) as error:
        raise ValueError(f"{path} is not well-formed JSON ({error}); mend it.") from error
    keys = data.keys() if isinstance(data, dict) else set()
    if {"images", "annotations"} <= keys:
        return _coco(path, data)
    return [_labelme(path, data)] if "shapes" in keys else []


def read_yolo(path: Path, classes: dict[int, str]) -> Entry:
    """Read lines of a class number and then a box's centre and size, or a polygon's corners.

    All are shares of the picture's width and height, so the entry's size is 1 by 1.
    """
    entry = Entry(path, "YOLO", [path.name], (1, 1))
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if not (words := line.partition("#")[0].split()):
            continue
        with _naming(path, f"line {number}"):
            index, *values = map(_number, words)
            if index < 0 or index % 1 or (classes and index not in classes):
                known = f"one of the {len(classes)} classes" if classes else "a whole number from 0"
                raise ValueError(f"the class is {words[0]}, which is not {known}")
            if len(values) in (4, 5):  # The fifth is a confidence.
                x, y, width, height = values = values[:4]
                points = [(x - width / 2, y - height / 2), (x + width / 2, y + height / 2)]
            elif len(values) >= 6 and len(values) % 2 == 0:
                points = list(zip(values[::2], values[1::2], strict=True))
            else:
                raise ValueError(f"it has {len(words)} values; use: class x y width height")
            if max(map(abs, values)) > 2:
                raise ValueError("YOLO needs shares of the picture's size, from 0 to 1, not pixels")
            entry.marks.append(_mark(classes.get(int(index), int(index)), points))
    return entry


def read_class_names(path: Path) -> dict[int, str]:
    """Read YOLO's class names, from a list of one to a line or from ``names`` in a YAML file."""
    text = read_text(path)
    if path.suffix.lower() not in (".yaml", ".yml"):
        return dict(enumerate(text.strip().splitlines()))
    if "names" not in text:  # Some other program's settings may lie near the labels.
        return {}
    with _naming(path, "names"):
        # This loader keeps a class called "no" as text.
        data = yaml.load(text, yaml.BaseLoader)
        names = data.get("names", []) if isinstance(data, dict) else []
        pairs = enumerate(names) if isinstance(names, list) else names.items()
        return {int(index): name.strip() for index, name in pairs}


def _voc(path: Path, root: Element) -> Entry:
    # People rename a photo and its label file together, and the name inside then goes stale.
    names = [path.name, root.findtext("filename") or "", root.findtext("path") or ""]
    with _naming(path, "size"):
        size = _size(root.findtext("size/width"), root.findtext("size/height"))
    entry = Entry(path, "Pascal VOC", names, size)
    for number, item in enumerate(root.iterfind("object"), 1):
        if _is_set(item.findtext("deleted")):
            continue
        with _naming(path, f"object {number}"):
            if (box := item.find("bndbox")) is not None:
                sides = {side.tag: side.text for side in box}
                x0, y0, x1, y1 = _bounds([(sides[f"x{e}"], sides[f"y{e}"]) for e in ("min", "max")])
                points: list[Any] = [(x0 - 1, y0 - 1), (x1, y1)]  # VOC counts pixels from 1.
            else:  # The web version of LabelMe draws polygons.
                points = [(p.findtext("x"), p.findtext("y")) for p in item.iterfind("polygon/pt")]
            is_difficult = _is_set(item.findtext("difficult"))
            entry.marks.append(_mark(item.findtext("name"), points, is_difficult))
    return entry


def _imglab(path: Path, image: Element) -> Entry:
    with _naming(path, "an image"):
        name = image.attrib["file"]
        entry = Entry(path, "imglab", [name], _size(image.get("width"), image.get("height")))
    for number, box in enumerate(image.iterfind("box"), 1):
        with _naming(path, f"box {number} of {name}"):
            points = _corners([box.attrib[key] for key in ("left", "top", "width", "height")])
            is_ignored = _is_set(box.get("ignore")) or _is_set(box.get("difficult"))
            entry.marks.append(_mark(box.findtext("label"), points, is_ignored))
    return entry


def _coco(path: Path, data: dict[str, Any]) -> list[Entry]:
    with _naming(path, "categories"):
        classes = {str(item["id"]): item["name"] for item in data.get("categories") or []}
    entries: dict[str, Entry] = {}
    with _naming(path, "images and annotations"):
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
            is_crowd = _is_set(item.get("iscrowd")) or _is_set(item.get("ignore"))
            mark = _mark(classes.get(category, category), _corners(item["bbox"]), is_crowd)
            entries[photo].marks.append(mark)
    return list(entries.values())


def _labelme(path: Path, data: dict[str, Any]) -> Entry:
    with _naming(path, "the image"):
        size = _size(data.get("imageWidth"), data.get("imageHeight"))
        pixels = base64.b64decode(data.get("imageData") or "")
        names, shapes = [path.name, str(data.get("imagePath") or "")], list(data["shapes"])
    entry = Entry(path, "LabelMe", names, size, pixels=pixels)
    for number, shape in enumerate(shapes, 1):
        with _naming(path, f"shape {number}"):
            kind, points = shape.get("shape_type"), shape["points"]
            if kind == "circle":
                (x, y), radius = points[0], math.dist(*points)
                points = [(x - radius, y - radius), (x + radius, y + radius)]
            elif kind in ("point", "points", "line", "linestrip"):
                points = points[:1]  # It encloses nothing, so it is reported as having no area.
            flags = shape | (shape.get("flags") or {})
            is_ignored = any(_is_set(flags.get(key)) for key in ("difficult", "iscrowd", "ignore"))
            entry.marks.append(_mark(shape["label"], points, is_ignored))
    return entry


@contextmanager
def _naming(path: Path, place: str) -> Iterator[None]:
    """Turn whatever goes wrong with one part of a file into an error that says where."""
    try:
        yield
    except KeyError as error:
        raise ValueError(f"{path}, {place}: {error} is missing.") from error
    except (ValueError, yaml.YAMLError) as error:
        raise ValueError(f"{path}, {place}: {error}.") from error
    except (TypeError, AttributeError, IndexError) as error:
        raise ValueError(f"{path}, {place}: it is not laid out as this format asks.") from error


def _mark(label: object, points: Sequence[Sequence[Any]], ignored: bool = False) -> Mark:
    name = "" if label is None else unicodedata.normalize("NFC", str(label)).strip()
    return Mark(name, _bounds(points), ignored)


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


def _is_set(flag: object) -> bool:
    return str(flag).strip().lower() in ("1", "1.0", "true", "yes")
