"""Exercises for lesson 07: colour histograms."""

import numpy as np

from ._engine import Exercise


def channel_histogram(channel: np.ndarray, bins: int) -> np.ndarray:
    index = channel.astype(int) * bins // 256
    return np.bincount(index.ravel(), minlength=bins) / channel.size


def overlap(a: np.ndarray, b: np.ndarray) -> float:
    return np.minimum(a / a.sum(), b / b.sum()).sum()


EXERCISES = [
    Exercise(
        solution=channel_histogram,
        cases=[
            (np.array([[0, 10, 70], [100, 130, 140]], dtype=np.uint8), 4),
            (np.array([[85, 170, 255]], dtype=np.uint8), 3),
            (np.arange(256, dtype=np.uint8).reshape(16, 16), 9),
        ],
        # With 6 bins, say, the value 128 lies on a border, and a last digit would choose its bin.
        inputs=lambda draw: (draw.pixels("H", "W"), draw.pick(2, 3, 4, 5, 7, 8, 16, 25, 32)),
        mistakes={
            "Those are counts. Divide by the number of pixels, so that they sum to 1.": (
                lambda channel, bins: channel_histogram(channel, bins) * channel.size
            ),
            "Your bins span only the values in this picture. They must always span 0 to 256.": (
                lambda channel, bins: np.histogram(channel, bins)[0] / channel.size
            ),
            "`len` counts only the rows. The number of pixels is `channel.size`.": (
                lambda channel, bins: channel_histogram(channel, bins) * channel.shape[1]
            ),
            "`density=True` makes the area 1, not the sum. Divide the counts yourself.": (
                lambda channel, bins: channel_histogram(channel, bins) * bins / 256
            ),
            "Empty bins at the end are missing. Give `np.bincount` a `minlength`.": (
                lambda channel, bins: np.trim_zeros(channel_histogram(channel, bins), "b")
            ),
            "`np.histogram` returns the counts and the bins' edges. Take the counts, with `[0]`.": (
                lambda channel, bins: np.histogram(channel, bins, (0, 256))
            ),
            "There are 256 values, so the bins end at 256 and each is `256 / bins` wide.": (
                lambda channel, bins: np.histogram(channel, bins, (0, 255))[0] / channel.size,
                lambda channel, bins: (
                    np.bincount(channel.ravel() // (256 // bins), minlength=bins) / channel.size
                ),
            ),
        },
        hints=[
            "A value `v` belongs in bin `v * bins // 256`. Mind that `uint8` overflows.",
            "Count with `np.bincount`, or with `np.histogram` and `range=(0, 256)`; then divide.",
        ],
    ),
    Exercise(
        solution=overlap,
        cases=[
            (np.array([2.0, 2.0, 0.0]), np.array([10.0, 20.0, 10.0])),
            (np.array([3, 0]), np.array([0, 5])),
        ],
        inputs=lambda draw: (draw.amounts("bins") + 0.25, 10 * draw.amounts("bins") + 1),
        mistakes={
            "The pictures may differ in size. Make each histogram sum to 1 first.": (
                lambda a, b: np.minimum(a, b).sum(),
                lambda a, b: np.minimum(a, b).sum() / a.sum(),
            ),
            "What two bars share is the shorter one, not the taller.": (
                lambda a, b: 2 - overlap(a, b)
            ),
            "That is the overlap bin by bin. Add it up into one number.": (
                lambda a, b: np.minimum(a / a.sum(), b / b.sum())
            ),
            "Give the overlap from 0 to 1, and not in per cent.": lambda a, b: 100 * overlap(a, b),
        },
        hints=[
            "Divide each histogram by its own sum.",
            "`np.minimum` compares two arrays element by element; `np.min` does not.",
        ],
    ),
]
