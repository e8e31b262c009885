"""Noticing that the scenes "without the object" are the very photos that its crops came from."""

from collections.abc import Sequence
from math import ceil
from typing import Any

import numpy as np

from ..datasets.copies import Album, signature
from ..datasets.grey import load_grey
from .boxes import best_first
from .scanning import scan
from .template import Template

_CROPS_SOUGHT, _SCENES_SCANNED, _SUSPECTS = 8, 12, 16
_DISTANCE_OF_A_COPY = 0.4


def refuse_objects_in_scenes(
    crops: Any, positives: np.ndarray, scenes: Sequence[np.ndarray], template: Template
) -> None:
    """Raise ``ValueError`` if a sample of the crops turns up in the grey scenes.

    `positives` are the crops at the window's size, and `template` is a first fit to them.
    """
    sample = [load_grey(crops[index]) for index in _spread(len(crops), _CROPS_SOUGHT)]
    scene = _scene_with_exact_copy(sample, scenes)
    if scene is None:
        scene = _scene_with_near_copy(positives, scenes, template)
    if scene is not None:
        raise ValueError(
            f"One of the crops appears in scenes[{scene}], so the detector would learn that the "
            "object is background. Give scenes without the object, or give these photos with "
            "their boxes to Detector.train."
        )


def _spread(count: int, most: int) -> range:
    return range(0, count, ceil(count / most))


def _scene_with_exact_copy(crops: list[np.ndarray], scenes: Sequence[np.ndarray]) -> int | None:
    """Look for each crop's busiest row of bytes, and then compare the rest."""
    rows = [int(np.count_nonzero(np.diff(crop), axis=1).argmax()) for crop in crops]
    for index, scene in enumerate(scenes):
        pixels = scene.tobytes()
        for crop, row in zip(crops, rows, strict=True):
            if np.ptp(crop) and (at := pixels.find(crop[row].tobytes())) >= 0:
                y, x = divmod(at, scene.shape[1])
                if np.array_equal(scene[y - row :, x:][: len(crop), : crop.shape[1]], crop):
                    return index
    return None


def _scene_with_near_copy(
    positives: np.ndarray, scenes: Sequence[np.ndarray], template: Template
) -> int | None:
    """Find a crop that was resized or saved again, among the template's favourite windows."""
    suspects = []
    for index in _spread(len(scenes), _SCENES_SCANNED):
        for level in scan(scenes[index], template, threshold=-0.5, scale_step=0.8):
            best = best_first(level.scores)[:1]
            suspects += [(level.scores[i], index, level.crops(best)[0]) for i in best]
    known = Album.of([signature(crop) for crop in positives[:512]])
    for _, index, window in sorted(suspects, key=lambda suspect: -suspect[0])[:_SUSPECTS]:
        _, distances = known.compare(signature(window), align=True)
        if distances.min() < _DISTANCE_OF_A_COPY:
            return index
    return None
