"""Drawn flowers, whose shape and colour vary independently: a stand-in, and an experiment."""

from itertools import product

import numpy as np
from PIL import Image, ImageDraw

from .._support.validation import positive_int
from .collection import PictureSet, Split

NAME = "Drawn practice flowers"
SIDE = 128

SHAPES = {"trefoil": (3, 0.5), "star": (5, 3.0), "rosette": (7, 0.4), "aster": (14, 1.5)}
"""Each shape's number of petals, and how pointed they are."""

COLOURS = {"yellow": (235, 200, 50), "pink": (235, 120, 160), "blue": (110, 140, 240)}


def practice_flowers(per_class: int = 16, seed: int = 0) -> PictureSet:
    """Draw every shape in every colour, and deal out three splits as the real set does.

    A picture's shape is ``label // len(COLOURS)``, and its colour is ``label % len(COLOURS)``.

    Examples
    --------
    >>> practice_flowers(per_class=4)
    Drawn practice flowers: 48 pictures of 12 kinds
    """
    if positive_int(per_class, "per_class") < 4:
        raise ValueError(f"per_class is {per_class}; use at least 4, to fill the splits.")
    rng = np.random.default_rng(seed)
    kinds = list(product(SHAPES, COLOURS))
    labels = np.repeat(np.arange(len(kinds)), per_class)
    pictures = [draw_flower(*kinds[label], rng) for label in labels]
    by_class = np.arange(len(labels)).reshape(len(kinds), per_class)
    cuts = [per_class // 2, per_class * 3 // 4]
    splits = tuple(
        Split(*(part.ravel() for part in np.split(rng.permuted(by_class, axis=1), cuts, axis=1)))
        for _ in range(3)
    )
    names = tuple(f"{colour} {shape}" for shape, colour in kinds)
    return PictureSet(NAME, list(pictures), labels, names, splits)


def draw_flower(shape: str, colour: str, rng: np.random.Generator) -> np.ndarray:
    """Draw one flower among leaves, a little moved, turned and tinted, as RGB ``uint8``."""
    side = 2 * SIDE  # drawn large and then shrunk, which smooths the outlines
    picture = Image.new("RGB", (side, side), _tint((45, 80, 45), rng))
    pen = ImageDraw.Draw(picture)
    for _ in range(12):
        leaf = _outline(2, 2.0, rng.uniform(0, side, 2), 0.2 * side, rng.uniform(0, np.pi))
        pen.polygon(leaf, _tint((60, 110, 55), rng))
    centre, radius = side * rng.uniform(0.45, 0.55, 2), side * rng.uniform(0.34, 0.42)
    # Petals differ in width. Scaling every shape to one area keeps shape out of the colour counts.
    petals, point = SHAPES[shape]
    radius *= 0.72 / np.sqrt(np.mean(_reach(petals, point) ** 2))
    turn = rng.uniform(-0.25, 0.25)
    pen.polygon(_outline(petals, point, centre, radius, turn), _tint(COLOURS[colour], rng))
    pen.circle(tuple(centre), 0.06 * side, _tint((110, 70, 30), rng))
    pixels = np.asarray(picture.reduce(2)) + rng.normal(0, 3, (SIDE, SIDE, 3))
    return pixels.clip(0, 255).astype(np.uint8)


_ANGLES = np.linspace(0, 2 * np.pi, 420, endpoint=False)


def _reach(petals: int, point: float) -> np.ndarray:
    """How far the outline lies from the centre at each angle, from 0.3 to 1."""
    return 0.3 + 0.7 * (1 - np.abs(np.sin(petals * _ANGLES / 2)) ** (2 / point)) ** 0.7


def _outline(petals: int, point: float, centre: np.ndarray, radius: float, turn: float) -> list:
    directions = np.c_[np.sin(_ANGLES + turn), -np.cos(_ANGLES + turn)]
    return (centre + radius * _reach(petals, point)[:, None] * directions).ravel().tolist()


def _tint(colour: tuple[int, int, int], rng: np.random.Generator) -> tuple[int, ...]:
    varied = np.multiply(colour, rng.uniform(0.85, 1.05)) + rng.normal(0, 6, 3)
    return tuple(varied.clip(0, 255).astype(int).tolist())
