"""Exercises for lesson 11: bags of words."""

import numpy as np

from ._engine import Exercise


def variance_kept(points: np.ndarray, direction: np.ndarray) -> float:
    along = points @ direction / np.linalg.norm(direction)
    return along.var() / points.var(axis=0).sum()


def bag_of_words(blocks: np.ndarray, words: np.ndarray) -> np.ndarray:
    distances = np.linalg.norm(blocks[:, None] - words, axis=2)  # (blocks, words)
    return np.bincount(distances.argmin(axis=1), minlength=len(words)) / len(blocks)


def _farthest(blocks: np.ndarray, words: np.ndarray) -> np.ndarray:
    farthest = np.linalg.norm(blocks[:, None] - words, axis=2).argmax(axis=1)
    return np.bincount(farthest, minlength=len(words)) / len(blocks)


def word_counts(blocks: np.ndarray, words: np.ndarray) -> np.ndarray:
    return bag_of_words(blocks, words) * len(blocks)


CASES = [
    (
        np.array([[1.0, 0.0], [0.0, 2.0], [5.0, 6.0]]),
        np.array([[0.0, 0.0], [5.0, 5.0], [9.0, 0.0]]),
    ),
    (np.array([[0.0, 0.0]]), np.array([[3.0, 3.0], [5.0, 0.0]])),
]

EXERCISES = [
    Exercise(
        solution=variance_kept,
        cases=[(np.array([[0.0, 0.0], [4.0, 0.0], [0.0, 2.0], [4.0, 2.0]]), np.array([2.0, 0.0]))],
        inputs=lambda draw: (draw.scattered("N", "D"), draw.scattered("D")),
        mistakes={
            "A longer direction gives you a larger answer. Divide it by its length first.": (
                lambda points, direction: variance_kept(points, direction) * (direction @ direction)
            ),
            "You are comparing standard deviations. Use their squares: `var`.": (
                lambda points, way: (points @ way).std() / np.linalg.norm(way) / points.std(0).sum()
            ),
            "That is the variance along the line. Divide it by the total.": (
                lambda points, way: variance_kept(points, way) * points.var(axis=0).sum()
            ),
            "Your total is the variance of all the numbers together. Take each column's, with "
            "`axis=0`, and add them up.": (
                lambda points, way: (points @ way).var() / (way @ way) / points.var()
            ),
        },
        hints=[
            "With a direction of length 1, `points @ direction` is each point's place along it.",
            "The total is `points.var(axis=0).sum()`.",
        ],
    ),
    Exercise(
        solution=bag_of_words,
        cases=CASES,
        inputs=lambda draw: (draw.scattered("N", "D"), draw.scattered("K", "D")),
        mistakes={
            "These are counts. Divide by the number of blocks, so that size does not matter.": (
                word_counts
            ),
            "Each block votes for its farthest word. Use `argmin`.": _farthest,
            "A word that no block uses still needs its 0: give `np.bincount` a `minlength`.": (
                lambda blocks, words: np.trim_zeros(bag_of_words(blocks, words), "b")
            ),
        },
        hints=[
            "For one block, `np.linalg.norm(words - block, axis=1)` is its distance to each word.",
            "Add 1 at the `argmin` of those distances for each block, and divide at the end.",
        ],
    ),
]
