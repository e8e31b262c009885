"""Getting the real data sets, by download or from a copy that you have.

A set is assembled and checked in a hidden folder, and then takes its name in one step. So a
download that is cut, corrupt or interrupted never looks complete, and two can run at once.
"""

import hashlib
import os
import shutil
import tempfile
import time
import uuid
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from .._support.progress import progress
from .._support.storage import data_folder, is_offline, user_path
from .catalogue import Dataset, find_dataset
from .contents import digest, extract, shortfall

_PATIENCE = 30  # seconds of silence before a server is given up
_ABANDONED = 24 * 3600  # seconds after which a half-made set can have no living owner
_RECEIPT = ".digest"


class DataUnavailableError(ValueError):
    """A real data set is not on this computer, and could not be downloaded."""


def dataset_folder(name: str) -> Path:
    """The folder of a data set, such as "flowers17" or "faces", which is downloaded on first use.

    Raises
    ------
    DataUnavailableError
        If the set is absent or incomplete and cannot be downloaded.
    """
    dataset = find_dataset(name)
    folder = data_folder() / dataset.name
    return download_dataset(name) if shortfall(dataset, folder) else folder


def download_dataset(name: str) -> Path:
    """Download a data set from the first address that gives a true copy, unless one is here."""
    dataset = find_dataset(name)
    folder = data_folder() / dataset.name
    if not (problem := fault(name, read_files=True)):
        return folder
    by_hand = f"`hogcourse data import {dataset.name} PATH` with a copy that you have"
    if is_offline():
        raise DataUnavailableError(
            f"The {dataset.name} data in {folder} is {problem}, and HOGCOURSE_OFFLINE forbids "
            f"downloads. Unset it and run `hogcourse data`, or run {by_hand}."
        )
    failures = []
    for mirror in dataset.mirrors:
        with _workshop(dataset) as workshop:
            try:
                files = []
                for download in mirror:
                    files.append(_retrieve(dataset, download.url, workshop))
                    extract(dataset, files[-1], workshop / "set")
                _check(dataset, workshop / "set", files)
            except (OSError, ValueError) as error:
                failures.append(f"{download.url}: {_reason(error)}")
            else:
                return _install(dataset, workshop / "set")
    raise DataUnavailableError(
        f"Could not download the {dataset.name} data ({'; '.join(failures)}). "
        f"Run `hogcourse data` to try again, or {by_hand}."
    )


def import_dataset(name: str, *sources: str | os.PathLike[str]) -> Path:
    """Copy a data set from folders, archives or files that together hold it; check every byte."""
    dataset = find_dataset(name)
    paths = [user_path(source).resolve(strict=True) for source in sources]
    with _workshop(dataset) as workshop:
        try:
            for path in paths:
                extract(dataset, path, workshop / "set")
            _check(dataset, workshop / "set", paths)
        except ValueError as error:
            raise ValueError(
                f"Could not import the {dataset.name} data: {error}. Name the folders or files "
                f"that hold all of it, as served at "
                f"{' and '.join(download.url for download in dataset.mirrors[0])}"
            ) from error
        return _install(dataset, workshop / "set")


def fault(name: str, *, read_files: bool = False) -> str | None:
    """What is wrong with this computer's copy of a set, or None. `read_files` checks each byte."""
    dataset = find_dataset(name)
    folder = data_folder() / dataset.name
    if not folder.is_dir():
        return "absent"
    if lack := shortfall(dataset, folder):
        return f"incomplete ({lack})"
    if read_files:
        receipt = folder / _RECEIPT
        installed = receipt.read_text(errors="replace") if receipt.exists() else None
        if digest(dataset, folder) not in (dataset.digest, installed):
            return "altered (a file has been changed, renamed or added)"
    return None


@contextmanager
def _workshop(dataset: Dataset) -> Iterator[Path]:
    """A temporary folder on the data folder's own disk, where renaming is one step."""
    home, prefix = data_folder(), f".unfinished-{dataset.name}-"
    try:
        home.mkdir(parents=True, exist_ok=True)
        workshop = tempfile.TemporaryDirectory(prefix=prefix, dir=home)
    except OSError as error:
        raise DataUnavailableError(
            f"Cannot put the {dataset.name} data in {home} ({error.strerror}). Ask that folder's "
            "owner to run `hogcourse data`, or set HOGCOURSE_DATA to a folder of your own."
        ) from error
    with workshop as path:
        for other in home.glob(f"{prefix}*"):  # left by a process that was killed
            with suppress(OSError):
                if time.time() - other.stat().st_mtime > _ABANDONED:
                    shutil.rmtree(other)
        yield Path(path)


def _retrieve(dataset: Dataset, url: str, workshop: Path) -> Path:
    import pooch  # slow to import, and needed only once on each computer
    import truststore

    path = workshop / PurePosixPath(url).name
    # As pip does, trust the system's certificates, which is where a school keeps its proxy's.
    truststore.inject_into_ssl()
    try:
        with progress(f"Downloading {dataset.name}", dataset.megabytes * 10**6, "B") as bar:
            download = pooch.HTTPDownloader(progressbar=bar, timeout=_PATIENCE, chunk_size=2**16)
            download(url, path, None)
    finally:
        truststore.extract_from_ssl()
    return path


def _is_original(dataset: Dataset, path: Path) -> bool:
    """Whether `path` is, byte for byte, a file that the set's makers serve."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        checksum = hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False))
    return checksum.hexdigest() in [download.md5 for download in dataset.mirrors[0]]


def _check(dataset: Dataset, folder: Path, sources: list[Path]) -> None:
    """Refuse anything but the right files, however packed, or the makers' own archives."""
    if lack := shortfall(dataset, folder):
        raise ValueError(lack)
    found = digest(dataset, folder)
    if found != dataset.digest and not all(_is_original(dataset, path) for path in sources):
        raise ValueError("its files differ from the originals")
    (folder / _RECEIPT).write_text(found)


def _install(dataset: Dataset, checked: Path) -> Path:
    """Give a checked copy the set's name. A faulty copy is moved aside, never deleted."""
    folder = data_folder() / dataset.name
    # Asked first, so that a good copy which another process installs meanwhile is left alone.
    if os.path.lexists(folder) and fault(dataset.name, read_files=True):
        aside = folder.with_name(f"{dataset.name}-replaced-{uuid.uuid4().hex[:6]}")
        with suppress(FileNotFoundError):  # another process has just moved it
            folder.rename(aside)
            warnings.warn(f"The faulty copy of {dataset.name} is now in {aside}.", stacklevel=3)
    try:
        checked.rename(folder)
    except OSError:
        if fault(dataset.name):
            raise
    return folder


def _reason(error: Exception) -> str:
    """A few words in place of the paragraph that a network error carries."""
    import requests

    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"error {error.response.status_code}"
    if isinstance(error, requests.exceptions.SSLError):
        return "its certificate is not trusted"
    if isinstance(error, requests.RequestException):
        return "the connection failed or was cut"
    return str(error)
