"""Exercises for lesson 04: cell histograms."""

import numpy as np

from ._engine import Exercise


def hard_votes(magnitude: np.ndarray, angle: np.ndarray, bins: int) -> np.ndarray:
    histogram = np.zeros(bins)
    for strength, degrees in zip(magnitude.ravel(), angle.ravel(), strict=True):
        histogram[int(degrees // (180 / bins))] += strength
    return histogram


def _overwritten(magnitude: np.ndarray, angle: np.ndarray, bins: int) -> np.ndarray:
    histogram = np.zeros(bins)
    histogram[(angle // (180 / bins)).astype(int)] = magnitude
    return histogram


def _rounded(magnitude: np.ndarray, position: np.ndarray, bins: int) -> np.ndarray:
    return hard_votes(magnitude, (position.round() + 0.5) * 180 / bins, bins)


def split_vote(angle: float, bins: int) -> np.ndarray:
    position = angle / (180 / bins) - 0.5  # whole numbers now lie on the bins' centres
    lower = int(np.floor(position))
    beyond = position - lower
    histogram = np.zeros(bins)
    histogram[lower % bins] += 1 - beyond
    histogram[(lower + 1) % bins] += beyond
    return histogram


def _swapped(angle: float, bins: int) -> np.ndarray:
    shares = split_vote(angle, bins)
    lower = int(np.floor(angle / (180 / bins) - 0.5))
    shares[[lower % bins, (lower + 1) % bins]] = shares[[(lower + 1) % bins, lower % bins]]
    return shares


def _unwrapped(angle: float, bins: int) -> np.ndarray:
    return split_vote(np.clip(angle, 90 / bins, 180 - 90 / bins), bins)


def _past_the_end(angle: float, bins: int) -> np.ndarray:
    if angle >= 180 - 90 / bins:
        raise IndexError(bins)
    return split_vote(angle, bins)


def _truncated(angle: float, bins: int) -> np.ndarray:
    beyond = angle / (180 / bins) - 0.5
    return split_vote(angle, bins) if beyond >= 0 else np.pad([1 - beyond, beyond], (0, bins - 2))


EXERCISES = [
    Exercise(
        solution=hard_votes,
        cases=[(np.array([[1.0, 2.0], [3.0, 4.0]]), np.array([[5.0, 35.0], [38.0, 95.0]]), 9)],
        inputs=lambda draw: (draw.amounts("H", "W"), draw.angles("H", "W"), draw.bins),
        mistakes={
            "You are counting pixels. Each should add its magnitude, not 1.": (
                lambda magnitude, angle, bins: hard_votes(np.ones_like(magnitude), angle, bins)
            ),
            "Only the last vote in each bin survives. In a loop, add to the bin with `+=`, since "
            "`=` replaces it. With a whole array of indices even `+=` writes each bin only once, "
            "so use `np.add.at` there.": _overwritten,
            "Empty bins at the end are missing. Give `np.bincount` a `minlength`.": (
                lambda magnitude, angle, n: np.trim_zeros(hard_votes(magnitude, angle, n), "b")
            ),
            "Your bins' width has been rounded down. With 8 bins it is 22.5°, so use `/`.": (
                lambda magnitude, angle, bins: hard_votes(
                    magnitude, angle * (180 / bins) / (180 // bins), bins
                )
            ),
            "Your bins span 360°. These angles are unsigned, so the bins share 180°.": (
                lambda magnitude, angle, bins: hard_votes(magnitude, angle / 2, bins)
            ),
            "Your bins are always 20° wide. Work the width out from `bins`.": (
                lambda magnitude, angle, bins: hard_votes(magnitude, angle * 9 / bins, bins)
            ),
            "You are rounding to the nearest bin number. Round down: 35° is in bin 1, not 2.": (
                lambda magnitude, angle, n: hard_votes(magnitude, (angle + 90 / n) % 180, n),
                lambda magnitude, angle, n: _rounded(magnitude, angle / (180 / n), n),
                lambda magnitude, angle, n: _rounded(magnitude, angle / 20, n),
            ),
        },
        hints=[
            "A bin is `180 / bins` degrees wide. How many whole widths fit below an angle?",
            "Start from `np.zeros(bins)`, and loop over `zip(magnitude.ravel(), angle.ravel())`. "
            "A bin's number must be an `int`.",
        ],
    ),
    Exercise(
        solution=split_vote,
        cases=[(25.0, 9), (90.0, 9), (4.0, 9), (177.0, 9), (100.0, 4)],
        inputs=lambda draw: (float(draw.angles()), draw.bins),
        mistakes={
            "The two shares are swapped: the nearer centre should get the larger one.": _swapped,
            "The whole vote went to one bin. Share it between the two nearest centres.": (
                lambda angle, bins: np.eye(bins)[int(angle * bins / 180)]
            ),
            "You are measuring from the bins' starts. Their centres lie half a bin further on.": (
                lambda angle, bins: split_vote(angle + 90 / bins, bins)
            ),
            "Near 0° and 180° the vote must wrap round: the first and last bins are neighbours.": (
                _unwrapped,
                _past_the_end,
            ),
            "Below the first centre the lower bin is −1, but `int` rounds towards 0. "
            "Use `np.floor` or `//`.": _truncated,
        },
        hints=[
            "Measure the angle in bins, then subtract 0.5. Now the centres sit at 0, 1, 2, ...",
            "`np.floor` of that is the lower bin, and what remains is the upper bin's share. "
            "Take both bin numbers `% bins`.",
        ],
    ),
]
