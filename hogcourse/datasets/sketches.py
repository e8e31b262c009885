"""Comparing pictures by their pattern of light and dark, whatever the light, pose and framing."""

import numpy as np
from scipy.ndimage import gaussian_filter, map_coordinates, morphological_gradient

SIDE = 32


def plainness(thumbnail: np.ndarray) -> float:
    """The share of a ``(32, 32, 3)`` thumbnail that has no detail."""
    edges = morphological_gradient(thumbnail.mean(axis=2), 3)
    return float(np.mean(edges <= 0.06 * edges.max()))


def sketch(thumbnail: np.ndarray, plain_share: float) -> np.ndarray:
    """``(32, 32)``: how much lighter each pixel is than its surroundings, in local contrasts."""
    grey = thumbnail.sum(axis=2, dtype=int)
    # Brightness and gamma change the values, but not their order, so we use ranks. Blurring the
    # histogram evens them out where they would make the noise on a plain wall pass for detail.
    histogram = np.bincount(grey.ravel(), minlength=3 * 255 + 1).astype(np.float32)
    ranks = gaussian_filter(histogram, 9 + 300 * plain_share**2).cumsum()[grey]
    detail = gaussian_filter(ranks, 0.8) - gaussian_filter(ranks, 3)
    energy = gaussian_filter(detail**2, 3)
    return detail / np.sqrt(energy + 0.05 * energy.mean() + 1)


def box_mask(boxes: np.ndarray) -> np.ndarray:
    """``(32, 32)``: 1 within any of the ``(N, 4)`` boxes, fading to 0 over two pixels outside."""
    middles = np.arange(SIDE) + 0.5
    depth_inside = np.minimum(middles - boxes[:, :2, None], boxes[:, 2:, None] - middles)
    across, down = (1 + depth_inside / 2).clip(0, 1).astype(np.float32).swapaxes(0, 1)
    return (down[:, :, None] * across[:, None]).max(axis=0, initial=0)


def halve(squares: np.ndarray) -> np.ndarray:
    """Average blocks of 2 × 2 along the last two axes."""
    rows = squares[..., ::2, :] + squares[..., 1::2, :]
    return (rows[..., ::2] + rows[..., 1::2]) / 4


def eight_poses(squares: np.ndarray) -> np.ndarray:
    """The quarter turns of the last two axes, and their mirror images, along a new first axis."""
    flips = [squares, squares[..., ::-1], squares[..., ::-1, :], squares[..., ::-1, ::-1]]
    return np.array(flips + [each.swapaxes(-1, -2) for each in flips])


def outlines(halved: np.ndarray) -> np.ndarray:
    """Blur ``(N, layers, 16, 16)`` sketches into N short rows that a small shift hardly changes."""
    blurred = halve(gaussian_filter(halved, (0, 0, 0.8, 0.8)))
    return _unit(blurred.reshape(*halved.shape[:2], -1)).reshape(len(halved), -1)


def aligned_distances(own: np.ndarray, targets: np.ndarray, steps: int) -> np.ndarray:
    """Shift, turn and stretch each sketch on to its target, and measure what still differs.

    This is Lucas and Kanade's method: each of the `steps` asks least squares which small move of
    the first layer would explain the difference best.

    Parameters
    ----------
    own : (N, layers, 32, 32) ndarray
    targets : (N, layers, 16, 16) ndarray

    Returns
    -------
    (N, layers) ndarray
        From 0 for the same pattern, to about 1.4 for patterns with nothing in common.
    """
    count, depth = targets.shape[:2]
    wanted = targets.reshape(count, depth, -1)
    y, x = np.mgrid[0.5:SIDE:2, 0.5:SIDE:2].reshape(2, -1)
    moves = np.array([y / SIDE - 0.5, x / SIDE - 0.5, np.ones_like(x)])
    slopes = np.stack(np.gradient(targets[:, 0], 2, axis=(1, 2)), axis=1)
    effects = (slopes.reshape(count, 2, 1, -1) * moves).reshape(count, 6, -1)
    least_squares = np.linalg.solve(effects @ effects.mT + 0.01 * np.eye(6), effects)
    places = np.tile([np.zeros_like(x), y, x], (count, 1, 1))
    places[:, 0] = np.arange(count)[:, None]

    def look(layer: int) -> np.ndarray:
        return map_coordinates(own[:, layer], places.swapaxes(0, 1), order=1, cval=np.nan)

    for _ in range(steps):
        difference = np.nan_to_num(look(0) - wanted[:, 0])
        places[:, 1:] -= (least_squares @ difference[..., None]).reshape(count, 2, 3) @ moves
    seen = np.stack([look(layer) for layer in range(depth)], axis=1)
    is_shared = ~np.isnan(seen)
    distances = np.linalg.norm(_unit(np.nan_to_num(seen)) - _unit(wanted * is_shared), axis=2)
    return np.where(is_shared.mean(axis=2) > 0.5, distances, np.inf)


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / (np.linalg.norm(rows, axis=-1, keepdims=True) + 1e-9)
