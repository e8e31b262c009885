"""Turned heads, surroundings and further scenes, for training the shipped face detector."""

import numpy as np
from PIL import Image

from hogcourse.detection.augmentation import restyle
from hogcourse.detection.frames import interpolate


def turn_head(crop: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Imitate a head that looks a little to one side, and up or down, in an ``(S, S)`` crop."""
    half = len(crop) / 2
    x = (np.arange(len(crop), dtype=np.float32) + 0.5) / half - 1
    y, sideways, upwards = x[:, None], rng.uniform(-1, 1), rng.normal(0, 0.07)
    nose = np.exp(-((x / 0.3) ** 2) - ((y - 0.1) / 0.4) ** 2)
    # The far cheek narrows, the near one widens, and the nose swings towards the far side.
    xs = x + sideways * (0.4 * x * np.tanh(1.2 * x) - 0.11 * nose)
    ys = y + upwards * np.exp(-2 * (x**2 + y**2))
    return (interpolate(crop, (xs + 1) * half - 0.5, (ys + 1) * half - 0.5) + 0.5).astype(np.uint8)


def surround(crop: np.ndarray, backdrop: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Fade an ``(S, S)`` crop into the middle of a ``(3 S, 3 S)`` backdrop, both of ``uint8``."""
    side = len(crop)
    mirrored = np.pad(crop, side, "symmetric").astype(np.float32)
    if rng.random() < 0.15:  # a face that is much flatter than its surroundings, often darker
        contrast = rng.uniform(0.2, 0.6)
        mirrored = mirrored * contrast + 255 * (1 - contrast) * rng.random() ** 2
    places = (np.arange(3 * side, dtype=np.float32) + 0.5 - 1.5 * side) / (side / 2)
    offsets = np.abs(places)
    # The power sets the outline: an oval for 2, and nearly the crop's own square for 12.
    power = int(rng.choice([2, 4, 12, 12]))
    distance = ((offsets * 0.97)[:, None] ** power + offsets**power) ** (1 / power)
    share = ((distance - rng.uniform(0.95, 1.2)) / rng.uniform(0.1, 0.4)).clip(0, 1)
    if rng.random() < 0.1:  # something in front of one side of the face
        x, y = rng.normal(size=2)
        reach = (places * float(x) + places[:, None] * float(y)) / float(np.hypot(x, y))
        share = np.maximum(share, (10 * (reach - rng.uniform(0.3, 0.6))).clip(0, 1))
    shift = rng.uniform(0, 1) * (mirrored[side:-side, [side, -side]].mean() - backdrop.mean())
    return (mirrored + share * (backdrop + float(shift) - mirrored)).clip(0, 255).astype(np.uint8)


def cut_edges(crops: np.ndarray, cuts: np.ndarray) -> np.ndarray:
    """Show ``(N, S, S)`` crops as the detector sees them where the photo ends inside the window.

    The ``(N, 4)`` `cuts` count the pixels lost at the left, top, right and bottom. The last row
    or column that is left repeats in their place.
    """
    count, side, _ = crops.shape
    left, top, right, bottom = cuts.T[..., None]
    rows = np.arange(side).clip(top, side - 1 - bottom)
    columns = np.arange(side).clip(left, side - 1 - right)
    return crops[np.arange(count)[:, None, None], rows[:, :, None], columns[:, None]]


def vary_scene(scene: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Make a new face-free scene of an old one: turned, magnified, restyled, perhaps a negative."""
    picture = Image.fromarray(np.rot90(scene[:, :: rng.choice([-1, 1])], int(rng.integers(4))))
    if rng.random() < 0.5:
        picture = picture.rotate(rng.uniform(-45, 45), Image.Resampling.BICUBIC)
    zoom = rng.uniform(2, 6) if rng.random() < 0.15 else rng.uniform(1, 1.3)
    part = np.array(picture.size) / zoom
    left, top = rng.uniform(0, 1, 2) * (picture.size - part)
    box = (left, top, left + part[0], top + part[1])
    grey = np.array(picture.resize(picture.size, Image.Resampling.BICUBIC, box))
    return restyle(255 - grey if rng.random() < 0.25 else grey, rng)
