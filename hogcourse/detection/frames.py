"""Frames: squares that may be tilted, as rows of centre x, centre y, side and angle in radians.

A correction says how to move a frame on to a face: the shift across and down as shares of the
frame's side, the logarithm of the change in size, and the angle to add.
"""

from collections.abc import Sequence

import numpy as np


def as_frames(boxes: np.ndarray) -> np.ndarray:
    """Turn ``(N, 4)`` boxes into upright frames.

    Examples
    --------
    >>> as_frames(np.array([[0, 10, 20, 30]]))
    array([[10., 20., 20.,  0.]])
    """
    x0, y0, x1, y1 = boxes.T
    return np.stack([x0 + x1, y0 + y1, x1 - x0 + y1 - y0, 0 * x0], axis=1) / 2


def upright_boxes(frames: np.ndarray) -> np.ndarray:
    """Turn ``(N, 4)`` frames into boxes of the same centre and side."""
    centres, half = frames[:, :2], frames[:, 2:3] / 2
    return np.hstack([centres - half, centres + half])


def corners(frames: np.ndarray) -> np.ndarray:
    """The ``(N, 4, 2)`` corners of frames, as x and y, clockwise from the top left."""
    shifts = [(-0.5, -0.5, 0, 0), (0.5, -0.5, 0, 0), (0.5, 0.5, 0, 0), (-0.5, 0.5, 0, 0)]
    return np.stack([correct(frames, np.array([shift]))[:, :2] for shift in shifts], axis=1)


def correct(frames: np.ndarray, corrections: np.ndarray) -> np.ndarray:
    """Move, resize and turn ``(N, 4)`` frames. A shift runs along the frame's own sides.

    Examples
    --------
    >>> correct(np.array([[50, 50, 20, 0]]), np.array([[0.25, 0, np.log(2), 0.5]]))
    array([[55. , 50. , 40. ,  0.5]])
    """
    x, y, side, angle = frames.T
    across, down, growth, turn = corrections.clip(-1, 1).T
    cos, sin = side * np.cos(angle), side * np.sin(angle)
    x, y = x + across * cos - down * sin, y + across * sin + down * cos
    return np.stack([x, y, side * np.exp(growth), angle + turn], axis=1)


def cut_out(levels: Sequence[np.ndarray], frames: np.ndarray, side: int) -> np.ndarray:
    """Cut frames out of a pyramid, turned upright, as ``(N, side, side)`` crops of ``uint8``.

    Each comes from the level on which it is nearest to `side` pixels, which prevents aliasing.
    """
    scales = np.array([level.shape[::-1] for level in levels]) / levels[0].shape[::-1]
    nearest = np.abs(np.log(np.outer(frames[:, 2] / side, scales[:, 0]))).argmin(axis=1)
    x, y, length, angle = frames.T[..., None, None].astype(np.float32)
    cos, sin = length * np.cos(angle), length * np.sin(angle)
    across = (np.arange(side, dtype=np.float32) + 0.5) / side - 0.5
    down = across[:, None]
    crops = np.empty((len(frames), side, side), np.uint8)
    for index in np.unique(nearest):
        own, (x_scale, y_scale) = nearest == index, scales[index].tolist()
        # The middle of pixel 0 lies at 0.5.
        xs = (x[own] + across * cos[own]) * x_scale - 0.5 - down * (sin[own] * x_scale)
        ys = (y[own] + across * sin[own]) * y_scale - 0.5 + down * (cos[own] * y_scale)
        crops[own] = interpolate(levels[index], xs, ys) + 0.5
    return crops


def interpolate(grey: np.ndarray, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
    """Blend the four pixels round each point (bilinear). Outside the picture, its edge repeats."""
    height, width = grey.shape
    xs, ys = xs.clip(0, width - 1), ys.clip(0, height - 1)
    left, top = np.minimum(np.floor(xs), width - 2), np.minimum(np.floor(ys), height - 2)
    first, pixels = top.astype(np.intp) * width + left.astype(np.intp), grey.ravel()
    a, b, c, d = (pixels[step:].take(first).astype(np.float32) for step in (0, 1, width, width + 1))
    xs -= left
    upper, lower = a + (b - a) * xs, c + (d - c) * xs
    return upper + (lower - upper) * (ys - top)
