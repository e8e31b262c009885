"""Looking behind an average: which of the true faces a detector finds, and what they look like."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..datasets.faces import Scene
from ..descriptors.preprocessing import resize
from .boxes import Detections
from .scoring import match


class TrueFaces(NamedTuple):
    """``(N, 48, 48)`` crops, whether each was found, and the mean grey of each one's middle."""

    crops: np.ndarray
    found: np.ndarray
    brightness: np.ndarray


def examine_faces(
    scenes: Sequence[Scene], detections: Sequence[Detections], threshold: float
) -> TrueFaces:
    """Cut out every true face, and say whether a detection above `threshold` took it."""
    crops, found = [], []
    for scene, detected in zip(scenes, detections, strict=True):
        taken = match(detected.above(threshold).boxes, scene.boxes)
        for index, (x0, y0, x1, y1) in enumerate(scene.boxes.clip(min=0).astype(int)):
            crops.append(resize(scene.image[y0:y1, x0:x1], 48))
            found.append(index in taken)
    stack = np.stack(crops)
    return TrueFaces(stack, np.array(found), stack[:, 12:36, 12:36].mean(axis=(1, 2)))
