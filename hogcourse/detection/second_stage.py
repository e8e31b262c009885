"""Putting the network to work: rescore the template's candidates, and pool the verdicts."""

import numpy as np

from .boxes import Detections
from .network import Network
from .suppression import group_boxes

WORTH_A_SECOND_LOOK = -2.0


def rescore(crops: np.ndarray, network: Network) -> np.ndarray:
    """Score ``(N, H, W)`` crops, and average the promising ones with their mirror images."""
    scores = network.score_crops(crops)
    again = scores > WORTH_A_SECOND_LOOK
    scores[again] = (scores[again] + network.score_crops(crops[again, :, ::-1])) / 2
    return scores


def pool(windows: Detections) -> Detections:
    """Suppress, but let each survivor gather the evidence of the windows that it claims.

    A face pleases the network at several neighbouring places and sizes; an accident seldom does.

    Returns
    -------
    Detections
        Best first. A score is its group's total evidence, and a box its group's weighted mean.
    """
    kept, group = group_boxes(*windows)
    # Softplus: close to the score where that is positive, and just above 0 where it is not.
    evidence = np.logaddexp(0, windows.scores.clip(min=-100))
    totals = np.bincount(group, evidence, len(kept))
    boxes = np.zeros((len(kept), 4))
    np.add.at(boxes, group, windows.boxes * (evidence / totals[group])[:, None])
    # Averaging moves the boxes, and can bring two of them on to the same face.
    pooled = Detections(boxes, totals.astype(float))
    return pooled.take(group_boxes(*pooled)[0])
