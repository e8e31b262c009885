"""Rescoring a template's candidates with a network, and pooling the scores of neighbours."""

import numpy as np

from .boxes import Detections
from .network import Network
from .suppression import group_boxes, suppress

WORTH_A_SECOND_LOOK = -2.0


def rescore(crops: np.ndarray, network: Network) -> np.ndarray:
    """Score ``(N, H, W)`` crops, and average the promising ones with their mirror images."""
    scores = network.score_crops(crops)
    again = scores > WORTH_A_SECOND_LOOK
    scores[again] = (scores[again] + network.score_crops(crops[again, :, ::-1])) / 2
    return scores


def evidence(scores: np.ndarray) -> np.ndarray:
    """The softplus of scores: close to a positive score, and just above 0 for a negative one."""
    return np.logaddexp(0, scores.clip(min=-100))


def group_means(
    rows: np.ndarray, weights: np.ndarray, group: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return each group's weighted mean of the ``(N, 4)`` rows, and each group's total weight.

    Examples
    --------
    >>> group_means(np.array([[0, 0, 4, 4], [4, 0, 8, 4]]), np.array([3, 1]), np.array([0, 0]))
    (array([[1., 0., 5., 4.]]), array([4.]))
    """
    totals = np.bincount(group, weights).astype(float)
    shares = weights / totals[group]
    return np.stack([np.bincount(group, shares * column) for column in rows.T], axis=1), totals


def pool(windows: Detections) -> Detections:
    """Suppress, but let each survivor gather the evidence of the windows that it claims.

    A face scores well at several neighbouring places and sizes, and an accident seldom does.

    Returns
    -------
    Detections
        Best first. A score is its group's total evidence, and a box its group's weighted mean.
    """
    _, group = group_boxes(*windows)
    pooled = Detections(*group_means(windows.boxes, evidence(windows.scores), group))
    # Averaging moves the boxes, and can bring two of them on to the same face.
    return pooled.take(suppress(*pooled))
