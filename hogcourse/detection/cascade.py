"""The shipped detector's three stages. Each is slower than the last, and sees fewer windows.

1. A lenient template scores every window.
2. A small network rescores the windows that pass, and estimates each face's place, size and tilt.
3. A larger network, the verifier, judges each face after it has been cut out and turned upright.
"""

from typing import NamedTuple

import numpy as np

from .boxes import Detections
from .frames import as_frames, correct, cut_out, upright_boxes
from .network import Network
from .scanning import pyramid, scan_level
from .second_stage import evidence, group_means
from .suppression import group_boxes, suppress
from .template import Template

VERIFIER_SIDE = 36
"""The side of the crops that the verifier reads, in pixels."""

WORTH_VERIFYING, WORTH_MORE_VIEWS = 0.3, -2.0
_SMALLEST_LEVEL = 0.6  # As a share of the window: in a close-up the face is larger than the photo.
_FRAMES_AT_ONCE = 64


class Stages(NamedTuple):
    """What each stage lets through: ``(N, 4)`` windows, ``(K, 4)`` frames, and the detections."""

    windows: np.ndarray
    frames: np.ndarray
    found: Detections


def cascade_levels(grey: np.ndarray, template: Template, scale_step: float) -> list[np.ndarray]:
    """A pyramid that goes on until the window overhangs the picture on every side."""
    rows, columns = (round(_SMALLEST_LEVEL * length) for length in template.window)
    return list(pyramid(np.ascontiguousarray(grey), (rows, columns), scale_step))


def propose(
    levels: list[np.ndarray], template: Template, threshold: float, network: Network
) -> tuple[np.ndarray, np.ndarray]:
    """Return the ``(N, 4)`` windows that pass, and the network's ``(N, 5)`` outputs for them."""
    boxes, outputs = [np.empty((0, 4))], [np.empty((0, 5), np.float32)]
    for level in levels:
        for candidates in scan_level(level, levels[0].shape, template, threshold):
            boxes.append(candidates.boxes)
            outputs.append(network.outputs(candidates.features()))
    return np.concatenate(boxes), np.concatenate(outputs)


def merge(
    windows: np.ndarray, outputs: np.ndarray, least: float = WORTH_VERIFYING
) -> tuple[np.ndarray, np.ndarray]:
    """Correct the windows as the network says, and average those that point at the same face.

    Returns
    -------
    frames : (K, 4) ndarray
    totals : (K,) ndarray
        The evidence of the windows behind each frame, which is at least `least`.
    """
    hopeful = outputs[:, 0] > np.log(least) - 2  # Weaker windows would add next to nothing.
    scores, corrections = outputs[hopeful, 0], outputs[hopeful, 1:]
    frames = correct(as_frames(windows[hopeful]), corrections)
    _, group = group_boxes(upright_boxes(frames), scores, 0.4, by_centre=False)
    frames, totals = group_means(frames, evidence(scores), group)
    return frames[totals >= least], totals[totals >= least]


def verify(
    levels: list[np.ndarray], frames: np.ndarray, verifier: Network
) -> tuple[np.ndarray, np.ndarray]:
    """Run the third stage. Return the ``(N, 4)`` frames, corrected again, and their scores."""
    outputs = verifier.crop_outputs(cut_out(levels, frames, VERIFIER_SIDE))
    scores = outputs[:, 0]
    again = scores > WORTH_MORE_VIEWS
    frames = np.where(again[:, None], correct(frames, outputs[:, 1:]), frames)
    if again.any():
        # A face convinces from every view, and an accident of the background seldom does.
        near, far = (frames[again] * [1, 1, zoom, 1] for zoom in (0.94, 1.06))
        crops = cut_out(levels, np.concatenate([near, far]), VERIFIER_SIDE)
        views = verifier.score_crops(np.concatenate([crops, crops[:, :, ::-1]]))
        scores[again] = views.reshape(4, -1).mean(axis=0)
    return frames, scores


def run_cascade(
    grey: np.ndarray,
    scale_step: float,
    template: Template,
    threshold: float,
    network: Network,
    verifier: Network,
) -> Stages:
    """Run all three stages and suppress. A score adds up the log odds from both networks."""
    levels = cascade_levels(grey, template, scale_step)
    windows, outputs = propose(levels, template, threshold, network)
    frames, totals = merge(windows, outputs)
    scores = np.log(totals)
    for start in range(0, len(frames), _FRAMES_AT_ONCE):
        batch = slice(start, start + _FRAMES_AT_ONCE)
        frames[batch], verdicts = verify(levels, frames[batch], verifier)
        scores[batch] += verdicts
    found = Detections(upright_boxes(frames), scores)
    return Stages(windows, frames, found.take(suppress(*found)))
