"""Pairing each label file under a path with its photo, and noting whatever is left over."""

import os
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

from .formats import FORMATS, YAML, Entry, read_json, read_settings, read_xml, read_yolo
from .locating import PhotoIndex, key
from .photos import Notes
from .splits import declared_parts, is_split_file, part_of, sources

_READERS = {".xml": read_xml, ".json": read_json}
_SETTINGS = ("labels.txt", "*.y*ml", "*.labels", "*.names", "classes.txt", "data*.yaml")
"""Where YOLO's class names may be. A later file overrides an earlier one."""


def root_of(path: Path) -> Path:
    """The folder that holds the labels to which a path leads."""
    if path.is_dir():
        return path
    if path.parent.parent.name == "ImageSets":
        return path.parents[2]
    named = [source for source, _ in sources(path) if source.exists()]
    if all(source.is_relative_to(path.parent) for source in named):
        return path.parent
    # This data.yaml lies apart from its data.
    shared = Path(os.path.commonpath([source.parent for source in named]))
    return shared.parent if shared.name == "images" else shared


def gather(
    path: Path, files: list[Path], index: PhotoIndex, notes: Notes
) -> tuple[dict[Path, list[Entry]], dict[Path, set[int]]]:
    """The entries of each photo that a path covers, and the parts that it declares for them."""
    if path.is_dir():
        by_photo = _pair(files, index, {}, notes)
        folders = {photo.parent for photo in by_photo}
        photos = [p for p in index.photos if p.is_relative_to(path) or p.parent in folders]
        _add_unlabelled(photos, by_photo, notes)
        return by_photo, declared_parts([f for f in files if is_split_file(f, index)], index, notes)
    if path.suffix.lower() in YAML:
        by_photo = _pair(files, index, read_settings(path), notes)
    elif path.suffix.lower() == ".txt" and key(path.name) not in index.namesakes:
        by_photo = _pair(files, index, {}, defaultdict(list))  # What a list omits needs no note.
    else:
        return _pair([path], index, {}, notes), {}
    declared = declared_parts([path], index, notes)
    photos = list(declared) if any(sources(path)) else index.photos
    _add_unlabelled(photos, by_photo, notes)
    return {photo: by_photo[photo] for photo in photos if photo in by_photo}, declared


def _pair(
    files: list[Path], index: PhotoIndex, settings: dict[str, Any], notes: Notes
) -> dict[Path, list[Entry]]:
    """Each photo's entries, all of one format. A file that embeds its photo stands for it."""

    @cache
    def settings_near(folder: Path, levels: int = 3) -> dict[str, Any]:
        found = dict(settings_near(folder.parent, levels - 1)) if levels else {}
        for pattern in _SETTINGS:
            for file in sorted(folder.glob(pattern)):
                if file.is_file() and not file.name.startswith("."):
                    found |= read_settings(file)
        return found

    entries = [entry for file in files for entry in _entries(file, index, notes)]
    by_photo: dict[Path, list[Entry]] = {}
    for entry in sorted(entries, key=lambda entry: FORMATS.index(entry.format)):
        photo = index.find(entry.file, entry.names) or (entry.file if entry.pixels else None)
        if photo is None:
            name = "" if entry.names[0] == entry.file.name else f"{entry.names[0]} in "
            notes["Skipped labels whose photo is missing"].append(f"{name}{entry.file}")
        elif photo in by_photo and by_photo[photo][0].format != entry.format:
            notes["Skipped labels that another format also gives"].append(entry.file)
        else:
            if entry.format == "YOLO":  # Only now is it certain that this text is a label file.
                entry.marks = read_yolo(entry.file, settings_near(entry.file.parent) | settings)
            by_photo.setdefault(photo, []).append(entry)
    return by_photo


def _add_unlabelled(photos: list[Path], by_photo: dict[Path, list[Entry]], notes: Notes) -> None:
    """In YOLO, a photo without a label file is empty. Elsewhere, nobody has labelled it yet."""
    folders = {photo.parent for photo, own in by_photo.items() if own[0].format == "YOLO"}
    above = {each for folder in folders for each in (folder, *folder.parents)}
    for photo in (photo for photo in photos if photo not in by_photo):
        shared = next((each for each in photo.parents if each in above), photo.parent)
        # images/empty is background; masks are not, nor is a test set that came without labels.
        is_among_images = shared in above and "images" in shared.parts[-2:]
        below = photo.parent.relative_to(shared)
        if photo.parent in folders or (is_among_images and part_of(str(below)) is None):
            by_photo[photo] = [Entry(photo, "YOLO", [photo.name])]
            notes["Took a photo without a YOLO file to hold no object"].append(photo)
        else:
            notes["Skipped a photo that has no labels"].append(photo)


def _entries(file: Path, index: PhotoIndex, notes: Notes) -> list[Entry]:
    suffix = file.suffix.lower()
    if suffix in _READERS:
        if not (entries := _READERS[suffix](file)):
            notes["Skipped a file that holds no boxes in a known format"].append(file)
        return entries
    is_about_set = file.name in _SETTINGS or key(file.name).startswith("readme")
    is_list = is_split_file(file, index) or "ImageSets" in file.parts[-3:]
    if suffix == ".txt" and (key(file.name) in index.namesakes or not (is_about_set or is_list)):
        return [Entry(file, "YOLO", [file.name])]
    return []
