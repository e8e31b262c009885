"""Controlled changes to a picture, for finding out what a descriptor notices."""

import numpy as np


def straight_edge(degrees: float, size: int = 65, blur: float = 2.0) -> np.ndarray:
    """A ``(size, size)`` edge through the centre, from 0 to 1 in the direction `degrees`.

    Examples
    --------
    >>> straight_edge(0, size=5, blur=0.1)[0].round(1)
    array([0. , 0. , 0.5, 1. , 1. ])
    """
    y, x = np.mgrid[:size, :size] - (size - 1) / 2
    return _sigmoid((x * np.cos(np.radians(degrees)) + y * np.sin(np.radians(degrees))) / blur)


def add_noise(image: np.ndarray, deviation: float, seed: int = 0) -> np.ndarray:
    """Add the grain of a camera in dim light: independent Gaussian noise in every pixel."""
    return image + np.random.default_rng(seed).normal(0, deviation, image.shape)


def relight(
    grey: np.ndarray, brightness: float = 0, contrast: float = 1, shadow: float = 0
) -> np.ndarray:
    """Light an ``(H, W)`` picture of values from 0 to 1 differently, and clip it as a camera would.

    `contrast` multiplies, `brightness` adds, and `shadow` is the share of light lost on the right.
    """
    shade = 1 - shadow * _sigmoid(np.linspace(-12, 12, grey.shape[1]))
    return (grey * contrast * shade + brightness).clip(0, 1)


def move(
    grey: np.ndarray, shift: float = 0, degrees: float = 0, scale: float = 1, *, down: float = 0
) -> np.ndarray:
    """Zoom and turn an ``(H, W)`` picture clockwise about its centre, then shift it right and down.

    Mirrored copies fill what comes into view, so that the frame adds no edges.

    Examples
    --------
    >>> move(np.array([[0.0, 2.0, 4.0, 6.0]]), shift=1.5)
    array([[1., 0., 1., 3.]])
    """
    height, width = grey.shape
    x = np.arange(width) - (width - 1) / 2 - shift
    y = np.arange(height)[:, None] - (height - 1) / 2 - down
    cos, sin = np.cos(np.radians(degrees)) / scale, np.sin(np.radians(degrees)) / scale
    # Undo the motion to find where each new pixel comes from, and blend the four old ones there.
    left, right, across = _neighbours(x * cos + (y * sin + (width - 1) / 2), width)
    top, bottom, below = _neighbours(y * cos + ((height - 1) / 2 - x * sin), height)
    upper, lower = (
        grey.take(start + left) * (1 - across) + grey.take(start + right) * across
        for start in (top * width, bottom * width)
    )
    return upper + (lower - upper) * below


def _neighbours(position: np.ndarray, length: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The pixels on either side of each position in a mirrored row, and the second one's share."""
    floor = np.floor(position)
    there_and_back = np.r_[:length, length - 1 : -1 : -1]
    index = floor.astype(int)
    before, after = (there_and_back.take(index + step, mode="wrap") for step in (0, 1))
    return before, after, position - floor


def shuffle_pixels(image: np.ndarray, fraction: float = 1, seed: int = 0) -> np.ndarray:
    """Let a `fraction` of an ``(H, W, 3)`` picture's pixels trade places at random."""
    pixels = image.reshape(-1, 3).copy()
    chosen = np.random.default_rng(seed).choice(
        len(pixels), round(fraction * len(pixels)), replace=False
    )
    pixels[chosen] = pixels[np.roll(chosen, 1)]
    return pixels.reshape(image.shape)


def _sigmoid(values: np.ndarray) -> np.ndarray:
    """A smooth step from 0 to 1."""
    return (1 + np.tanh(values / 2)) / 2
