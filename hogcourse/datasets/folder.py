"""Your own pictures: a folder with one subfolder for each class."""

import os
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .._support.batches import map_batches
from .._support.storage import user_path
from .collection import PictureSet, Split
from .copies import Signature, group_relatives, signature
from .splitting import deal_folds, fair_parts
from .subfolders import TEST, TRAIN, VALIDATION, place_files, walk

MAX_PICTURES = 10_000
"""The Fisher vectors of this many take 1.6 GB, and training needs a second copy."""


@dataclass(frozen=True, repr=False, kw_only=True)
class PictureFolder(PictureSet):
    """A :class:`PictureSet` with one split, read from a folder.

    Attributes
    ----------
    groups : (pictures,) ndarray of int
        A photo and its relatives share a number.
    has_own_split : bool
        Whether the split came ready-made, in folders such as ``train`` and ``test``.
    """

    groups: np.ndarray
    has_own_split: bool


class _Photo(NamedTuple):
    path: Path
    name: str
    part: int
    signature: Signature


def load_folder(folder: str | os.PathLike[str], seed: int = 0) -> tuple[PictureFolder, list[str]]:
    """Read a folder of classes. Unless it comes split, hold out a quarter of each for testing.

    A photo that is there twice counts once. Its relatives, which are altered copies and
    consecutive frames, are all kept, and stay on one side of the split.

    Returns
    -------
    dataset : PictureFolder
    notes : list of str
        Each file that was left out or moved to the training side, and why.
    """
    root, notes = user_path(folder), list[str]()
    files = list(islice(walk(root, notes), MAX_PICTURES + 1))
    if len(files) > MAX_PICTURES:
        raise ValueError(f"{folder} holds over {MAX_PICTURES:,} files, the limit; use a sample.")
    photos = _without_repeats(_read(root, files, notes), notes)
    _require_enough(folder, Counter(photo.name for photo in photos), notes)
    names, labels = np.unique([photo.name for photo in photos], return_inverse=True)
    paths = [str(photo.path) for photo in photos]
    groups = group_relatives([photo.signature for photo in photos], labels, paths)
    parts = fair_parts([photo.part for photo in photos], groups, paths, notes)
    for index in np.flatnonzero(~np.isin(labels, labels[parts != TEST])):
        parts[index] = TRAIN
        notes.append(
            f"Moved {paths[index]} to the training side: its class has no training pictures."
        )
    has_own_split = TEST in parts
    if not has_own_split:
        is_held = deal_folds(labels, groups, 4, seed) == 0
        # An exam on one class alone would say nothing about telling classes apart.
        parts = np.where(is_held & (len(set(labels[is_held])) > 1), TEST, TRAIN)
    dataset = PictureFolder(
        str(root),
        [photo.path for photo in photos],
        labels,
        tuple(names.tolist()),
        (Split(*(np.flatnonzero(parts == part) for part in (TRAIN, VALIDATION, TEST))),),
        groups=groups,
        has_own_split=has_own_split,
    )
    return dataset, notes


def _read(root: Path, files: list[Path], notes: list[str]) -> list[_Photo]:
    """The readable pictures that have a class, with the training part first."""
    placed = []
    places = place_files([path.relative_to(root) for path in files])
    for path, (name, part) in zip(files, places, strict=True):
        if name is None:
            notes.append(f"Skipped {path}: it lies in no class's subfolder.")
        else:
            placed.append((path, name, part))
    photos = []
    outcomes = map_batches(_try_signature, [path for path, _, _ in placed], "Reading")
    for place, outcome in zip(placed, outcomes, strict=True):
        if isinstance(outcome, str):
            notes.append(f"Skipped a file. {outcome}")
        else:
            photos.append(_Photo(*place, outcome))
    return sorted(photos, key=lambda photo: (photo.part, photo.name))


def _try_signature(path: Path) -> Signature | str:
    try:
        return signature(path) if path.is_file() else f"{path} is a broken link, or not a file."
    except (ValueError, OSError) as error:
        return str(error)


def _without_repeats(photos: list[_Photo], notes: list[str]) -> list[_Photo]:
    """Keep the first of the files that have the very same pixels, if they agree on the class."""
    by_pixels: dict[str, list[_Photo]] = {}
    for photo in photos:
        by_pixels.setdefault(photo.signature.digest, []).append(photo)
    kept = []
    for first, *copies in by_pixels.values():
        if any(copy.name != first.name for copy in copies):
            paths = " and ".join(str(photo.path) for photo in (first, *copies))
            notes.append(f"Skipped {paths}: one photo cannot be in two classes.")
        else:
            kept.append(first)
            notes += [f"Skipped {copy.path}: it is a copy of {first.path}." for copy in copies]
    return kept


def _require_enough(folder: object, counts: Counter[str], notes: list[str]) -> None:
    """Refuse fewer than two classes, or a class of one photo."""
    if len(counts) < 2:
        raise ValueError(
            f"{folder} has {len(counts)} class(es) with usable pictures; make one subfolder "
            f"for each class, and at least two. {' '.join(notes[:3])}".strip()
        )
    for name, count in counts.items():
        if count == 1:
            raise ValueError(
                f"The class {name} has only one usable photo; give it at least two different "
                "ones (twenty would be better), or move it away."
            )
