"""The results that the lessons, the figures and ``hogcourse evaluate faces`` share.

Each is computed once, and then comes from the cache until its data or its code changes.
"""

import time
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from .._support.batches import map_batches
from .._support.caching import cached
from .._support.progress import progress
from ..datasets.faces import FaceData, Scene
from .boxes import Detections
from .detector import FaceDetector
from .scoring import MIN_OVERLAP, Curve, score_detections
from .training import fit_template, positive_crops, random_crops, train_template

_train_template = cached(train_template)


def classic_detector(data: FaceData, **options: Any) -> FaceDetector:
    """The template detector, trained on a set. The `options` are those of `train_template`."""
    return FaceDetector(_train_template(data.crops, data.backgrounds, **options))


@cached
def detect_scenes(detector: FaceDetector, scenes: Sequence[Scene]) -> list[Detections]:
    """Every detection in each scene, however weak."""
    detect = partial(detector.detect, threshold=None)
    images = [scene.image for scene in scenes]
    return list(map_batches(detect, images, "Scanning", batch_size=2, unit="scene"))


def evaluate(
    detector: FaceDetector, scenes: Sequence[Scene], min_overlap: float = MIN_OVERLAP
) -> Curve:
    """Run a detector on scenes, and mark its work."""
    truths = [scene.boxes for scene in scenes]
    return score_detections(detect_scenes(detector, scenes), truths, min_overlap)


def protocol_curves(detector: FaceDetector, data: FaceData) -> dict[str, Curve]:
    """The figures to report: all scenes, those that chose no setting, and a stricter overlap."""
    held_out = {scene.name for scene in data.held_out_scenes}
    found = detect_scenes(detector, data.scenes)
    truths = [scene.boxes for scene in data.scenes]
    unseen = [index for index, scene in enumerate(data.scenes) if scene.name in held_out]
    return {
        "all": score_detections(found, truths),
        "held out": score_detections([found[i] for i in unseen], [truths[i] for i in unseen]),
        "IoU 0.5": score_detections(found, truths, min_overlap=0.5),
    }


class SizeTrial(NamedTuple):
    """A template trained on part of the data, the time that its fit took, and its AP."""

    faces: int
    negatives: int
    seconds: float
    average_precision: float
    detector: FaceDetector


@cached
def training_size_trials(data: FaceData, steps: int = 6) -> list[SizeTrial]:
    """Train on ever more faces, with six negatives for each, and score on the tuning scenes."""
    window = data.crops.shape[1:]
    crops = np.random.default_rng(0).permutation(data.crops)
    others = random_crops(data.backgrounds, window, 6 * len(crops))
    trials = []
    with progress("Training on more and more faces", steps, "template") as bar:
        for count in np.geomspace(3, len(crops), steps).round().astype(int).tolist():
            positives, start = positive_crops(crops[:count], window), time.perf_counter()
            detector = FaceDetector(fit_template(positives, others[: 6 * count], cell_size=6))
            seconds = time.perf_counter() - start
            score = evaluate(detector, data.tuning_scenes).average_precision
            trials.append(SizeTrial(count, 6 * count, seconds, score, detector))
            bar.update()
    return trials
