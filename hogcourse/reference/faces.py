"""The whole of James Hays's face project: train a template, slide it, and score the result.

A picture is a grey ``(H, W)`` array of ``uint8``. A box is ``x0, y0, x1, y1``, with exclusive ends.
Lesson 13 explains `train`, lesson 14 `detect`, and lesson 14b `average_precision`.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image
from sklearn.svm import LinearSVC

from hogcourse import uoctti_hog

WINDOW, CELL = 36, 6  # in pixels
SPAN = WINDOW // CELL  # the window's side in cells


class Template(NamedTuple):
    """A window's score is the sum of its HOG times the ``(6, 6, 31)`` weights, plus the bias."""

    weights: np.ndarray
    bias: float


def pyramid(grey: np.ndarray, step: float = 0.9) -> Iterator[np.ndarray]:
    """Yield ever smaller copies of a picture, for as long as the window fits."""
    if np.ndim(grey) != 2 or grey.dtype != np.uint8:
        raise ValueError("A picture must be grey: (H, W) of uint8. Convert it with load_grey.")
    level, scale = grey, 1.0
    while min(level.shape) >= WINDOW:
        yield level
        scale *= step
        height, width = (round(length * scale) for length in grey.shape)
        level = np.asarray(Image.fromarray(level).resize((width, height)))


def random_patches(scenes: Sequence[np.ndarray], count: int) -> Iterator[np.ndarray]:
    """Cut windows from the scenes, at random places and scales."""
    rng = np.random.default_rng(0)
    levels = [level for scene in scenes for level in pyramid(scene, step=0.7)]
    if not levels:
        raise ValueError(
            f"No scene is as large as the window of {WINDOW} pixels; give larger ones."
        )
    for index in rng.integers(len(levels), size=count):
        height, width = levels[index].shape
        y, x = rng.integers(height - WINDOW + 1), rng.integers(width - WINDOW + 1)
        yield levels[index][y : y + WINDOW, x : x + WINDOW]


def train(
    crops: Sequence[np.ndarray], scenes: Sequence[np.ndarray], negatives: int = 20_000
) -> Template:
    """Learn a template from ``(36, 36)`` crops of faces, and from scenes without a face."""
    if {np.shape(crop) for crop in crops} != {(WINDOW, WINDOW)}:
        raise ValueError(f"Give crops that are all grey, and {WINDOW} × {WINDOW} pixels.")
    faces = [*crops, *(crop[:, ::-1] for crop in crops)]  # a mirrored face is a face too
    others = list(random_patches(scenes, negatives))
    features = np.array([uoctti_hog(window, CELL).ravel() for window in faces + others])
    labels = [1] * len(faces) + [-1] * len(others)

    # The SVM minimises λ/2 × |weights|² + the mean hinge loss. scikit-learn's C is 1 / (λ n).
    lam = 0.0001
    svm = LinearSVC(loss="hinge", C=1 / (lam * len(labels)), max_iter=100_000, random_state=0)
    mean = features.mean(axis=0)
    svm.fit(features - mean, labels)  # the solver is much quicker on centred features
    weights = svm.coef_[0]
    return Template(weights.reshape(SPAN, SPAN, 31), svm.intercept_[0] - weights @ mean)


def detect(
    grey: np.ndarray, template: Template, threshold: float = -1
) -> tuple[np.ndarray, np.ndarray]:
    """Return the faces' ``(N, 4)`` boxes and ``(N,)`` scores, best first.

    The default threshold keeps many weak boxes, as a curve needs. To look at them, try 1.
    """
    boxes, scores = [], []
    for level in pyramid(grey):
        cells = uoctti_hog(level, CELL)  # one HOG serves all the windows of a level
        rows, columns = cells.shape[0] - SPAN + 1, cells.shape[1] - SPAN + 1
        # Each cell of the template adds its part to the score of every window at once.
        score_map = np.full((rows, columns), template.bias)
        for i, j in np.ndindex(SPAN, SPAN):
            score_map += cells[i : i + rows, j : j + columns] @ template.weights[i, j]

        zoom = len(grey) / len(level)  # back to the original's pixels
        for row, column in np.argwhere(score_map >= threshold):
            x, y = CELL * column, CELL * row
            boxes.append(zoom * np.array([x, y, x + WINDOW, y + WINDOW]))
            scores.append(score_map[row, column])
    return suppress(np.reshape(boxes, (-1, 4)), np.array(scores))


def iou(box: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """The intersection over union of one box with each of ``(N, 4)`` boxes."""
    starts, ends = np.maximum(box[:2], boxes[:, :2]), np.minimum(box[2:], boxes[:, 2:])
    shared = (ends - starts).clip(min=0).prod(axis=1)  # 0 for boxes that lie apart
    areas = (box[2:] - box[:2]).prod() + (boxes[:, 2:] - boxes[:, :2]).prod(axis=1)
    return shared / (areas - shared)


def suppress(boxes: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Keep the best box, drop those that it covers, and repeat: non-maximum suppression."""
    centres = (boxes[:, :2] + boxes[:, 2:]) / 2
    kept, waiting = [], np.argsort(-scores, kind="stable")
    while len(waiting):
        best, rest = waiting[0], waiting[1:]
        kept.append(best)
        overlaps = iou(boxes[best], boxes[rest]) > 0.3
        inside = ((boxes[best, :2] < centres[rest]) & (centres[rest] < boxes[best, 2:])).all(axis=1)
        waiting = rest[~overlaps & ~inside]
    return boxes[kept], scores[kept]


def match(boxes: np.ndarray, truth: np.ndarray) -> list[bool]:
    """Say which of a scene's boxes, best first, are right. A true box can be found only once."""
    is_right, taken = [], set()
    for box in boxes:
        overlaps = iou(box, truth)
        is_right.append(overlaps.max(initial=0) >= 0.3 and overlaps.argmax() not in taken)
        if is_right[-1]:
            taken.add(overlaps.argmax())
    return is_right


def average_precision(
    detections: Sequence[tuple[np.ndarray, np.ndarray]], truths: Sequence[np.ndarray]
) -> float:
    """Score what `detect` returned for each scene, against that scene's ``(M, 4)`` true boxes."""
    faces = sum(len(truth) for truth in truths)
    if faces == 0:
        raise ValueError("No scene has a true box, so there is no recall; add one that has.")
    marks = []
    for (boxes, _), truth in zip(detections, truths, strict=True):
        marks.extend(match(boxes, truth))
    scores = np.concatenate([scores for _, scores in detections])

    # Go down all the scenes' boxes together, by falling score.
    is_right = np.array(marks, bool)[np.argsort(-scores, kind="stable")]
    precision = np.cumsum(is_right) / np.arange(1, len(is_right) + 1)
    envelope = np.maximum.accumulate(precision[::-1])[::-1]  # the best that is still to come
    return float(envelope[is_right].sum() / faces)  # each right box adds 1 / faces of recall
