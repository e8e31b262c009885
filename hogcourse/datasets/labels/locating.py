"""Finding the photo that a label file or a list means, after a folder has been moved or copied."""

import os
import re
import unicodedata
from collections import defaultdict
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path, PureWindowsPath

from ..subfolders import is_litter, part_named, walk

PICTURE_SUFFIXES = frozenset(
    ".jpg .jpeg .jpe .jfif .png .gif .tif .tiff .bmp .webp .avif .heic .heif .ppm .pgm .jp2".split()  # noqa: SIM905
)
MAX_FILES = 500_000
_PHOTO_FOLDERS = "(jpeg|png)?images|imgs?|photos|pictures"
_LABEL_FOLDERS = "(label|ann|annot|annotation|xml|json|txt)s?|imagesets|main"


def list_files(folder: Path, passed_over: list[str] | None = None) -> list[Path]:
    """The files at any depth under a readable folder, with notes on what is passed over."""
    files = []
    with suppress(OSError):
        files = list(islice(walk(folder, [] if passed_over is None else passed_over), MAX_FILES))
    if len(files) == MAX_FILES:
        raise ValueError(f"{folder} holds {MAX_FILES:,} files or more; name a smaller folder.")
    # Links may lead to one folder twice.
    last_first = reversed(dict.fromkeys(file.parent for file in files))
    folders = set({parent.resolve(): parent for parent in last_first}.values())
    return [file for file in files if file.parent in folders]


def is_photo(file: Path) -> bool:
    """Whether a file has the extension of a picture."""
    return file.suffix.lower() in PICTURE_SUFFIXES


def key(name: str) -> str:
    """A file's name without its folders, extension or case, on any system.

    Examples
    --------
    >>> key("C:/Users/me/IMG_1.JPG"), key("img_1.xml"), key("shot.2")
    ('img_1', 'img_1', 'shot.2')
    """
    path = PureWindowsPath(_plain(name))
    return path.stem if path.suffix in {*PICTURE_SUFFIXES, ".xml", ".json", ".txt"} else path.name


@lru_cache(4096)
def place(folder: Path | str) -> tuple[str, ...]:
    """A folder's path without the words for photos and labels, so that partners are equal.

    Examples
    --------
    >>> place("cats/images/val"), place("cats/val_labels")
    (('cats', 'val'), ('cats', 'val'))
    """
    kinds = rf"(^|[ _-])({_PHOTO_FOLDERS}|{_LABEL_FOLDERS})($|[ _-])"
    names = (re.sub(kinds, "", name) for name in PureWindowsPath(_plain(str(folder))).parts)
    return tuple(filter(None, names))


class PhotoIndex:
    """The photos under a folder of labels, and in the places beside it where tools keep them."""

    def __init__(self, folder: Path, files: list[Path]) -> None:
        self.photos = sorted(set(filter(is_photo, files + _files_beside(folder, files))))
        self.namesakes = defaultdict(list)
        for photo in self.photos:
            self.namesakes[key(photo.name)].append(photo)
        self._folders = {name for photo in self.photos for name in place(photo.parent)}
        taken = {(place(photo.parent), key(photo.name)) for photo in self.photos}
        paired = (file for file in files if (place(file.parent), key(file.name)) in taken)
        self._paired = {(file.parent, file.suffix) for file in paired}

    def find(self, file: Path, names: list[str]) -> Path | None:
        """The photo that a file means by the first of these names that fits one."""
        names = [name.strip().replace("\\", "/") for name in names if name]
        for name in names:
            stated = Path(os.path.normpath(file.parent / name))
            exists = is_photo(stated) and os.path.isfile(stated)  # noqa: PTH113 (never raises)
            # An absolute path may lead to an older copy of the folder, so it is the last resort.
            if exists and not (Path(name).is_absolute() and key(name) in self.namesakes):
                return stated
            best = self._closest(file, name, is_strict=names[0] == file.name)
            if "/" in name and not Path(name).is_absolute() and os.path.isdir(stated.parent):  # noqa: PTH112
                best = [photo for photo in best if photo.parent == stated.parent]  # Not stale.
            best = [photo for photo in best if photo.name in names] or best
            if len(best) > 1:
                raise ValueError(f"{file} could mean {best[0]} or {best[1]}; rename one.")
            if best:
                return best[0]
        return None

    def _closest(self, file: Path, name: str, is_strict: bool) -> list[Path]:
        """The photos of this name whose folders agree best with the file's and the name's."""
        here, stated = place(file.parent), place(name)[:-1]
        # If other labels lie with their photos here, this one's photo must too.
        is_strict &= (file.parent, file.suffix) in self._paired
        # Of a stale path, trust the last part that it names and the other folders that still exist.
        parts = [folder for folder in stated if _is_part(folder)]
        clues = {*here, *parts[-1:], *(self._folders & set(stated) - set(parts))}
        if not stated and _is_part(ending := _plain(file.stem).rpartition("_")[2]):
            clues |= self._folders & {ending}  # instances_val2017.json describes val2017.
        by_fit = defaultdict(list)
        for photo in self.namesakes.get(key(name), []):
            there = set(place(photo.parent))
            # Paths that fork, as train/ and test/ do, belong to different photos.
            is_in_line = there <= clues or clues <= there
            may_be_mask = is_photo(Path(name)) and not _plain(name).endswith(photo.suffix.lower())
            if there == set(here) or (is_in_line and not is_strict and not may_be_mask):
                by_fit[len(there & clues), there <= clues].append(photo)
        return by_fit[max(by_fit)] if by_fit else []


def _files_beside(folder: Path, files: list[Path]) -> list[Path]:
    """Such as those of ``JPEGImages`` for ``Annotations``, or ``images/val`` for ``labels/val``."""
    if folder.parent.name == "labels":
        return list_files(folder.parent.with_name("images") / folder.name)
    named = {file.stem.lower().rpartition("_")[2] for file in files if file.suffix == ".json"}
    found = []
    for sibling in folder.parent.iterdir() if os.access(folder.parent, os.R_OK) else []:
        if re.fullmatch(_PHOTO_FOLDERS, sibling.name.lower()) or sibling.name.lower() in named:
            found += list_files(sibling)
        elif folder.name.lower() in ("annotations", "labels") and not is_litter(sibling.name):
            found.append(sibling)
    return found


def _is_part(name: str) -> bool:
    return part_named(name) is not None


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip()).lower()
