"""Generated inputs for the tests of assignment 1. ``recording.py`` says how they are used."""

from types import SimpleNamespace as Rules

import numpy as np
from numpy.random import Generator


def _numbers(rng: Generator, *shape: int | np.integer) -> np.ndarray:
    """Fractions that are faint, bright, negative or far from zero, with a few zeros among them."""
    low, high = rng.choice([(0, 1), (0, 0.05), (-1, 1), (-400, 400), (100, 101)])
    return rng.uniform(low, high, shape).round(3) * (rng.random(shape) > 0.1) + 0.0


def _sides(rng: Generator, size: int, least: int = 1) -> list[int]:
    return rng.integers(least, least + size, 2, endpoint=True).tolist()


def gradients_formula(rng: Generator, size: int, rules: Rules) -> dict:
    """A picture that has pixels away from its borders."""
    return {"image": _numbers(rng, *_sides(rng, size // 2, least=5))}


def gradients_borders(rng: Generator, size: int, rules: Rules) -> dict:
    """A picture of either kind of float, down to the smallest that the task allows."""
    image = _numbers(rng, *_sides(rng, size - 1, least=3))
    if rng.random() < 0.2:
        image = (np.round(image * 64) / 64).astype(np.float32)
    return {"image": image}


def gradients_uint8(rng: Generator, size: int, rules: Rules) -> dict:
    """An 8-bit picture, which may be so dark that it holds only zeros and ones."""
    brightest = rng.choice([1, 255, 255, 255])
    shape = _sides(rng, size - 1, least=3)
    return {"image": rng.integers(0, brightest, shape, dtype=np.uint8, endpoint=True)}


def edges_basic(rng: Generator, size: int, rules: Rules) -> dict:
    """Faint and strong gradients that point right and down."""
    scale = rng.choice([0.03, 1, 300])
    gx, gy = (scale * rng.uniform(0.15, 1, (2, *_sides(rng, size - 1)))).round(4)
    return {"gx": gx, "gy": gy}


def edges_circle(rng: Generator, size: int, rules: Rules) -> dict:
    """Gradients that point anywhere, and often exactly along an axis."""
    gx, gy = edges_basic(rng, size, rules).values()
    signs = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
    chosen = rng.choice(signs, gx.shape)
    return {"gx": gx * chosen[..., 0], "gy": gy * chosen[..., 1]}


def _centres(rng: Generator, size: int, rules: Rules) -> np.ndarray:
    """The centres of any number of bins, before they wrap round."""
    bins = rng.integers(2, 4 * size, endpoint=True)
    return rules.first + np.arange(bins) * 180 / bins


def _voters(rng: Generator, directions: np.ndarray, size: int, bins: int) -> dict:
    shape = _sides(rng, size // 2)
    strength = np.abs(_numbers(rng, *shape)).clip(max=rng.uniform(5, 20)).round(3)
    return {"strength": strength, "direction": rng.choice(directions, shape), "bins": bins}


def votes_whole(rng: Generator, size: int, rules: Rules) -> dict:
    """Directions on the bins' centres."""
    centres = _centres(rng, size, rules)
    return _voters(rng, centres[centres < 180], size, len(centres))


def votes_shared(rng: Generator, size: int, rules: Rules) -> dict:
    """Directions between two centres, for which nothing wraps round."""
    centres = _centres(rng, size, rules)
    directions = rng.uniform(centres[0], centres[centres < 180][-1], 20).round(2)
    return _voters(rng, directions, size, len(centres))


def votes_circle(rng: Generator, size: int, rules: Rules) -> dict:
    """Directions anywhere, and mostly near the place where the circle closes."""
    centres = _centres(rng, size, rules)
    past_the_last = rng.uniform(centres[-1], centres[0] + 180, 5).round(2) % 180
    anywhere = rng.uniform(0, 179.9, 3).round(2)
    directions = np.r_[0, 179.99, centres[-1] % 180, past_the_last, anywhere].round(6)
    return _voters(rng, directions, size, len(centres))


def cells_whole(rng: Generator, size: int, rules: Rules) -> dict:
    """Votes that fill their cells exactly."""
    side = rng.integers(1, min(size, 3), endpoint=True)
    rows, columns = _sides(rng, 1 if size < 5 else 2)
    return {"votes": _numbers(rng, side * rows, side * columns, rng.integers(1, 4)), "size": side}


def cells_short(rng: Generator, size: int, rules: Rules) -> dict:
    """Votes of any shape, in cells that may be larger than the picture."""
    votes = _numbers(rng, *_sides(rng, 2 * size - 1), rng.integers(1, 3))
    return {"votes": votes, "size": rng.integers(2, size + 2, endpoint=True)}


def blocks_cross(rng: Generator, size: int, rules: Rules) -> dict:
    """A grid of cells, from 3 × 3 up."""
    return {"cells": _numbers(rng, *_sides(rng, size * 2 // 3, least=3), rng.integers(1, 4))}


def _blocks(rng: Generator, size: int) -> np.ndarray:
    return _numbers(rng, *_sides(rng, size // 2), rng.integers(1, size + 3))


def normalise_strong(rng: Generator, size: int, rules: Rules) -> dict | None:
    """Blocks that are all longer than the floor, though some hold very small numbers."""
    blocks = _blocks(rng, size)
    return {"blocks": blocks, "floor": 1e-9} if blocks.any(axis=-1).all() else None


def normalise_faint(rng: Generator, size: int, rules: Rules) -> dict:
    """Blocks on both sides of the floor, and empty ones."""
    blocks = _blocks(rng, size)
    blocks[rng.random(blocks.shape[:2]) < 0.1] = 0
    floor = round(np.abs(blocks).max() * rng.uniform(0.2, 1.5), 3)
    return {"blocks": blocks, "floor": max(floor, 0.001)}
