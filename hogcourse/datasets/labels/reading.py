"""From a folder or a label file to the photos and boxes of one kind of object."""

import errno
import os
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ..._support.progress import progress
from ..._support.storage import user_path
from .formats import FORMATS, Entry
from .locating import PhotoIndex, is_photo, list_files
from .pairing import gather, root_of
from .photos import LabelledPhoto, Labels, Notes
from .placing import place_boxes, stored_shape
from .splits import choose_parts

NAMES_IN_A_NOTE = 3


def read_labels(
    path: str | os.PathLike[str], label: str | None = None, *, prefer: str | None = None
) -> Labels:
    """Read Pascal VOC, COCO, YOLO, imglab or LabelMe labels, and find their photos.

    Parameters
    ----------
    path : path
        A folder, a label file, YOLO's ``data.yaml``, or a list of photos such as ``train.txt``.
    label : str, optional
        The class to keep. It is needed only if there are several.
    prefer : str, optional
        The class to keep if there are several, it is among them, and no `label` is given.

    Raises
    ------
    ValueError
        Naming the file, and the line or object in it that is wrong.
    """
    path = Path(os.path.abspath(user_path(path)))  # noqa: PTH100 (keeps links)
    if not path.exists():
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(path))
    notes: Notes = defaultdict(list)
    passed_over: list[str] = []
    root, photos = root_of(path), []
    with progress("Reading the labels"):
        files = list_files(root, passed_over if path == root else None)
        by_photo, declared = gather(path, files, PhotoIndex(root, files), notes)
        if not by_photo:
            raise ValueError(
                f"{path} holds no labels in any of these formats: {', '.join(FORMATS)}; or their "
                f"photos are neither beside them nor in images. {' '.join(_sentences(notes, root))}"
            )
        parts = choose_parts(by_photo, declared, root, notes)
        entries = [entry for own in by_photo.values() for entry in own]
        label = _choose_class(entries, label, prefer, path)
        # A photo may have one file for each class.
        own_files = {e.file for e in entries for mark in e.marks if mark.label == label}
        for photo in sorted(by_photo, key=lambda photo: (photo.name, photo)):
            own = [e for e in by_photo[photo] if e.file in own_files] or by_photo[photo][:1]
            picture = photo if is_photo(photo) else own[0].pixels
            try:
                shape = stored_shape(picture)
            except (ValueError, OSError) as error:
                notes["Skipped an unreadable photo"].append(str(error).rstrip("."))
            else:
                boxes, ignored = _boxes(photo, own, shape, label, notes)
                photos.append(LabelledPhoto(photo.name, picture, boxes, ignored, parts[photo]))
    labels = Labels(label, photos, [*_sentences(notes, root), *passed_over])
    if not len(labels.boxes):
        raise ValueError(f"{path} has no usable box. {' '.join(labels.notes)}".strip())
    return labels


def _choose_class(entries: list[Entry], label: str | None, prefer: str | None, path: object) -> str:
    marks = (mark for entry in entries for mark in entry.marks)
    counts = Counter(mark.label for mark in marks if not mark.ignored)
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


def _boxes(
    photo: Path, entries: list[Entry], shape: tuple[np.ndarray, int], label: str, notes: Notes
) -> tuple[np.ndarray, np.ndarray]:
    """A photo's boxes of one class, and those to ignore. Two files must agree on them."""
    by_file: dict[Path, set[tuple[float, ...]]] = {entry.file: set() for entry in entries}
    for entry in entries:
        boxes, change = place_boxes(entry, *shape)
        if change:
            notes[change].append(photo)
        if not entry.marks and entry.format in ("COCO", "imglab"):
            # These files list a photo whether or not anybody has looked at it.
            notes["Took a photo that is listed without a box to hold no object"].append(photo)
        for mark, box in zip(entry.marks, boxes.clip(0, np.tile(shape[0], 2)), strict=True):
            if mark.label not in (label, ""):
                continue
            if (box[2:] - box[:2]).min() > 1:
                by_file[entry.file].add((*box.round(1), mark.ignored))
            else:
                notes["Skipped a box that has no area inside its photo"].append(photo.name)
    (first, kept), *others = by_file.items()
    for file, rival in others:
        if rival != kept:
            raise ValueError(f"{first} and {file} label {photo.name} differently; remove one.")
    rows = np.reshape(sorted(kept), (-1, 5))
    return rows[rows[:, 4] == 0, :4], rows[rows[:, 4] == 1, :4]


def _sentences(notes: Notes, root: Path) -> Iterator[str]:
    for action, files in notes.items():
        names = [str(file).replace(f"{root}{os.sep}", "") for file in files[:NAMES_IN_A_NOTE]]
        more = f" and {len(files) - len(names):,} more" if len(files) > len(names) else ""
        yield f"{action}: {', '.join(names)}{more}."
