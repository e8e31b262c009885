"""Exercises and quiz for lesson 16: finding people."""

import numpy as np

from ._engine import Exercise, Question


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

QUIZ = [
    Question(
        "A cell lies in four blocks. With the Gaussian window, are its four histograms the same "
        "before they are normalised?",
        {
            "Yes, as in lesson 05": "There, a pixel's weight did not depend on the block.",
            "No, each block favours a different corner of the cell": "A block favours its own "
            "middle, which is at one of the cell's four corners. So each block counts afresh.",
            "No, each block has different bins": "All blocks use the same nine bins.",
        },
        right=1,
    ),
    Question(
        "A template passes 1% of background windows, and a photo has 20,000 windows. Roughly how "
        "many false positives does the photo get, before suppression?",
        {
            "None or one": "That would need a rate of about 1 in 20,000.",
            "It depends on the miss rate": "The miss rate counts people, not background.",
            "200": "That is why the paper compares detectors at 1 in 10,000, and why it mines "
            "hard negatives.",
        },
        right=2,
    ),
    Question(
        "You give OpenCV's people weights the 3,780 numbers from scikit-image's `hog`, and the "
        "scores are nonsense. What is the main reason?",
        {
            "The numbers are in another order": "One goes along rows and the other down columns, "
            "so a weight for the head meets a number from a leg. The length cannot warn you.",
            "scikit-image has no Gaussian window": "True, but that changes the numbers a little, "
            "and would not make nonsense of them.",
            "The weights need signed angles": "Both use nine unsigned bins.",
        },
        right=0,
    ),
]
