"""Step 3: each gradient as an arrow, with a length and a direction."""

import numpy as np


def angle_range(signed: bool) -> int:
    """How many degrees pass before directions repeat: 360 if signed, else 180."""
    return 360 if signed else 180


def magnitude(gx: np.ndarray, gy: np.ndarray) -> np.ndarray:
    """The length of each gradient: how strong the edge is.

    Examples
    --------
    >>> magnitude(np.array([3.0]), np.array([-4.0]))
    array([5.])
    """
    return np.hypot(gx, gy)


def orientation(gx: np.ndarray, gy: np.ndarray, *, signed: bool = False) -> np.ndarray:
    """The direction of each gradient, in degrees.

    Parameters
    ----------
    gx, gy : ndarray
    signed : bool
        Tell dark-to-light from light-to-dark. Otherwise opposite arrows count as the same.

    Returns
    -------
    ndarray of float64, shaped like `gx`
        From 0 up to 180, or up to 360 if signed. 0° points right and 90° points down,
        because rows count downwards: on screen, angles grow clockwise.

    Examples
    --------
    >>> orientation(np.array([1, 0, -1]), np.array([1, -1, 0]))
    array([45., 90.,  0.])
    """
    return np.degrees(np.arctan2(gy, gx, dtype=np.float64)) % angle_range(signed)


def strongest_channel(gx: np.ndarray, gy: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """At each pixel, keep the gradient of the channel that changes most (the first, in a tie).

    Parameters
    ----------
    gx, gy : (H, W, C) ndarray

    Returns
    -------
    gx, gy : (H, W) ndarray
    """
    winner = magnitude(gx, gy).argmax(axis=-1, keepdims=True)
    return np.take_along_axis(gx, winner, -1)[..., 0], np.take_along_axis(gy, winner, -1)[..., 0]
