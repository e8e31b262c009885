"""Finding label files, and the photos that they name, after a folder has been moved or copied."""

import os
import unicodedata
from collections import defaultdict
from itertools import takewhile
from pathlib import Path, PureWindowsPath

from ..subfolders import is_litter
from .formats import Entry

PICTURE_SUFFIXES = frozenset(
    ".jpg .jpeg .jpe .jfif .png .gif .tif .tiff .bmp .webp .avif .heic .heif .ppm .pgm .jp2".split()  # noqa: SIM905
)
MAX_FILES = 500_000
_PHOTO_FOLDERS = {"images", "jpegimages", "pngimages", "img", "imgs", "photos", "pictures"}


def list_files(folder: Path) -> list[Path]:
    """The files at any depth under a folder, in a fixed order and without system litter."""
    files: list[Path] = []
    seen = set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        real = Path(parent).resolve()
        if real in seen:  # A link may lead back up.
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not is_litter(name))
        files += [Path(parent, name) for name in sorted(names) if not is_litter(name)]
        if len(files) > MAX_FILES:
            raise ValueError(f"{folder} holds over {MAX_FILES:,} files; name a smaller folder.")
    return files


def key(name: str) -> str:
    """A file's name without its folders, extension or case, on any system.

    Examples
    --------
    >>> key("C:/Users/me/IMG_1.JPG"), key("img_1.xml"), key("shot.2")
    ('img_1', 'img_1', 'shot.2')
    """
    path = PureWindowsPath(_plain(name))
    return path.stem if path.suffix in {*PICTURE_SUFFIXES, ".xml", ".json", ".txt"} else path.name


class PhotoIndex:
    """The photos under a folder of labels, and in the places beside it where tools keep them."""

    def __init__(self, folder: Path, files: list[Path]) -> None:
        beside = [file for place in _places_beside(folder, files) for file in list_files(place)]
        if _plain(folder.name) in ("annotations", "labels"):
            beside += [file for file in folder.parent.iterdir() if not is_litter(file.name)]
        self.photos = sorted({f for f in files + beside if f.suffix.lower() in PICTURE_SUFFIXES})
        self._by_key = defaultdict(list)
        for photo in self.photos:
            self._by_key[key(photo.name)].append(photo)

    def has(self, name: str) -> bool:
        """Whether a photo goes by this name."""
        return key(name) in self._by_key

    def find(self, entry: Entry) -> Path | None:
        """The photo that an entry means. Of several namesakes, the one whose path fits best."""
        for name in filter(None, entry.names):
            stated = Path(os.path.normpath(entry.file.parent / name.strip().replace("\\", "/")))
            is_photo = stated.suffix.lower() in PICTURE_SUFFIXES and os.path.isfile(stated)  # noqa: PTH113 (never raises)
            # An absolute path may lead to an older copy of the folder, so it is the last resort.
            if is_photo and not (Path(name).is_absolute() and self.has(name)):
                return stated
            fits = {photo: _fit(photo, entry) for photo in self._by_key.get(key(name), [])}
            best = [photo for photo, fit in fits.items() if fit == max(fits.values())]
            if len(best) > 1:
                raise ValueError(
                    f"{entry.file} could mean {best[0]} or {best[1]}; rename or remove one."
                )
            if best:
                return best[0]
        return None


def _places_beside(folder: Path, files: list[Path]) -> list[Path]:
    """Such as ``JPEGImages`` for ``Annotations``, and ``images/val`` for ``labels/val``."""
    if folder.parent.name == "labels":
        return [folder.parent.with_name("images") / folder.name]
    # COCO's instances_val2017.json describes the folder val2017.
    named = {file.stem.lower().rpartition("_")[2] for file in files if file.suffix == ".json"}
    siblings = folder.parent.iterdir() if os.access(folder.parent, os.R_OK) else []
    return [place for place in siblings if place.name.lower() in _PHOTO_FOLDERS | named]


def _fit(photo: Path, entry: Entry) -> tuple[int, ...]:
    """How well a photo's path agrees with the label file's, and with the paths inside that."""
    parts = _parts(photo)
    stated = max(_shared(parts[::-1], _parts(name)[::-1]) for name in entry.names)
    own = [*_parts(entry.file.parent), entry.file.stem.lower().rpartition("_")[2]]
    is_plain = bool(_PHOTO_FOLDERS & set(parts[-3:]))  # Masks share their photos' names.
    return stated * (stated > 1), len(set(parts) & set(own)), stated, is_plain, -len(parts)


def _shared(one: list[str], other: list[str]) -> int:
    return len(list(takewhile(bool, map(str.__eq__, one, other))))


def _parts(path: str | Path) -> list[str]:
    return list(PureWindowsPath(_plain(str(path))).parts)


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip()).lower()
