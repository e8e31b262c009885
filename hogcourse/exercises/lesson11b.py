"""Exercises for lesson 11b: Fisher vectors."""

import numpy as np

from ._engine import Exercise
from .lesson11 import CASES, word_counts


def word_shifts(blocks: np.ndarray, words: np.ndarray) -> np.ndarray:
    shifts = np.zeros(words.shape)
    for block in blocks:
        nearest = np.linalg.norm(words - block, axis=1).argmin()
        shifts[nearest] += block - words[nearest]
    return shifts


def name_or_decline(scores: np.ndarray, threshold: float) -> np.ndarray:
    return np.where(scores.max(axis=1) >= threshold, scores.argmax(axis=1), -1)


def _by_probability(scores: np.ndarray, threshold: float) -> np.ndarray:
    return name_or_decline(np.exp(scores) / np.exp(scores).sum(axis=1, keepdims=True), threshold)


EXERCISES = [
    Exercise(
        solution=word_shifts,
        cases=CASES,
        inputs=lambda draw: (draw.scattered("N", "D"), draw.scattered("K", "D")),
        mistakes={
            "Your arrows point backwards. Subtract the word from the block.": (
                lambda blocks, words: -word_shifts(blocks, words)
            ),
            "You are adding up the blocks themselves. Add each one's difference from its word.": (
                lambda blocks, words: (
                    word_shifts(blocks, words) + word_counts(blocks, words)[:, None] * words
                )
            ),
            "You took each word's mean difference. This exercise asks for the sum.": (
                lambda blocks, words: (
                    word_shifts(blocks, words) / word_counts(blocks, words).clip(1)[:, None]
                )
            ),
        },
        hints=[
            "Start from `np.zeros(words.shape)`, and find each block's nearest word as before.",
            "Add `block - words[nearest]` to row `nearest`.",
        ],
    ),
    Exercise(
        solution=name_or_decline,
        cases=[
            (np.array([[0.1, 0.9], [0.2, -0.4], [0.5, 0.3]]), 0.5),
            (np.array([[0.2, 0.7, 0.7]]), 0.3),
        ],
        inputs=lambda draw: (draw.scores("N", "K"), draw.numbers()),
        tied="scores",
        mistakes={
            "You name every picture. Give −1 where the best score is under the threshold.": (
                lambda scores, threshold: scores.argmax(axis=1)
            ),
            "A score that equals the threshold is good enough: use `>=`.": (
                lambda scores, threshold: name_or_decline(scores, threshold + 1e-9)
            ),
            "You have one answer for each class. Each picture is a row: use `axis=1`.": (
                lambda scores, threshold: name_or_decline(scores.T, threshold)
            ),
            "You compare probabilities with the threshold. They hide how low all the scores "
            "are, so use the scores themselves.": _by_probability,
            "You use the best score of the whole table. Each row needs its own: `axis=1`.": (
                lambda scores, least: np.where(scores.max() >= least, scores.argmax(axis=1), -1)
            ),
        },
        hints=[
            "`scores.max(axis=1)` is each picture's best score, and `argmax` is that class.",
            "`np.where(condition, a, b)` takes from `a` where the condition holds, else from `b`.",
        ],
    ),
]
