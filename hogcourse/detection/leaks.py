"""Noticing that the scenes "without the object" are the very photos that its crops came from."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PIL import Image
from scipy.optimize import minimize

from ..datasets.grey import load_grey
from .boxes import best_first
from .scanning import scan
from .template import Template, crop_features

_CROPS_SOUGHT, _SCENES_SCANNED, _SUSPECTS = 8, 12, 4
_LIKENESS_OF_A_COPY = 0.9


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
    return range(0, count, -(-count // most))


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
            suspects += [(level.scores[i], index, level.boxes[i], level.crops(best)) for i in best]
    suspects = sorted(suspects, key=lambda suspect: -suspect[0])[:_SUSPECTS]
    known = positives[: 512 if suspects else 1]
    table = crop_features(known, template.cell_size).reshape(len(known), -1)
    for _, index, box, window in suspects:
        distances = np.square(table - crop_features(window, template.cell_size).ravel()).sum(axis=1)
        for nearest in np.argsort(distances)[:3]:
            if _best_likeness(known[nearest], scenes[index], box) > _LIKENESS_OF_A_COPY:
                return index
    return None


def _best_likeness(crop: np.ndarray, scene: np.ndarray, box: np.ndarray) -> float:
    """The correlation of a crop's gradients with a scene's, once the box is nudged into place."""

    def gradients(grey: np.ndarray) -> np.ndarray:
        both = np.ravel(np.gradient(grey.astype(float)))
        return both / (np.linalg.norm(both) or 1)

    def unlikeness(corners: np.ndarray) -> float:
        x0, y0, x1, y1 = corners.clip(0, picture.size * 2).tolist()
        if min(x1 - x0, y1 - y0) < 1:
            return 1
        part = picture.resize(crop.shape[::-1], Image.Resampling.BILINEAR, (x0, y0, x1, y1))
        return -wanted @ gradients(np.asarray(part))

    picture, wanted = Image.fromarray(scene), gradients(crop)
    start = box + np.vstack([np.zeros(4), np.eye(4)]) * (box[2] - box[0]) / 12
    options = {"initial_simplex": start, "maxfev": 80}
    return -minimize(unlikeness, box, method="Nelder-Mead", options=options).fun
