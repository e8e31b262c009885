"""Generated inputs for the tests of assignment 3. ``recording.py`` says how they are used."""

from types import SimpleNamespace as Rules

import numpy as np
from numpy.random import Generator


def _pictures(rng: Generator, size: int, side: int, is_symmetric: bool) -> np.ndarray:
    """Pictures with glints and specks, each with its own brightness and contrast."""
    count = rng.integers(1, min(size, 3), endpoint=True)
    pictures = rng.standard_t(2, (count, side, side)).clip(-9, 9)
    if is_symmetric:
        from_the_edge = np.minimum(np.arange(side), np.arange(side)[::-1])
        pictures = pictures[:, from_the_edge][:, :, from_the_edge]
        pictures = pictures + pictures.swapaxes(1, 2)
    contrast, brightness = rng.choice([0.02, 1, 20], (count, 1, 1)), rng.choice([0, 0.5, -3], count)
    return (pictures * contrast + brightness[:, None, None]).round(3)


def _train_and_test(rng: Generator, size: int, side: int, is_symmetric: bool) -> dict | None:
    case = {name: _pictures(rng, size, side, is_symmetric) for name in ("train", "test")}
    is_flat = any(pictures.std(axis=(1, 2)).min() < 0.01 for pictures in case.values())
    return None if is_flat else case


def resemblance_light(rng: Generator, size: int, rules: Rules) -> dict | None:
    """Pictures that look the same in every pose."""
    return _train_and_test(rng, size, size + 2, is_symmetric=True)


def resemblance_poses(rng: Generator, size: int, rules: Rules) -> dict | None:
    """Any square pictures, from 2 × 2 up."""
    return _train_and_test(rng, size, size + 1, is_symmetric=False)


def nonsense_shuffles(rng: Generator, size: int, rules: Rules) -> dict:
    """Labels that fill less than a tray, whole trays, or whole trays and a little more."""
    count = max(1, size // 2 * rules.tray + rng.choice([-1, 0, 1, 2, rules.tray // 2]))
    labels = rng.choice([0, 1] if rng.random() < 0.5 else range(-3, 7), count)
    return {"labels": labels, "repeats": rng.integers(1, 4), "seed": rng.integers(0, 100)}


def one_kept(rng: Generator, size: int, rules: Rules) -> dict:
    """From one split to five, which differ in size and need not use every row."""
    count, splits = 3 * size + 3, []
    for _ in range(size):
        train_end, test_end = np.sort(rng.choice(range(1, count + 1), 2, replace=False))
        order = rng.permutation(count)
        splits.append((order[:train_end], order[train_end:test_end]))
    features, labels = rng.normal(size=(count, 2)).round(3), rng.integers(0, 2, count)
    return {"features": features, "labels": labels, "splits": splits}


def three_kept(rng: Generator, size: int, rules: Rules) -> dict | None:
    """Equal groups, with any numbers and in any order, and more columns than are kept."""
    numbers = rng.choice(range(-2, 4), rng.integers(2, 3 + size // 2), replace=False)
    groups = rng.permutation(np.repeat(numbers, rng.integers(3, 5)))
    labels = rng.integers(0, 2, len(groups))
    features = rng.normal(size=(len(groups), rules.kept + 4 * size)).round(1) + 0
    for group in numbers:
        train = groups != group
        if not 0 < labels[train].mean() < 1 or _has_a_tie(features[train], labels[train], rules):
            return None
    return {"features": features, "labels": labels, "groups": groups}


def _has_a_tie(features: np.ndarray, labels: np.ndarray, rules: Rules) -> bool:
    """Whether a column is constant, or rounding decides which column is the last to be kept."""
    spread = features.std(axis=0)
    if spread.min() < 1e-6:
        return True
    gap = features[labels == 1].mean(axis=0) - features[labels == 0].mean(axis=0)
    merits = np.sort(np.abs(gap) / spread)[::-1]
    return merits[rules.kept - 1] - merits[rules.kept] < 1e-4
