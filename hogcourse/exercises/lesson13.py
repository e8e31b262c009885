"""Exercises for lesson 13: a face template."""

import numpy as np

from ._engine import Case, Draw, Exercise


def fold_directions(directed: np.ndarray) -> np.ndarray:
    half = directed.shape[-1] // 2
    return directed[..., :half] + directed[..., half:]


def svm_cost(
    features: np.ndarray, labels: np.ndarray, weights: np.ndarray, bias: float, lam: float
) -> float:
    scores = features @ weights + bias
    hinge = np.maximum(0, 1 - labels * scores)
    return lam / 2 * np.sum(weights**2) + hinge.mean()


def _examples(draw: Draw) -> Case:
    labels = np.where(draw.marks("N"), 1, -1)
    return draw.numbers("N", "D"), labels, draw.numbers("D"), draw.numbers(), draw.amounts()


EXERCISES = [
    Exercise(
        solution=fold_directions,
        cases=[(np.array([1.0, 2.0, 0.0, 10.0, 20.0, 5.0]),)],
        inputs=lambda draw: (draw.amounts(*draw.pick([], ["N"], ["H", "W"]), 2 * draw.bins),),
        mistakes={
            "You are adding neighbouring bins. A bin's opposite lies half the list further on.": (
                lambda d: d[..., ::2] + d[..., 1::2]
            ),
            "You are pairing the first bin with the last. 0° pairs with 180°, not with 340°.": (
                lambda d: fold_directions(
                    np.concatenate([np.split(d, 2, -1)[0], np.split(d[..., ::-1], 2, -1)[0]], -1)
                )
            ),
            "You are averaging the two. Every vote still counts in full, so add them.": (
                lambda d: fold_directions(d) / 2
            ),
            "That works for one cell. In a grid the bins are the last axis: use `[..., :half]`.": (
                lambda d: d[: d.shape[-1] // 2] + d[d.shape[-1] // 2 :]
            ),
        },
        hints=[
            "With 18 bins, bin 0 is 0° and bin 9 is 180°. Which bin is opposite bin 1?",
            "Cut the last axis into halves with `directed[..., :half]` and its partner.",
        ],
    ),
    Exercise(
        solution=svm_cost,
        cases=[(np.array([[3.0], [0.5], [0.0]]), np.array([1, 1, -1]), np.array([2.0]), -1.5, 0.1)],
        inputs=_examples,
        mistakes={
            "You are summing the hinge losses. Take their mean, so that λ suits any number.": (
                lambda x, y, w, b, lam: lam / 2 * w @ w + len(y) * svm_cost(x, y, w, b, 0)
            ),
            "Easy examples are earning a reward. A loss stops at 0: use `np.maximum`.": (
                lambda x, y, w, b, lam: lam / 2 * w @ w + np.mean(1 - y * (x @ w + b))
            ),
            "The labels are missing, so the negatives are being asked to score high too.": (
                lambda x, y, w, b, lam: svm_cost(x, np.ones_like(y), w, b, lam)
            ),
            "The cost of the weights is twice too large: it is λ / 2 times their squares.": (
                lambda x, y, w, b, lam: svm_cost(x, y, w, b, 2 * lam)
            ),
            "The scores lack the bias.": lambda x, y, w, b, lam: svm_cost(x, y, w, 0, lam),
        },
        hints=[
            "`features @ weights + bias` scores every example at once.",
            "`labels * scores` is large when an example is well on its own side. "
            "The hinge is how far that falls short of 1, and never less than 0.",
        ],
    ),
]
