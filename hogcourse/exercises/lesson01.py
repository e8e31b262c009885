"""Exercises for lesson 01: pictures as numbers."""

import numpy as np

from ._engine import Exercise


def make_grey(image: np.ndarray) -> np.ndarray:
    return 0.299 * image[..., 0] + 0.587 * image[..., 1] + 0.114 * image[..., 2]


def halve(grey: np.ndarray) -> np.ndarray:
    grey = grey.astype(float)
    return (grey[0::2, 0::2] + grey[0::2, 1::2] + grey[1::2, 0::2] + grey[1::2, 1::2]) / 4


def _overlapping(grey: np.ndarray) -> np.ndarray:
    squares = np.lib.stride_tricks.sliding_window_view(grey, (2, 2))
    return squares.mean(axis=(2, 3))[: grey.shape[0] // 2, : grey.shape[1] // 2]


EXERCISES = [
    Exercise(
        solution=make_grey,
        cases=[(np.array([[[200, 0, 0], [0, 200, 100]]], dtype=np.uint8),)],
        inputs=lambda draw: (draw.picture("H", "W", 3),),
        mistakes={
            "That is a plain average. The eye weighs green most, and blue least.": (
                lambda image: image.mean(axis=2),
                lambda image: image.sum(axis=2) // 3,
            ),
            "Red and blue are swapped. Channel 0 is red.": lambda image: make_grey(
                image[..., ::-1]
            ),
            "You weighted the channels, but have not added them up.": (
                lambda image: image * np.array([0.299, 0.587, 0.114])
            ),
            "Your weights are not quite the lesson's. Use 0.299, 0.587 and 0.114.": (
                lambda image: image @ np.array([0.3, 0.59, 0.11]),
                lambda image: image @ np.array([0.2126, 0.7152, 0.0722]),
            ),
            "Keep the fractions: do not round the result, or convert it to whole numbers.": (
                lambda image: make_grey(image).round(),
                lambda image: make_grey(image).astype(np.uint8),
            ),
            "The weights already add up to 1, so there is no need to divide by 3.": (
                lambda image: make_grey(image) / 3
            ),
        },
        hints=[
            "`image[..., 0]` is the red channel, as an array of shape (H, W).",
            "Multiply the three channels by 0.299, 0.587 and 0.114, and add the results.",
        ],
    ),
    Exercise(
        solution=halve,
        cases=[(np.array([[0, 200, 10, 20], [200, 0, 30, 40]], dtype=np.uint8),)],
        inputs=lambda draw: (draw.picture(2 * draw.whole(1, 3), 2 * draw.length("W")),),
        mistakes={
            "You kept one pixel of every four, which is what causes aliasing. Average them.": (
                lambda grey: grey[::2, ::2]
            ),
            "Those are sums of four pixels. Divide, or the picture gets brighter.": (
                lambda grey: 4 * halve(grey)
            ),
            "You averaged runs of four pixels along a row. Take two from each of two rows.": (
                lambda grey: grey.reshape(len(grey) // 2, -1, 4).mean(axis=2)
            ),
            "Your squares lie one pixel apart. Square `[y, x]` starts at `[2 * y, 2 * x]`.": (
                _overlapping
            ),
        },
        hints=[
            "`grey[0::2, 0::2]` holds the top-left pixel of every 2 × 2 square.",
            "Three more slices hold the other corners. Take `grey.astype(float)` before you add.",
        ],
    ),
]
