"""A data set's files: picking them out of a folder or an archive, counting and hashing them."""

import fnmatch
import hashlib
import os
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath

from .catalogue import Dataset, Part

# Each is many times what the real sets need, and stops a wrong archive from filling the disk.
LARGEST_FILE = 20 * 2**20
LARGEST_SET = 500 * 2**20

_DAMAGED_ARCHIVE = (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError)


def shortfall(dataset: Dataset, folder: Path) -> str | None:
    """Say which files `folder` lacks, or None if it lacks none. Reads names, not contents."""
    for part in dataset.parts:
        found = len(_names(part, folder))
        if found < part.count:
            path = PurePosixPath(part.folder, part.pattern)
            return f"{path} is missing" if not found else f"{found} of {part.count} {path} found"
    return None


def digest(dataset: Dataset, folder: Path) -> str:
    """One SHA-256 of the names and contents of the set's files in `folder`."""
    whole = hashlib.sha256()
    for part in dataset.parts:
        for name in _names(part, folder):
            content = (folder / part.folder / name).read_bytes()
            if name.endswith((".txt", ".xml", "LICENSE")):  # Git on Windows changes line endings
                content = content.replace(b"\r\n", b"\n")
            whole.update(os.fsencode(name) + b"\0" + hashlib.sha256(content).digest())
    return whole.hexdigest()


def extract(dataset: Dataset, source: Path, folder: Path) -> None:
    """Copy the set's files into `folder` from a folder, a zip or tar archive, or a single file.

    They may lie at any depth in `source`. An archive never chooses where a file goes: the
    destination is a folder from the catalogue plus a plain file name, and links are ignored.
    """
    total = 0
    try:
        for path, size, open_file in _files(dataset, source):
            place = _place(dataset, path)
            if place is None or (folder / place).exists():
                continue
            total += size
            if size > LARGEST_FILE or total > LARGEST_SET:
                raise ValueError(f"{source.name} holds far more than the real set does")
            (folder / place).parent.mkdir(parents=True, exist_ok=True)
            with open_file() as file:
                (folder / place).write_bytes(file.read(size))
    except _DAMAGED_ARCHIVE as error:
        raise ValueError(f"{source.name} is not a whole, readable zip or tar archive") from error


def _files(dataset: Dataset, source: Path) -> Iterator[tuple[str, int, Callable]]:
    """The path, size and opener of each ordinary file in `source`."""
    if source.is_dir() or _place(dataset, source.as_posix()):
        for path in sorted(source.rglob("*")) if source.is_dir() else [source]:
            if path.is_file():
                yield path.as_posix(), path.stat().st_size, partial(path.open, "rb")
    elif zipfile.is_zipfile(source):
        with zipfile.ZipFile(source) as zipped:
            for entry in zipped.infolist():
                if not entry.is_dir():
                    yield entry.filename, entry.file_size, partial(zipped.open, entry)
    else:
        with tarfile.open(source) as tar:
            for member in tar:
                if member.isfile():
                    yield member.name, member.size, partial(tar.extractfile, member)


def _place(dataset: Dataset, path: str) -> Path | None:
    """Where the file at `path` belongs within the set, or None if it is no part of it."""
    parent, _, name = path.replace("\\", "/").rpartition("/")
    for part in dataset.parts:
        if _matches(part, name) and (not part.folder or f"/{parent}".endswith(f"/{part.folder}")):
            return Path(part.folder, name)
    return None


def _names(part: Part, folder: Path) -> list[str]:
    place = folder / part.folder
    names = [path.name for path in place.iterdir()] if place.is_dir() else []
    return sorted(name for name in names if _matches(part, name))


def _matches(part: Part, name: str) -> bool:
    # A dot starts the shadow files that macOS adds; on Windows a colon would name a drive.
    return fnmatch.fnmatchcase(name, part.pattern) and not name.startswith(".") and ":" not in name
