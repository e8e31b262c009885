import numpy as np
from matplotlib.transforms import Bbox
from scipy.signal import correlate
from skimage.util import view_as_windows
from sklearn.metrics import precision_recall_curve


def cut_patches(scene, side, step):
    return view_as_windows(scene, side, step).reshape(-1, side, side)


def signed_cells(grey, cell, bins):
    """Each pixel votes for the direction with which its gradient has the largest dot product."""
    padded = np.pad(grey, 1, "reflect", reflect_type="odd")
    arrows = (
        padded[1:-1, 2:] - padded[1:-1, :-2] + 1j * (padded[2:, 1:-1] - padded[:-2, 1:-1])
    ) / 2
    directions = np.exp(2j * np.pi * np.arange(bins) / bins)
    cells = np.zeros((len(grey) // cell, grey.shape[1] // cell, bins))
    for y, x in np.ndindex(cells.shape[0] * cell, cells.shape[1] * cell):
        cells[y // cell, x // cell, (arrows[y, x] / directions).real.argmax()] += abs(arrows[y, x])
    return cells


def hog_grid(grey, cell=6, bins=12):
    blocks = view_as_windows(signed_cells(grey, cell, bins), (2, 2, bins))
    blocks = blocks.reshape(*blocks.shape[:2], -1)
    return blocks / np.hypot(np.linalg.norm(blocks, axis=2, keepdims=True), 0.1**0.5)


def score_windows(grid, weights, bias):
    return correlate(grid, weights, "valid")[..., 0] + bias


def iou_with(box, boxes):
    def iou(one, other):
        shared = Bbox.intersection(one, other) or Bbox.from_extents(0, 0, 0, 0)
        return shared.size.prod() / (one.size.prod() + other.size.prod() - shared.size.prod())

    return [iou(Bbox.from_extents(*box), Bbox.from_extents(*other)) for other in boxes]


def keep_best(boxes, scores, limit):
    kept = []
    for index in sorted(range(len(scores)), key=scores.__getitem__, reverse=True):
        if max(iou_with(boxes[index], boxes[kept]), default=0) <= limit:
            kept.append(index)
    return kept


def mark_boxes(boxes, truth):
    table = [[*iou_with(box, truth), 0] for box in boxes]
    claims = [np.argmax(row) if max(row) >= 0.3 else None for row in table]
    return [claim is not None and claims.index(claim) == i for i, claim in enumerate(claims)]


def pooled_ap(scores, is_right, faces):
    if not is_right.any():
        return 0
    precision, recall, _ = precision_recall_curve(is_right, scores)
    levels = np.arange(1, is_right.sum() + 1) / is_right.sum()
    return sum(precision[recall >= level].max() for level in levels) / faces
