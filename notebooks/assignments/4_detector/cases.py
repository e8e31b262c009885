"""Generated inputs for the tests of assignment 4. ``recording.py`` says how they are used."""

from types import SimpleNamespace as Rules

import numpy as np
from numpy.random import Generator


def _box_pairs(rng: Generator, counts: np.ndarray, spread: float, rules: Rules) -> dict:
    """Small or large boxes, whose centres lie within `spread` of a point away from the origin."""
    scale, offset = rng.choice([0.25, 1, 20]), rng.choice([-30, 0, 50], 2)

    def boxes(count: int) -> np.ndarray:
        sizes = scale * rng.uniform(1, 4, (count, 2))
        centres = offset + scale * rng.uniform(-spread, spread, (count, 2))
        return np.c_[centres + sizes * rules.from_centre, sizes].round(2)

    return {"first": boxes(counts[0]), "second": boxes(counts[1])}


def overlap_meeting(rng: Generator, size: int, rules: Rules) -> dict:
    """Two boxes that share some area."""
    return _box_pairs(rng, np.array([1, 1]), 0.09 * size, rules)


def overlap_apart(rng: Generator, size: int, rules: Rules) -> dict:
    """One box, and others that may lie on any side of it."""
    return _box_pairs(rng, np.array([1, size]), 2.5, rules)


def overlap_pairs(rng: Generator, size: int, rules: Rules) -> dict:
    """Any numbers of boxes that meet, or none."""
    return _box_pairs(rng, rng.integers(0, size, 2, endpoint=True), 0.45, rules)


def _scan(rng: Generator, shape: np.ndarray, window: np.ndarray, step: float) -> dict:
    low, high = rng.choice([(0, 1), (-1, 1), (0, 9)])
    return {
        "image": rng.uniform(low, high, shape).round(1) + 0,
        "window": tuple(window.tolist()),
        "stride": rng.integers(1 if shape.prod() < 40 else 2, 5),
        "step": step,
    }


# The powers of these are exact, so it cannot matter whether a scale is multiplied up or raised.
_STEPS = [1.125, 1.25, 1.5, 1.75, 2.0]


def scan_one_scale(rng: Generator, size: int, rules: Rules) -> dict:
    """A picture that is less than twice the window's height, with a step of 2."""
    window = rng.integers(2, size + 2, 2, endpoint=True)
    return _scan(rng, window + rng.integers(0, [window[0], 2 * size]), window, 2.0)


def scan_many_scales(rng: Generator, size: int, rules: Rules) -> dict:
    """A picture with room for several scales."""
    window = rng.integers(2, 5, 2)
    return _scan(rng, window + rng.integers(size, 2 * size + 1, 2), window, rng.choice(_STEPS))


def scan_limits(rng: Generator, size: int, rules: Rules) -> dict:
    """A picture that the window just fits or just misses, and that may be long and thin."""
    window = rng.integers(2, 3 + size // 2, 2, endpoint=True)
    shape = window * rng.permutation([rng.integers(1, 3), rng.choice([1, size])]) + rng.integers(
        -1, 2, 2
    )
    return _scan(rng, shape, window, 2.0)


def _crowd(rng: Generator, scores: np.ndarray) -> dict:
    """IoUs that all differ, apart from the zeros, so that no two faded scores nearly tie."""
    count = len(scores)
    values = rng.choice(range(1, 1001), (count, count), replace=False) / 1000
    above = np.triu(values * (rng.random((count, count)) < min(0.8, 4 / count)), 1)
    softness = rng.choice([0.05, 0.3, 0.5, 1.7, 50])
    return {"scores": scores, "iou": above + above.T + np.eye(count), "softness": softness}


def suppression_fading(rng: Generator, size: int, rules: Rules) -> dict:
    """One box or two, so that nothing can change the order of the turns."""
    hundredths = rng.choice(range(1, 100), min(size, 2), replace=False)
    return _crowd(rng, (hundredths * rng.choice([0.001, 0.01, 0.37])).round(3))


def suppression_turns(rng: Generator, size: int, rules: Rules) -> dict:
    """A crowd in which scores may tie."""
    values = (rng.uniform(0.1, 1, size + 1) * rng.choice([0.05, 1, 30])).round(3)
    return _crowd(rng, rng.choice(values, rng.integers(size + 1, 4 * size)))


def _detections(rng: Generator, count: int, true_boxes: int) -> dict:
    """Scores that often tie. No detection overlaps two true boxes equally, unless by zero."""
    scores = rng.choice(rng.uniform(-2, 2, count // 4 + 2).round(2), count)
    rows = [rng.choice(21, true_boxes, replace=False) / 20 for _ in range(count)]
    iou = np.reshape(rows, (count, true_boxes)) * (rng.random((count, true_boxes)) < 0.8)
    return {"scores": scores, "iou": iou, "needed": rng.choice([0.05, 0.3, 0.5, 0.75, 1.0])}


def marking_repeats(rng: Generator, size: int, rules: Rules) -> dict:
    """One true box, and lists long enough for an unstable sort to reorder their ties."""
    return _detections(rng, int(rng.integers(size - 1, 2 * size**2)), 1)


def marking_crowds(rng: Generator, size: int, rules: Rules) -> dict:
    """Several true boxes, or none."""
    return _detections(rng, int(rng.integers(size, 4 * size)), int(rng.integers(0, size + 3)))


def _ranking(rng: Generator, found: int, objects: int, rules: Rules) -> dict | None:
    """Detections in no order. A recall may equal a level only where rounding cannot decide."""
    levels = rng.choice([2, 3, 4, 11, 101])
    wanted, hits = np.linspace(rules.lowest, rules.highest, levels), np.arange(1, found + 1)
    for level, hit in np.argwhere(np.abs(wanted[:, None] - hits / objects) < 1e-6):
        count = hits[hit]
        is_exact = count * (1 / objects) >= rules.lowest and count >= rules.lowest * objects
        if level > 0 or not is_exact:
            return None
    right = rng.permutation(np.arange(found + rng.integers(0, found + 3)) < found)
    scores = rng.choice(range(-150, 150), len(right), replace=False) / 100
    return {"scores": scores, "right": right, "objects": objects, "levels": levels}


def precision_curve(rng: Generator, size: int, rules: Rules) -> dict | None:
    """Every object is found."""
    objects = int(rng.integers(size, size**2 + 2))
    return _ranking(rng, objects, objects, rules)


def precision_missed(rng: Generator, size: int, rules: Rules) -> dict | None:
    """Some objects are never found. In the largest cases the recall may end on the first level."""
    if size == 5 and rng.random() < 0.6:
        return _ranking(rng, round(100 * rules.lowest), 100, rules)
    objects = int(rng.integers(1, 4 * size))
    return _ranking(rng, int(rng.integers(0, objects)), objects, rules)
