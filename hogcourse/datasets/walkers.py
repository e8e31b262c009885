"""Drawn pedestrians on pieces of real photos: a small experiment on the shape of a window."""

import numpy as np
from PIL import Image, ImageDraw

from ..descriptors.preprocessing import to_grey
from .samples import load_sample


def draw_walkers(count: int, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Make square scenes, every second one with a figure 96 pixels tall at about its centre.

    Returns
    -------
    scenes : (count, 128, 128) ndarray of uint8
    has_walker : (count,) ndarray of bool
    """
    rng = np.random.default_rng(seed)
    photos = [to_grey(load_sample(name)) for name in ("temple", "coffee", "cat", "rocket", "brick")]
    has_walker = np.arange(count) % 2 == 0
    scenes = []
    for wanted in has_walker:
        photo = photos[rng.integers(len(photos))]
        top, left = rng.integers(0, np.subtract(photo.shape, 128))
        scene = Image.fromarray(photo[top : top + 128, left : left + 128].astype(np.uint8))
        if wanted:
            scene.paste(int(rng.integers(30, 200)), mask=_silhouette(rng))
        scenes.append(np.asarray(scene))
    return np.array(scenes), has_walker


def _silhouette(rng: np.random.Generator) -> Image.Image:
    """A mask of a figure in mid-stride, drawn large and shrunk to smooth its outline."""
    mask = Image.new("L", (512, 512))
    pen = ImageDraw.Draw(mask)
    x, y = np.array([256, 64]) + rng.integers(-12, 13, 2)
    pen.ellipse((x - 26, y, x + 26, y + 62), fill=255)
    pen.rounded_rectangle((x - 42, y + 64, x + 42, y + 215), 24, fill=255)
    for side in (-1, 1):
        hand, foot = x + side * rng.integers(40, 76), x + side * rng.integers(10, 64)
        pen.line((x + side * 40, y + 80, hand, y + 215), fill=255, width=24)
        pen.line((x + side * 20, y + 200, foot, y + 384), fill=255, width=36)
    return mask.reduce(4)
