"""Controlled changes to a picture, for finding out what a descriptor notices."""

import numpy as np
from PIL import Image
from scipy.special import expit


def straight_edge(degrees: float, size: int = 65, blur: float = 2.0) -> np.ndarray:
    """A ``(size, size)`` edge through the centre, from 0 to 1 in the direction `degrees`.

    Examples
    --------
    >>> straight_edge(0, size=5, blur=0.1)[0].round(1)
    array([0. , 0. , 0.5, 1. , 1. ])
    """
    y, x = np.mgrid[:size, :size] - (size - 1) / 2
    return expit((x * np.cos(np.radians(degrees)) + y * np.sin(np.radians(degrees))) / blur)


def add_noise(image: np.ndarray, deviation: float, seed: int = 0) -> np.ndarray:
    """Add the grain of a camera in dim light: independent Gaussian noise in every pixel."""
    return image + np.random.default_rng(seed).normal(0, deviation, image.shape)


def relight(
    grey: np.ndarray, brightness: float = 0, contrast: float = 1, shadow: float = 0
) -> np.ndarray:
    """Light an ``(H, W)`` picture of values from 0 to 1 differently, and clip it as a camera would.

    `contrast` multiplies, `brightness` adds, and `shadow` is the share of light lost on the right.
    """
    shade = 1 - shadow * expit(np.linspace(-12, 12, grey.shape[1]))
    return (grey * contrast * shade + brightness).clip(0, 1)


def move(grey: np.ndarray, shift: float = 0, degrees: float = 0, scale: float = 1) -> np.ndarray:
    """Zoom and turn an ``(H, W)`` picture clockwise about its centre, then shift it right.

    Mirrored copies fill what comes into view, so that the frame adds no edges.
    """
    height, width = grey.shape
    padded = Image.fromarray(np.pad(grey.astype(np.float32), [(height,), (width,)], "symmetric"))
    cos, sin = np.cos(np.radians(degrees)) / scale, np.sin(np.radians(degrees)) / scale
    # Pillow asks where each new pixel comes from, so this is the inverse of the motion.
    back = np.array([[cos, sin], [-sin, cos]])
    centre = np.array([width, height]) / 2
    matrix = np.column_stack([back, 3 * centre - back @ (centre + np.array([shift, 0]))])
    moved = padded.transform(
        (width, height), Image.Transform.AFFINE, tuple(matrix.flat), Image.Resampling.BILINEAR
    )
    return np.asarray(moved, dtype=float)


def shuffle_pixels(image: np.ndarray, fraction: float = 1, seed: int = 0) -> np.ndarray:
    """Let a `fraction` of an ``(H, W, 3)`` picture's pixels trade places at random."""
    pixels = image.reshape(-1, 3).copy()
    chosen = np.random.default_rng(seed).choice(
        len(pixels), round(fraction * len(pixels)), replace=False
    )
    pixels[chosen] = pixels[np.roll(chosen, 1)]
    return pixels.reshape(image.shape)
