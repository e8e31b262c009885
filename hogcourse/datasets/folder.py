"""Your own pictures: a folder with one subfolder for each class."""

import os
import unicodedata
from pathlib import Path

import numpy as np

from .._support.batches import map_batches
from .collection import PictureSet, Split
from .copies import Signature, match_signatures, signature

MAX_PICTURES = 10_000
"""The Fisher vectors of this many take 1.6 GB, and training needs a second copy."""

# What Windows, macOS and a NAS leave among photos, besides names that start with a dot.
_LITTER = {"thumbs.db", "ehthumbs.db", "desktop.ini", "__macosx", "icon\r", "@eadir"}


def list_classes(folder: str | os.PathLike[str]) -> dict[str, list[Path]]:
    """The files at any depth under each subfolder, in a fixed order and without system litter."""
    root = Path(folder).expanduser()
    classes: dict[str, list[Path]] = {}
    for subfolder in sorted(root.iterdir()):
        if subfolder.is_dir() and not _is_litter(subfolder.name):
            # macOS stores "é" as two characters; both spellings must give one name.
            classes.setdefault(unicodedata.normalize("NFC", subfolder.name), []).extend(
                path
                for path in sorted(subfolder.rglob("*"))
                if not any(map(_is_litter, path.relative_to(subfolder).parts)) and not path.is_dir()
            )
    return dict(sorted(classes.items()))


def load_folder(folder: str | os.PathLike[str], seed: int = 0) -> tuple[PictureSet, list[str]]:
    """Read a folder of classes, and hold out a quarter of each for testing.

    A photo that is there twice counts once, and copies that were resized or saved again always
    stay on one side of the split.

    Returns
    -------
    dataset : PictureSet
        With one split, which has no validation pictures.
    notes : list of str
        What was left out, and why.
    """
    classes = list_classes(folder)
    files = [(name, path) for name, paths in classes.items() for path in paths]
    if len(files) > MAX_PICTURES:
        raise ValueError(
            f"{folder} holds {len(files):,} files; the limit is {MAX_PICTURES:,}, so use a sample."
        )
    notes = [f"Skipped the class {name}: it is empty." for name in classes if not classes[name]]
    loose = [
        p for p in Path(folder).expanduser().iterdir() if p.is_file() and not _is_litter(p.name)
    ]
    if loose:
        notes.append(f"Skipped {len(loose)} file(s) that lie in no class's subfolder.")
    by_pixels: dict[str, list[tuple[str, Path, Signature]]] = {}
    outcomes = map_batches(_try_signature, [path for _, path in files], "Reading")
    for (name, path), outcome in zip(files, outcomes, strict=True):
        if isinstance(outcome, str):
            notes.append(f"Skipped a file. {outcome}")
        else:
            by_pixels.setdefault(outcome[0], []).append((name, path, outcome))
    kept = []
    for first, *copies in by_pixels.values():
        if any(name != first[0] for name, _, _ in copies):
            paths = " and ".join(str(path) for _, path, _ in (first, *copies))
            notes.append(f"Skipped {paths}: one photo cannot be in two classes.")
        else:
            kept.append(first)
            notes += [f"Skipped {path}: it is a copy of {first[1]}." for _, path, _ in copies]
    names, labels = np.unique([name for name, _, _ in kept], return_inverse=True)
    _require_enough(
        folder, [name for name in classes if classes[name]], [k[0] for k in kept], notes
    )
    split = hold_out(labels, match_signatures([mark for _, _, mark in kept]).alike, seed)
    pictures = [path for _, path, _ in kept]
    return PictureSet(str(folder), list(pictures), labels, tuple(names.tolist()), (split,)), notes


def hold_out(labels: np.ndarray, groups: np.ndarray, seed: int = 0) -> Split:
    """Set about a quarter of each class aside, in whole `groups`; every class keeps a group.

    Examples
    --------
    >>> hold_out(np.array([0, 0, 0, 1, 1, 1]), groups=np.array([0, 0, 1, 2, 3, 3])).test
    array([0, 1, 3])
    """
    rng = np.random.default_rng(seed)
    held, needed = set(), set()
    for label in np.unique(labels):
        own = rng.permutation(np.unique(groups[labels == label]))
        held |= set(own[: min(len(own) - 1, max(1, round(len(own) / 4)))])
        needed.add(own[-1])
    is_test = np.isin(groups, list(held - needed))
    return Split(np.flatnonzero(~is_test), np.array([], int), np.flatnonzero(is_test))


def _require_enough(folder: object, classes: list[str], kept: list[str], notes: list[str]) -> None:
    """Refuse fewer than two classes, or a class of one photo; one of none is only noted."""
    notes += [f"Skipped the class {n}: it has no usable picture." for n in classes if n not in kept]
    if len(set(kept)) < 2:
        raise ValueError(
            f"{folder} has {len(set(kept))} subfolder(s) with usable pictures; make one subfolder "
            f"for each class, and at least two. {' '.join(notes[:3])}".strip()
        )
    for name in classes:
        if kept.count(name) == 1:
            raise ValueError(
                f"The class {name} has only one usable photo; give it at least two different "
                "ones (twenty would be better), or move it away."
            )


def _try_signature(path: Path) -> Signature | str:
    try:
        return signature(path) if path.is_file() else f"{path} is a broken link, or not a file."
    except (ValueError, OSError) as error:
        return str(error)


def _is_litter(name: str) -> bool:
    return name.startswith(".") or name.lower() in _LITTER
