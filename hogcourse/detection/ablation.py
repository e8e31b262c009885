"""A small version of Dalal and Triggs's experiments: change one choice, and count the misses."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from .._support.batches import map_batches
from .._support.caching import cached
from .._support.progress import progress
from ..datasets.labels.photos import Labels
from ..descriptors.dalal_triggs import WINDOW, dalal_triggs
from ..images import load_image
from .boxes import iou
from .objects.features import Octaves
from .objects.geometry import around, centres, sizes
from .objects.learning import fit_template
from .objects.stages import Linear

_TO_WINDOW = np.array(WINDOW[::-1]) / 96  # From a person's height to the window's size.


class Windows(NamedTuple):
    """``(N, 128, 64, 3)`` crops with a person in the middle, and others without."""

    people: np.ndarray
    background: np.ndarray


class Variant(NamedTuple):
    """One variant's template, and its scores for the test windows of each kind."""

    template: Linear
    people: np.ndarray
    background: np.ndarray

    def missed(self, false_alarms: int) -> np.ndarray:
        """Which people fail, when the threshold lets only so many background windows pass."""
        return self.people <= np.sort(self.background)[::-1][false_alarms]


def windows_around(middles: np.ndarray, heights: np.ndarray) -> np.ndarray:
    """The ``(N, 4)`` windows for people with these ``(N, 2)`` middles and ``(N,)`` heights."""
    return around(middles, np.outer(heights, _TO_WINDOW))


def cut_windows(labels: Labels, background: int, seed: int = 0) -> Windows:
    """Cut out every person, and up to so many `background` windows of like sizes."""
    rng, heights = np.random.default_rng(seed), sizes(labels.boxes)[:, 1]
    people, others = [], []
    for photo in labels.photos:
        pixels = Octaves.of(load_image(photo.picture))
        own = windows_around(centres(photo.boxes), sizes(photo.boxes)[:, 1])
        size = rng.choice(heights, (200, 1)) * rng.uniform(0.5, 1, (200, 1)) * _TO_WINDOW
        tries = around(size / 2 + rng.random((200, 2)) * (pixels.size - size), size)
        clear = tries[(iou(tries, own) < 0.3).all(axis=1)][: background // len(labels.photos)]
        people.append(pixels.cut(own, *WINDOW))
        others.append(pixels.cut(clear, *WINDOW))
    return Windows(*(np.moveaxis(np.concatenate(crops), 1, 3) for crops in (people, others)))


def describe_windows(crops: np.ndarray, **choices: Any) -> np.ndarray:
    """One row for each crop. The `choices` are those of ``dalal_triggs``."""

    def describe(crop: np.ndarray) -> np.ndarray:
        return dalal_triggs(crop, **choices).ravel()

    return np.array(list(map_batches(describe, list(crops), "Describing", batch_size=64)))


@cached
def train_and_score(train: Windows, test: Windows, choices: Mapping[str, Any]) -> Variant:
    """Fit a linear SVM to the training windows, and score the test windows with it."""
    people = np.concatenate([train.people, train.people[:, :, ::-1]])
    positives, negatives = (describe_windows(own, **choices) for own in (people, train.background))
    # The SVM's penalty suits rows of about this length, so every variant is scaled to have it.
    scale = np.float32(10 / np.linalg.norm(positives, axis=1).mean())
    fitted = fit_template(positives * scale, negatives * scale)
    template = Linear(fitted.weights * scale, fitted.bias)
    return Variant(template, *(template(describe_windows(own, **choices)) for own in test))


def run_trials(
    train: Windows, test: Windows, variants: Mapping[str, Mapping[str, Any]]
) -> dict[str, Variant]:
    """One trial for each named set of choices."""
    trials = {}
    with progress("Training", len(variants), "template") as bar:
        for name, choices in variants.items():
            trials[name] = train_and_score(train, test, choices)
            bar.update()
    return trials
