"""Exercises for lesson 02: gradients."""

import numpy as np

from ._engine import Exercise


def change_downwards(grey: np.ndarray) -> np.ndarray:
    grey = grey.astype(float)
    gy = np.zeros_like(grey)
    gy[1:-1] = grey[2:] - grey[:-2]
    return gy


def sobel_x(patch: np.ndarray) -> float:
    kernel = np.array([[-1, 0, 1], [-2, 0, 2], [-1, 0, 1]])
    return (kernel * patch).sum()


_SOBEL = np.outer([1, 2, 1], [-1, 0, 1])

EXERCISES = [
    Exercise(
        solution=change_downwards,
        cases=[(np.array([[10, 90, 30], [20, 50, 30], [70, 40, 30]], dtype=np.uint8),)],
        inputs=lambda draw: (draw.picture("H", "W"),),
        mistakes={
            "Your x and y are swapped: that is the change to the right. Rows are the first axis.": (
                lambda grey: change_downwards(grey.T).T
            ),
            "The sign is reversed. Take the row below minus the row above.": (
                lambda grey: -change_downwards(grey)
            ),
            "That is the slope per pixel. HOG does not halve the difference.": (
                lambda grey: change_downwards(grey) / 2
            ),
            "The values are right, but the first and last rows are missing. Keep them, as zeros.": (
                lambda grey: change_downwards(grey)[1:-1]
            ),
            "You subtract rows that touch. Skip the pixel itself: below minus above.": (
                lambda grey: np.pad(np.diff(1.0 * grey, axis=0)[1:], [(1, 1), (0, 0)]),
                lambda grey: np.pad(np.diff(1.0 * grey, axis=0)[:-1], [(1, 1), (0, 0)]),
            ),
        },
        hints=[
            "Start with a float copy of the picture, and an array of zeros of the same shape.",
            "For the rows `1:-1`, the rows below are `2:` and the rows above are `:-2`.",
        ],
    ),
    Exercise(
        solution=sobel_x,
        cases=[(np.array([[1.0, 1.0, 5.0], [1.0, 1.0, 8.0], [2.0, 3.0, 9.0]]),)],
        inputs=lambda draw: (draw.numbers(3, 3),),
        mistakes={
            "Your kernel is on its side, so it measures the change downwards.": (
                lambda patch: sobel_x(patch.T)
            ),
            "The sign is reversed: the right column counts as plus.": lambda patch: -sobel_x(patch),
            "That is the central difference. Sobel also listens to the rows above and below.": (
                lambda patch: patch[1, 2] - patch[1, 0]
            ),
            "Your three rows count equally. Sobel gives the middle one double weight.": (
                lambda patch: (patch[:, 2] - patch[:, 0]).sum()
            ),
            "Between two tables, `@` is a matrix product. Multiply with `*`, and then sum.": (
                lambda patch: _SOBEL @ patch,
                lambda patch: (_SOBEL @ patch).sum(),
            ),
            "Add up all nine products, with `np.sum`. Python's own `sum` only adds the rows.": (
                lambda patch: _SOBEL * patch,
                lambda patch: sum(_SOBEL * patch),
            ),
            "Leave the sum as it is, without dividing by 4.": lambda patch: sobel_x(patch) / 4,
        },
        hints=[
            "Write the kernel as a 3 × 3 array: [-1, 0, 1] in each row, doubled in the middle one.",
            "Multiply it by the patch element by element, with `*` and not `@`, then sum.",
        ],
    ),
]
