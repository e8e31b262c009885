"""Generated inputs for the tests of assignment 2. ``recording.py`` says how they are used."""

from itertools import combinations
from types import SimpleNamespace as Rules

import numpy as np
from numpy.random import Generator


def _lies_between_bins(shares: np.ndarray, bins: int) -> bool:
    """Whether any share is so near a line between two bins that it could go in either."""
    lines = np.arange(1, bins) / bins
    return bool((np.abs(shares[..., None] - lines) < 1e-4).any())


def _picture(rng: Generator, size: int, palette: np.ndarray) -> dict | None:
    """A picture in a few of the palette's colours, so that the bins' counts differ."""
    colours = rng.choice(palette, size + 1)
    bins = int(rng.integers(1, 2 * size + 1, endpoint=True))
    if _lies_between_bins(colours / colours.sum(axis=1, keepdims=True).clip(min=1), bins):
        return None
    shape = rng.integers(1, size + 1, 2, endpoint=True)
    return {"image": rng.choice(colours, shape).astype(np.uint8), "bins": bins}


def colour_bins(rng: Generator, size: int, rules: Rules) -> dict | None:
    """Colours that are neither dark nor bright."""
    palette = rng.integers(1, 85, (20, 3))
    return _picture(rng, size, palette[palette.sum(axis=1) > 50])


def colour_bright(rng: Generator, size: int, rules: Rules) -> dict | None:
    """Bright colours, which may lack a channel or two, or have a sum just past 8 bits."""
    palette = rng.integers(60, 256, (20, 3)) * (rng.random((20, 3)) < 0.7)
    palette[:5] = rng.multinomial(260, [0.2, 0.3, 0.5], 5)
    return _picture(rng, size, palette[palette.any(axis=1)])


def colour_dark(rng: Generator, size: int, rules: Rules) -> dict | None:
    """Colours whose sums lie at the limit, next to it and far from it."""
    sums = [0, rules.dark // 2, rules.dark - 1, rules.dark, rules.dark + 1, 200]
    palette = [rng.multinomial(total, rng.dirichlet([1, 1, 1])) for total in sums]
    return _picture(rng, size, np.array(palette))


def _gradients(rng: Generator, shape: np.ndarray, rings: int, bins: int) -> dict | None:
    """Gradients of any length, of which some lie exactly along or across their spokes."""
    y, x = np.indices(shape.tolist()) - (shape[:, None, None] - 1) / 2
    spokes = x + 1j * y
    anywhere = rng.uniform(-1, 1, shape) + 1j * rng.uniform(-1, 1, shape)
    special = spokes * rng.choice([0, 0, 1, -1, 1j, -1j], shape) / 2
    gradients = np.where(rng.random(shape) < 0.7, anywhere.round(2), special)
    gradients = (gradients * rng.choice([0.1, 1, 100])).round(4) + 0

    turns = gradients / spokes
    angles = np.arctan2(np.abs(turns.imag), np.abs(turns.real)) / (np.pi / 2)
    areas = (np.abs(spokes) / (shape.min() / 2)) ** 2
    if _lies_between_bins(angles, bins) or _lies_between_bins(areas, rings):
        return None
    return {"gx": gradients.real, "gy": gradients.imag, "rings": rings, "bins": bins}


def shape_angles(rng: Generator, size: int, rules: Rules) -> dict | None:
    """A square picture with one ring."""
    side = 2 * (size // 2 + 1)
    return _gradients(rng, np.array([side, side]), 1, int(rng.integers(2, 2 * size + 4)))


def shape_rings(rng: Generator, size: int, rules: Rules) -> dict | None:
    """A picture of any shape, with any number of rings and bins."""
    shape = 2 * rng.integers(1, min(size + 1, 5), 2, endpoint=True)
    rings, bins = rng.integers(1, size + 2, 2, endpoint=True).tolist()
    return _gradients(rng, shape, rings, bins)


def shape_weights(rng: Generator, size: int, rules: Rules) -> dict | None:
    """A square picture in which few pixels vote, or none."""
    side = 2 * (size // 2 + 1)
    case = _gradients(rng, np.array([side, side]), *rng.integers(1, 4, 2).tolist())
    if case is None:
        return None
    votes = (rng.random((side, side)) < 0.3) & (np.hypot(case["gx"], case["gy"]) > 0.08)
    return case | {key: np.where(votes, case[key], 0.0) for key in ("gx", "gy")}


def likeness_pairs(rng: Generator, size: int, rules: Rules) -> dict:
    """Histograms with empty bins and any total."""
    bins, scale = rng.integers(1, size + 3), rng.choice([0.05, 1, 30])

    def histograms() -> np.ndarray:
        shape = rng.integers(1, size + 1), bins
        return (scale * rng.random(shape)).round(3) * (rng.random(shape) < 0.7)

    return {"queries": histograms(), "examples": histograms()}


def _neighbours(rng: Generator, size: int, examples: int, k: int, discount: float) -> dict | None:
    """Likenesses that never tie, and that are close enough for the discount to matter."""
    hundredths = [rng.choice(range(30, 100), examples, replace=False) for _ in range(2 * size - 1)]
    alike = (np.array(hundredths) * rng.choice([0.001, 0.01, 0.1])).round(3)
    labels = rng.choice(rng.choice(15, 3, replace=False), examples)
    for row in alike:
        best = np.argsort(-row)[:k]
        totals = np.sort(np.bincount(labels[best], row[best] * discount ** np.arange(k), 2))
        if totals[-1] - totals[-2] < 1e-4:
            return None
    return {"alike": alike, "labels": labels, "k": k}


def classifier_nearest(rng: Generator, size: int, rules: Rules) -> dict | None:
    """One neighbour."""
    return _neighbours(rng, size, int(rng.integers(1, size + 3)), 1, rules.discount)


def classifier_vote(rng: Generator, size: int, rules: Rules) -> dict | None:
    """Several neighbours, up to all the examples."""
    examples = int(rng.integers(size + 1, 2 * size + 3))
    k = int(rng.integers(2, examples, endpoint=True))
    return _neighbours(rng, size, examples, k, rules.discount)


def _scores(rng: Generator, count: int) -> dict:
    """Names in no order, and an unrelated score for every set of them."""
    names = rng.choice(["shape", "colour", "size", "grain", "shine"], count, replace=False).tolist()
    sets = [used for size in range(count + 1) for used in combinations(sorted(names), size)]
    return {"names": names, "table": {" ".join(used): round(rng.random(), 3) for used in sets}}


def ablation_two(rng: Generator, size: int, rules: Rules) -> dict:
    """Two features."""
    return _scores(rng, 2)


def ablation_many(rng: Generator, size: int, rules: Rules) -> dict:
    """From one feature to five."""
    return _scores(rng, size)
