"""Exercises for lesson 16: finding people."""

import numpy as np

from ._engine import Exercise


def gaussian_window(size: int, sigma: float) -> np.ndarray:
    from_middle = np.arange(size) - (size - 1) / 2
    side = np.exp(-(from_middle**2) / (2 * sigma**2))
    return np.outer(side, side)


def miss_rate(people: np.ndarray, background: np.ndarray, false_alarms: int) -> float:
    threshold = np.sort(background)[::-1][false_alarms]
    return np.mean(people <= threshold)


def _bell(places: np.ndarray, divisor: float) -> np.ndarray:
    return np.exp(-(places[:, None] ** 2 + places**2) / divisor)


EXERCISES = [
    Exercise(
        solution=gaussian_window,
        cases=[(3, 1), (2, 0.5), (3, 2)],
        inputs=lambda draw: (draw.length("size"), draw.amounts() + 0.5),
        mistakes={
            "The bell is off centre. The middle of pixels 0 to size − 1 is `(size - 1) / 2`.": (
                lambda n, s: _bell(np.arange(n) - n / 2, 2 * s**2),
                lambda n, s: _bell(np.arange(n) - n // 2, 2 * s**2),
            ),
            "The bell's peak is in the corner. Measure each distance from the middle.": (
                lambda n, s: _bell(np.arange(n), 2 * s**2)
            ),
            "The bell is too narrow: the divisor is twice σ².": (
                lambda n, s: gaussian_window(n, s) ** 2
            ),
            "σ is not squared. The divisor is `2 * sigma**2`.": (
                lambda n, s: gaussian_window(n, np.sqrt(s))
            ),
            "These weights add up to 1, as a blur's would. Leave the peak at 1 instead.": (
                lambda n, s: gaussian_window(n, s) / gaussian_window(n, s).sum()
            ),
        },
        hints=[
            "Start with one side. For a size of 4, the distances are −1.5, −0.5, 0.5 and 1.5.",
            "A pixel's weight is its row's weight times its column's: use `np.outer`.",
        ],
    ),
    Exercise(
        solution=miss_rate,
        cases=[
            (np.array([4.0, 2.5, 1.5, 0.5, -1.0]), np.array([0.0, 3.0, -2.0, 2.0, 1.0, -3.0]), 1)
        ],
        inputs=lambda draw: (draw.numbers("N"), draw.numbers("M"), draw.length("M") // 3),
        mistakes={
            "That is the share who are found, the recall. The miss rate is the rest.": (
                lambda p, b, k: 1 - miss_rate(p, b, k)
            ),
            "That is the number of misses. Divide it by the number of people.": (
                lambda p, b, k: len(p) * miss_rate(p, b, k)
            ),
            "You are counting from the lowest background score. The highest ones pass first.": (
                lambda p, b, k: np.mean(p <= np.sort(b)[k])
            ),
            "One false alarm too few gets through. With 1 allowed, take the second highest.": (
                lambda p, b, k: np.mean(p <= np.sort(b)[-k])
            ),
            "A person who ties with the threshold does not pass it: use `<=`.": (
                lambda p, b, k: np.mean(p < np.sort(b)[::-1][k])
            ),
        },
        hints=[
            "Sort the background's scores from high to low. Which is the first that must not pass?",
            "The threshold is `np.sort(background)[::-1][false_alarms]`. "
            "The mean of an array of `True` and `False` is the share that is `True`.",
        ],
    ),
]
