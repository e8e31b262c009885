"""The parts of a ready-made split, from YOLO's ``data.yaml``, lists of photos and folders."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from ..subfolders import TEST, TRAIN, VALIDATION, part_named
from .formats import YAML, Entry, read_settings, read_text
from .locating import PhotoIndex, key, place
from .photos import Notes

_PARTS = {"train": TRAIN, "val": VALIDATION, "valid": VALIDATION, "test": TEST}
_NOT_FOUND = "Did not find something that a split names"


def part_of(*paths: str) -> int | None:
    """The part that these paths name first, each read from its innermost folder outwards."""
    parts = (part_named(name) for path in paths for name in reversed(place(path)))
    return next((part for part in parts if part is not None), None)


def is_split_file(file: Path, index: PhotoIndex) -> bool:
    """Whether a file may declare a split. VOC's lists for one class or another task do not."""
    if file.parent.parent.name == "ImageSets":
        return file.parent.name == "Main" and file.name.removesuffix(".txt") in _PARTS
    is_list = file.suffix.lower() == ".txt" and key(file.name) not in index.namesakes
    return file.suffix.lower() in YAML or (is_list and part_named(file.stem) is not None)


def sources(file: Path) -> Iterator[tuple[Path, int]]:
    """The folders and lists that a YAML file names, or else the file itself, with their parts."""
    if file.suffix.lower() not in YAML:
        yield file, part_named(file.stem) or TRAIN
        return
    settings = read_settings(file)
    for name, part in _PARTS.items():
        paths = settings.get(name, "")
        for path in paths if isinstance(paths, list) else [paths]:
            if path not in ("", "null", "~"):
                yield _locate(file.parent, str(settings.get("path", "")), str(path)), part


def declared_parts(files: list[Path], index: PhotoIndex, notes: Notes) -> dict[Path, set[int]]:
    """The photos that these lists and YAML files name, and the parts in which they put each."""
    parts = defaultdict(set)
    for source, part in dict.fromkeys(each for file in files for each in sources(file)):
        photos = [photo for photo in index.photos if photo.is_relative_to(source)]
        if source.is_file():
            for line in filter(str.strip, read_text(source).splitlines()):
                # VOC's lists for one class follow each name with 1, 0 or −1.
                if photo := index.find(source, [line, re.sub(r"\s+(-?1|0)\s*$", "", line)]):
                    photos.append(photo)
                else:
                    notes[_NOT_FOUND].append(f"{line} in {source.name}")
        elif not photos:
            notes[_NOT_FOUND].append(source)
        for photo in photos:
            parts[photo].add(part)
    return dict(parts)


def choose_parts(
    by_photo: dict[Path, list[Entry]], declared: dict[Path, set[int]], root: Path, notes: Notes
) -> dict[Path, int]:
    """Each photo's part: as declared, or else as its label file or its folders are named."""
    parts = {}
    for photo, entries in by_photo.items():
        named = {_named_part(photo, entry, root) for entry in entries}
        claims = declared.get(photo) or {part for part in named if part is not None}
        parts[photo] = min(claims, default=TRAIN)
        if len(claims) > 1:
            notes["Kept a photo that is in two parts of the split in the earlier"].append(photo)
    # With nothing to learn from, as in test/ alone, there is no split.
    return parts if TRAIN in parts.values() else dict.fromkeys(parts, TRAIN)


def _named_part(photo: Path, entry: Entry, root: Path) -> int | None:
    shared_file = entry.file.stem if entry.format in ("COCO", "imglab") else ""
    return part_of(shared_file, *(os.path.relpath(f.parent, root) for f in (entry.file, photo)))


def _locate(home: Path, root: str, path: str) -> Path:
    """Where a path in ``data.yaml`` leads now: its longest ending that exists beside that file."""
    stated = Path(root.replace("\\", "/"), path.replace("\\", "/"))
    endings = [home.joinpath(*stated.parts[start:]) for start in range(len(stated.parts))]
    if stated.is_absolute() or path.startswith(".."):  # Roboflow writes ../train for ./train.
        endings = endings[1:]
    return Path(os.path.normpath(next(filter(os.path.exists, endings), home / stated)))
