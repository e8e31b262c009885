"""From labelled photos to a detector, with a threshold and a score from held-out photos."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import compress

import numpy as np

from ..._support.batches import map_batches
from ..._support.progress import progress
from ...datasets.copies import Signature, match_signatures, signature
from ...datasets.labels.photos import Examples, LabelledPhoto, Labels
from ...datasets.labels.reading import read_labels
from ...images import load_image
from ..boxes import Detections, area, as_boxes
from .assessment import Assessment, best_threshold
from .features import Octaves
from .fitting import choose_windows, fit_searcher
from .geometry import sizes
from .mining import TrainingPhoto
from .search import Searcher

FOLDS = 3
ENOUGH_HELD_OUT = 30
"""Folds are held out in turn until they have covered this many objects."""

TRIAL_EFFORT = 0.5
"""The fits that are only scored cut fewer examples, or they would take most of the time."""

KEPT_MEGABYTES = 300
"""Small copies of the photos are kept in this much memory. Any others are read again as needed."""

MAX_PHOTOS = 5000
SMALLEST_SIDE = 8


def train_detector(
    examples: Examples, label: str | None, hold_out: bool, seed: int
) -> tuple[Searcher, str, Assessment | None, list[str]]:
    """Return what :meth:`Detector.train` needs: a searcher, a name, the held-out marks, notes."""
    labels = as_labels(examples, label)
    _check(labels)
    photos, groups, notes = _read_photos(labels)
    counts = np.array([len(photo.labels.boxes) for photo in photos])
    folds = choose_folds(counts, groups, seed) if hold_out else []
    if hold_out and not folds:
        notes.append("Only one photo has boxes, so none was held out and the threshold is a guess.")
    held: list[LabelledPhoto] = []
    candidates: list[Detections] = []
    with progress(f"Training on {labels!r}", len(folds) + 1, "fit") as bar:
        for is_held in folds:
            rest = list(compress(photos, ~is_held))
            own = list(compress(photos, is_held))
            trial = fit_searcher(rest, seed, TRIAL_EFFORT)
            candidates += map_batches(partial(_search, trial), own, "Scoring")
            held += [photo.labels for photo in own]
            bar.update()
        searcher = fit_searcher(photos, seed)
    if not folds:
        return searcher, labels.name, None, notes
    threshold = best_threshold(Assessment(held, candidates, 0).curve)
    return searcher, labels.name, Assessment(held, candidates, threshold), notes


def as_labels(examples: Examples, label: str | None = None) -> Labels:
    """Read a path, or name and check pairs of a picture and its boxes."""
    if isinstance(examples, str | os.PathLike):
        return read_labels(examples, label)
    if isinstance(examples, Labels):
        return replace(examples, name=label or examples.name)
    photos = []
    for number, pair in enumerate(examples, 1):
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise ValueError(
                f"Example {number} is not a pair; give a folder of labels, or a list of "
                "(picture, boxes), such as zip(pictures, boxes)."
            )
        name = os.fspath(pair[0]) if isinstance(pair[0], str | os.PathLike) else f"photo {number}"
        try:
            photos.append(LabelledPhoto(name, pair[0], as_boxes(pair[1])))
        except ValueError as error:
            raise ValueError(f"In {name}: {error}") from error
    return Labels(label or "object", photos)


def choose_folds(counts: np.ndarray, groups: np.ndarray, seed: int) -> list[np.ndarray]:
    """Masks of the photos to hold out in turn. Photos of one group always stay together.

    Parameters
    ----------
    counts : (photos,) ndarray of int
        How many objects each photo holds.
    groups : (photos,) ndarray of int
    seed : int

    Examples
    --------
    >>> [np.flatnonzero(mask) for mask in choose_folds(np.array([2, 2, 5]), np.array([0, 0, 1]), 0)]
    [array([0, 1]), array([2])]
    """
    objects = np.bincount(groups, counts)
    folds = min(FOLDS, int(np.count_nonzero(objects)))
    if folds < 2:
        return []
    # The groups are dealt out like cards, the empty ones last, so every fold gets some objects.
    shuffled = np.random.default_rng(seed).permutation(len(objects))
    order = shuffled[np.argsort(objects[shuffled] == 0, kind="stable")]
    fold = (np.argsort(order) % folds)[groups]
    needed = np.searchsorted(np.bincount(fold, counts).cumsum(), ENOUGH_HELD_OUT) + 1
    return [fold == index for index in range(min(int(needed), folds))]


def _search(searcher: Searcher, photo: TrainingPhoto) -> Detections:
    return searcher.candidates(photo.pixels())


def _check(labels: Labels) -> None:
    if len(labels.photos) > MAX_PHOTOS:
        raise ValueError(
            f"There are {len(labels.photos):,} photos; use a sample of at most {MAX_PHOTOS:,}."
        )
    if not len(labels.boxes):
        raise ValueError("No photo has a box; draw a box round each object.")
    if (side := np.sqrt(np.median(area(labels.boxes)))) < SMALLEST_SIDE:
        raise ValueError(
            f"A typical box is {side:.2g} pixels across; give boxes in pixels, in photos where "
            f"the object has at least {SMALLEST_SIDE}."
        )


def _read_photos(labels: Labels) -> tuple[Sequence[TrainingPhoto], np.ndarray, list[str]]:
    """Read each photo once. Return those that are sound, their groups of copies, and notes."""
    boxes = labels.boxes[area(labels.boxes) > 0]
    smallest = np.quantile(choose_windows(boxes)[0].scales(boxes), 0.02)

    def read(photo: LabelledPhoto) -> tuple[TrainingPhoto, Signature] | str:
        try:
            pixels = Octaves.of(load_image(photo.picture))
        except (ValueError, OSError) as error:
            return f"Skipped a photo. {error}"
        width, height = pixels.size
        inside = photo.boxes.clip(0, pixels.size * 2)
        photo = replace(photo, boxes=inside[sizes(inside).min(axis=1) > 1])
        # Neither stage takes more than about seven samples along a cell.
        small = pixels.coarser_than(smallest / 7)
        megabytes = sum(level.nbytes for level in small.levels.values()) / 1e6
        is_kept = megabytes <= KEPT_MEGABYTES / len(labels.photos)
        thumbnail = np.moveaxis(pixels.cut(np.array([[0.0, 0, width, height]]), 64, 64)[0], 0, 2)
        return TrainingPhoto(photo, pixels.size, small if is_kept else None), signature(thumbnail)

    outcomes = list(map_batches(read, labels.photos, "Reading", batch_size=4))
    notes = [*labels.notes, *(outcome for outcome in outcomes if isinstance(outcome, str))]
    sound = [outcome for outcome in outcomes if not isinstance(outcome, str)]
    for given, outcome in zip(labels.photos, outcomes, strict=True):
        if not isinstance(outcome, str) and len(outcome[0].labels.boxes) < len(given.boxes):
            notes.append(f"Skipped a box that has no area inside its photo: {given.name}.")
    if not any(len(photo.labels.boxes) for photo, _ in sound):
        raise ValueError(f"No readable photo has a box inside it. {' '.join(notes[-3:])}")
    photos, signatures = zip(*sound, strict=True)
    return photos, _group_copies(photos, signatures), notes


def _group_copies(photos: Sequence[TrainingPhoto], signatures: Sequence[Signature]) -> np.ndarray:
    """Number the photos so that copies share a number.

    A fixed camera's photos all look alike too, so a copy must also have the same boxes.
    """
    alike, groups = match_signatures(signatures).alike, np.arange(len(photos))
    shares = [np.sort(photo.labels.boxes / (photo.size * 2), axis=0) for photo in photos]
    for index, own in enumerate(shares):
        for other in np.flatnonzero(alike[:index] == alike[index]):
            if own.shape == shares[other].shape and (np.abs(own - shares[other]) < 0.02).all():
                groups[index] = groups[other]
                break
    return np.unique(groups, return_inverse=True)[1]
