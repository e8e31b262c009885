"""Cutting examples from one labelled photo: windows on its boxes, and windows away from them."""

from dataclasses import dataclass

import numpy as np

from ...datasets.labels.photos import LabelledPhoto
from ...images import load_image
from ..boxes import best_first, iou
from .features import Octaves, Window
from .geometry import around, jitter, mirror_some, offsets, share_inside
from .stages import Linear, Proposer, scan


@dataclass(frozen=True, eq=False)
class TrainingPhoto:
    """A labelled photo, and a small copy of its pixels if there was room to keep one."""

    labels: LabelledPhoto
    size: tuple[int, int]
    kept: Octaves | None

    def pixels(self) -> Octaves:
        """The copy, or else the photo read afresh."""
        return self.kept or Octaves.of(load_image(self.labels.picture))

    def is_background(self, boxes: np.ndarray, window: Window, max_overlap: float) -> np.ndarray:
        """Which boxes overlap no object by `max_overlap`, and keep clear of the ignored boxes."""
        objects = np.concatenate([self.labels.boxes, self.labels.ignored])
        overlaps = iou(boxes, np.concatenate([objects, window.fit(objects)]))
        is_clear = overlaps.max(axis=1, initial=0) < max_overlap
        if len(self.labels.ignored):  # A window within a crowd's large box has a low IoU with it.
            is_clear &= (share_inside(boxes, self.labels.ignored) < 0.5).all(axis=1)
        return is_clear


def object_windows(
    pixels: Octaves,
    boxes: np.ndarray,
    window: Window,
    amount: float,
    mirror: bool,
    rng: np.random.Generator,
) -> tuple[np.ndarray, np.ndarray]:
    """The features of a jittered window on each box, and the offsets from it back to the box."""
    is_mirrored = (np.arange(len(boxes)) % 2 == rng.integers(2)) & mirror
    windows = mirror_some(jitter(window.fit(boxes), amount, rng), is_mirrored)
    return window.describe(pixels, windows), offsets(windows, mirror_some(boxes, is_mirrored))


def random_background(
    photo: TrainingPhoto, window: Window, scales: np.ndarray, count: int, rng: np.random.Generator
) -> np.ndarray:
    """Up to `count` boxes at random places away from the objects, at the objects' `scales`."""
    places = rng.random((count, 2)) * photo.size
    boxes = around(places, np.outer(rng.choice(scales, count), window.grid))
    return boxes[photo.is_background(boxes, window, 0.3)]


def hard_negatives(
    photo: TrainingPhoto, window: Window, template: Linear, scales: np.ndarray, limit: int
) -> np.ndarray:
    """The features of the `limit` background windows that fool a template most."""
    features, scores = np.empty((0, template.weights.size), np.float32), np.empty(0)
    for strip in scan(photo.pixels(), window, template, scales, threshold=-1):
        to_beat = scores[-1] if len(scores) == limit else -np.inf
        better = np.count_nonzero(strip.found.scores > to_beat)
        order = best_first(strip.found.scores)[: min(better, _enough(limit, photo, each=200))]
        if not len(order):
            continue
        pieces = np.array_split(order, len(order) // 512 + 1)
        worst = np.concatenate(
            [own[photo.is_background(strip.found.boxes[own], window, 0.3)] for own in pieces]
        )[:limit]
        features = np.concatenate([features, strip.features(worst)])
        scores = np.concatenate([scores, strip.found.scores[worst]])
        keep = best_first(scores)[:limit]
        features, scores = features[keep], scores[keep]
    return features


def wrong_proposals(
    photo: TrainingPhoto, pixels: Octaves, proposer: Proposer, scales: np.ndarray, limit: int
) -> np.ndarray:
    """The first stage's `limit` best boxes that miss every object, if only narrowly."""
    # A template does better on its own training photos than on new ones, so the bar is lower.
    boxes = proposer.propose(pixels, scales, threshold=-1.5).boxes[: _enough(limit, photo, each=20)]
    return boxes[photo.is_background(boxes, proposer.window, 0.45)][:limit]


def _enough(wanted: int, photo: TrainingPhoto, each: int) -> int:
    """How many of the best boxes to examine for `wanted` wrong ones, if an object fills `each`."""
    spare = 200
    return wanted + each * len(photo.labels.boxes) + spare
