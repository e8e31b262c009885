"""From a folder or a label file to the photos and boxes of one kind of object."""

import errno
import os
import unicodedata
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

import numpy as np

from ..._support.batches import map_batches
from ..._support.storage import user_path
from .formats import FORMATS, Entry, read_class_names, read_json, read_text, read_xml, read_yolo
from .locating import PhotoIndex, key, list_files
from .photos import LabelledPhoto, Labels
from .placing import place_boxes, stored_shape

_READERS = {".xml": read_xml, ".json": read_json}
_CLASS_FILES = ("data.yaml", "dataset.yaml", "classes.txt", "*.names", "*.yaml", "*.yml")

Notes = defaultdict[str, list[str]]
"""For each thing that was done, the files to which it was done."""


def read_labels(
    path: str | os.PathLike[str], label: str | None = None, *, prefer: str | None = None
) -> Labels:
    """Read Pascal VOC, COCO, YOLO, imglab or LabelMe labels, and find their photos.

    Parameters
    ----------
    path : path
        A folder, a label file, or a list of photos such as ``ImageSets/Main/train.txt``.
    label : str, optional
        The class to keep. It is needed only if there are several.
    prefer : str, optional
        The class to keep if there are several, it is among them, and no `label` is given.

    Raises
    ------
    ValueError
        Naming the file, and the line or object in it that is wrong.
    """
    notes: Notes = defaultdict(list)
    by_photo = _entries_by_photo(Path(os.path.abspath(user_path(path))), notes)  # noqa: PTH100 (keeps links)
    entries = [entry for own in by_photo.values() for entry in own]
    label = _choose_class(entries, label, prefer, path)
    photos = []
    shapes = map_batches(_try_shape, list(by_photo), "Reading", batch_size=64)
    for (picture, own), shape in zip(by_photo.items(), shapes, strict=True):
        if isinstance(shape, str):
            notes["Skipped an unreadable photo"].append(shape)
        else:
            photos.append(_labelled_photo(picture, own, shape, label, notes))
    labels = Labels(label or "object", photos, [_sentence(*note) for note in notes.items()])
    if not len(labels.boxes):
        raise ValueError(f"{path} has no usable box. {' '.join(labels.notes)}".strip())
    return labels


def _entries_by_photo(path: Path, notes: Notes) -> dict[Path | bytes, list[Entry]]:
    """Pair every entry with its photo."""
    if not path.exists():
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(path))
    folder = path if path.is_dir() else path.parent
    if path.is_file() and path.parent.parent.name == "ImageSets":
        folder = path.parents[2]
    files = list_files(folder)
    index = PhotoIndex(folder, files)
    suffix = path.suffix.lower() if path.is_file() else None
    is_single = suffix in _READERS or (suffix == ".txt" and index.has(path.name))
    if not is_single and suffix not in (None, ".txt", ".yaml", ".yml"):
        raise ValueError(f"{path} is not a label file; name a folder, or an XML or JSON file.")
    listed = _read_list(path) if suffix == ".txt" and not is_single else None
    entries = _read_entries([path] if is_single else files, index, notes)
    if not entries:
        raise ValueError(f"{path} holds no labels in any of these formats: {', '.join(FORMATS)}.")
    if listed is not None:
        entries = [entry for entry in entries if listed & set(map(key, entry.names))]
    by_photo: dict[Path | bytes, list[Entry]] = {}
    for entry in sorted(entries, key=lambda entry: FORMATS.index(entry.format)):
        if not (photo := index.find(entry) or entry.pixels):
            notes["Skipped labels whose photo is missing"].append(
                f"{entry.names[-1] or entry.names[0]} in {entry.file.name}"
            )
        elif by_photo.setdefault(photo, [entry])[0].format != entry.format:
            notes["Skipped labels that another format also gives"].append(entry.file.name)
        elif by_photo[photo][0] is not entry:
            by_photo[photo].append(entry)
    if not by_photo:
        raise ValueError(f"No photo that {path} names was found; put the photos beside the labels.")
    if not is_single:
        _add_unlabelled(by_photo, index, listed, notes)
    # The order of the photos must not depend on the format.
    return dict(sorted(by_photo.items(), key=lambda item: _name(*item)))


def _read_list(path: Path) -> set[str]:
    """The photos that a list names. VOC's lists for one class follow each name with 1, 0 or −1."""
    lines = [line.strip() for line in read_text(path).splitlines() if line.strip()]
    return {key(name) for line in lines for name in (line, line.rsplit(maxsplit=1)[0])}


