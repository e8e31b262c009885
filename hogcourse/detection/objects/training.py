"""From labelled photos to a detector, with a threshold and a score from held-out photos."""

import os
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from ..._support.batches import map_batches
from ..._support.progress import progress
from ...datasets.copies import Album, Signature, group_relatives, signature
from ...datasets.labels.photos import Examples, LabelledPhoto, Labels
from ...datasets.labels.reading import read_labels
from ...datasets.splitting import TOO_FEW_GROUPS, deal_folds, fair_parts
from ...datasets.subfolders import TEST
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
"""Folds are held out in turn until they have covered this many objects, not counting copies."""

DOUBT = 10
"""With this many objects held out, the threshold lies halfway from 0 to the best for them."""

TRIAL_EFFORT = 0.5
"""The fits that are only scored cut fewer examples, or they would take most of the time."""

KEPT_MEGABYTES = 300
"""Small copies of the photos are kept in this much memory. Any others are read again as needed."""

MAX_PHOTOS = 5000
SMALLEST_SIDE = 8


class Trained(NamedTuple):
    """A searcher, and what :class:`Detector` keeps beside it."""

    searcher: Searcher
    threshold: float
    held_out: Assessment | None
    learnt: Album
    notes: list[str]


def train_detector(labels: Labels, hold_out: bool, seed: int) -> Trained:
    """Learn from every photo but those of a ready-made test part, which give the score."""
    _check(labels)
    photos, signatures, notes = _read_photos(labels)
    names = [_full_name(photo.labels) for photo in photos]
    groups = group_relatives(signatures, names=names)
    is_test = fair_parts([photo.labels.part for photo in photos], groups, names, notes) == TEST
    learnt, tested = list(compress(photos, ~is_test)), list(compress(photos, is_test))
    if not any(len(photo.labels.boxes) for photo in learnt):
        raise ValueError("Only the test photos have boxes; draw boxes in the training photos.")
    held_out = _cross_validate(learnt, groups[~is_test], seed) if hold_out else None
    threshold = held_out.threshold if held_out else 0
    with progress(f"Training on {labels!r}"):
        searcher = fit_searcher(learnt, seed)
    if hold_out and any(len(photo.labels.boxes) for photo in tested):
        held_out = Assessment([p.labels for p in tested], _search(searcher, tested), threshold)
    if hold_out and not held_out:
        notes.append(f"There is no score, and the threshold is a guess. {TOO_FEW_GROUPS}")
    album = Album.of(list(compress(signatures, ~is_test)))
    return Trained(searcher, threshold, held_out, album, notes)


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
    """Masks of the photos to hold out in turn, given each one's count of objects and its group."""
    has_objects = np.bincount(groups, counts)[groups] > 0
    fold = deal_folds(has_objects, groups, FOLDS, seed)
    masks = [fold == index for index in range(fold[has_objects].max() + 1)]
    covered = np.cumsum([counts[mask].sum() for mask in masks])
    return masks[: np.searchsorted(covered, ENOUGH_HELD_OUT) + 1]


def _cross_validate(
    photos: list[TrainingPhoto], groups: np.ndarray, seed: int
) -> Assessment | None:
    """Search each fold with a detector that learned from the others, and choose a threshold."""
    # Relatives show the same objects again, which adds no evidence.
    counts = np.array([len(photo.labels.boxes) for photo in photos]) / np.bincount(groups)[groups]
    folds = choose_folds(counts, groups, seed)
    if not folds:
        return None
    held: list[LabelledPhoto] = []
    candidates: list[Detections] = []
    with progress("Holding photos out", len(folds), "fit") as bar:
        for is_held in folds:
            trial = fit_searcher(list(compress(photos, ~is_held)), seed, TRIAL_EFFORT)
            own = list(compress(photos, is_held))
            candidates += _search(trial, own)
            held += [photo.labels for photo in own]
            bar.update()
    evidence = float(sum(counts[is_held].sum() for is_held in folds))
    best = best_threshold(Assessment(held, candidates, 0).curve)
    return Assessment(held, candidates, best * evidence / (evidence + DOUBT))


def _full_name(photo: LabelledPhoto) -> str:
    return str(photo.picture) if isinstance(photo.picture, os.PathLike) else photo.name


def _search(searcher: Searcher, photos: Sequence[TrainingPhoto]) -> list[Detections]:
    return list(map_batches(lambda photo: searcher.candidates(photo.pixels()), photos, "Scoring"))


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


def _read_photos(labels: Labels) -> tuple[Sequence[TrainingPhoto], Sequence[Signature], list[str]]:
    """Read each photo once. Return those that are sound, their signatures, and notes."""
    boxes = labels.boxes[area(labels.boxes) > 0]
    smallest = np.quantile(choose_windows(boxes)[0].scales(boxes), 0.02)

    def read(photo: LabelledPhoto) -> tuple[TrainingPhoto, Signature] | str:
        try:
            rgb = load_image(photo.picture)
        except (ValueError, OSError) as error:
            return f"Skipped a photo. {error}"
        pixels = Octaves.of(rgb)
        inside = photo.boxes.clip(0, pixels.size * 2)
        photo = replace(photo, boxes=inside[sizes(inside).min(axis=1) > 1])
        # Neither stage takes more than about seven samples along a cell.
        small = pixels.coarser_than(smallest / 7)
        megabytes = sum(level.nbytes for level in small.levels.values()) / 1e6
        is_kept = megabytes <= KEPT_MEGABYTES / len(labels.photos)
        training = TrainingPhoto(photo, pixels.size, small if is_kept else None)
        return training, signature(rgb, photo.boxes)

    outcomes = list(map_batches(read, labels.photos, "Reading", batch_size=4))
    notes = [*labels.notes, *(outcome for outcome in outcomes if isinstance(outcome, str))]
    sound = [outcome for outcome in outcomes if not isinstance(outcome, str)]
    for given, outcome in zip(labels.photos, outcomes, strict=True):
        if not isinstance(outcome, str) and len(outcome[0].labels.boxes) < len(given.boxes):
            notes.append(f"Skipped a box that has no area inside its photo: {given.name}.")
    if not any(len(photo.labels.boxes) for photo, _ in sound):
        raise ValueError(f"No readable photo has a box inside it. {' '.join(notes[-3:])}")
    photos, signatures = zip(*sound, strict=True)
    return photos, signatures, notes