def _read_entries(files: list[Path], index: PhotoIndex, notes: Notes) -> list[Entry]:
    @cache
    def classes_near(folder: Path, levels: int = 3) -> dict[int, str]:
        found = (file for pattern in _CLASS_FILES for file in sorted(folder.glob(pattern)))
        names = (read_class_names(file) for file in found if file.is_file() and file.name[0] != ".")
        return next(filter(None, names), {}) or (
            classes_near(folder.parent, levels - 1) if levels > 1 else {}
        )

    def read(file: Path) -> list[Entry]:
        return _READERS[file.suffix.lower()](file)

    structured = [file for file in files if file.suffix.lower() in _READERS]
    entries = [
        entry for own in map_batches(read, structured, "Reading", unit="file") for entry in own
    ]
    labelled = {key(name) for entry in entries for name in entry.names}
    for file in files:
        if file.suffix.lower() == ".txt" and index.has(file.name):
            if key(file.name) in labelled:
                notes["Skipped labels that another format also gives"].append(file.name)
            else:
                entries.append(read_yolo(file, classes_near(file.parent)))
    return entries


def _add_unlabelled(
    by_photo: dict[Path | bytes, list[Entry]],
    index: PhotoIndex,
    listed: set[str] | None,
    notes: Notes,
) -> None:
    """In YOLO, a photo without a label file is empty. Elsewhere, nobody has labelled it yet."""
    formats = {p.parent: own[0].format for p, own in by_photo.items() if isinstance(p, Path)}
    known = {(p.parent, key(p.name)) for p in by_photo if isinstance(p, Path)}
    for photo in index.photos:
        is_wanted = listed is None or key(photo.name) in listed
        if is_wanted and photo.parent in formats and (photo.parent, key(photo.name)) not in known:
            if formats[photo.parent] == "YOLO":
                by_photo[photo] = [Entry(photo, "YOLO", [photo.name])]
                notes["Took a photo without a YOLO file to hold no object"].append(photo.name)
            else:
                notes["Skipped a photo that has no labels"].append(photo.name)


def _choose_class(entries: list[Entry], label: str | None, prefer: str | None, path: object) -> str:
    marks = (mark for entry in entries for mark in entry.marks)
    counts = Counter(mark.label or "object" for mark in marks if not mark.ignored)
    if not counts:
        raise ValueError(f"{path} has no box, other than difficult ones and crowds; draw some.")
    if label is None and len(counts) == 1:
        return next(iter(counts))
    wanted = unicodedata.normalize("NFC", str(prefer if label is None else label)).strip()
    alike = [name for name in counts if name.casefold() == wanted.casefold()]
    if wanted in counts or len(alike) == 1:
        return wanted if wanted in counts else alike[0]
    listing = ", ".join(f"{name} ({count:,})" for name, count in sorted(counts.items()))
    problem = "several classes" if label is None else f"no class {label!r}"
    raise ValueError(f"{path} has {problem}. Choose one with --label: {listing}.")


def _try_shape(picture: Path | bytes) -> tuple[np.ndarray, int] | str:
    try:
        return stored_shape(picture)
    except (ValueError, OSError) as error:
        return str(error).rstrip(".")


def _labelled_photo(
    picture: Path | bytes,
    entries: list[Entry],
    shape: tuple[np.ndarray, int],
    label: str,
    notes: Notes,
) -> LabelledPhoto:
    name = _name(picture, entries)
    kept: dict[bool, list[np.ndarray]] = {False: [], True: []}
    for entry in entries:
        boxes, change = place_boxes(entry, *shape)
        if change:
            notes[change].append(name)
        for mark, box in zip(entry.marks, boxes.clip(0, np.tile(shape[0], 2)), strict=True):
            # imglab's ignored boxes often have no class, and then hold for every class.
            if (mark.label or "object") == label or (mark.ignored and not mark.label):
                if (box[2:] - box[:2]).min() > 1:
                    kept[mark.ignored].append(box)
                else:
                    notes["Skipped a box that has no area inside its photo"].append(name)
    # A box that is given twice is one object.
    boxes, ignored = (np.unique(np.reshape(own, (-1, 4)).round(1), axis=0) for own in kept.values())
    return LabelledPhoto(name, picture, boxes, ignored)


def _name(picture: Path | bytes, entries: list[Entry]) -> str:
    return picture.name if isinstance(picture, Path) else entries[0].file.name


def _sentence(action: str, names: list[str]) -> str:
    more = f" and {len(names) - 3:,} more" if len(names) > 3 else ""
    return f"{action}: {', '.join(names[:3])}{more}."
