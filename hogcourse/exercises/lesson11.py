"""Exercises and quiz for lesson 11: bags of words."""

import numpy as np

from .exercise import Exercise
from .question import Question


def bag_of_words(blocks: np.ndarray, words: np.ndarray) -> np.ndarray:
    distances = np.linalg.norm(blocks[:, None] - words, axis=2)  # (blocks, words)
    return np.bincount(distances.argmin(axis=1), minlength=len(words)) / len(blocks)


def word_shifts(blocks: np.ndarray, words: np.ndarray) -> np.ndarray:
    shifts = np.zeros(words.shape)
    for block in blocks:
        nearest = np.linalg.norm(words - block, axis=1).argmin()
        shifts[nearest] += block - words[nearest]
    return shifts


def _farthest(blocks: np.ndarray, words: np.ndarray) -> np.ndarray:
    farthest = np.linalg.norm(blocks[:, None] - words, axis=2).argmax(axis=1)
    return np.bincount(farthest, minlength=len(words)) / len(blocks)


def _counts(blocks: np.ndarray, words: np.ndarray) -> np.ndarray:
    return bag_of_words(blocks, words) * len(blocks)


_rng = np.random.default_rng(11)
_CASES = [
    (
        np.array([[1.0, 0.0], [0.0, 2.0], [5.0, 6.0]]),
        np.array([[0.0, 0.0], [5.0, 5.0], [9.0, 0.0]]),
    ),
    (_rng.normal(size=(12, 3)), _rng.normal(size=(4, 3))),
    (np.array([[0.0, 0.0]]), np.array([[3.0, 3.0], [5.0, 0.0]])),
]

EXERCISES = [
    Exercise(
        solution=bag_of_words,
        cases=_CASES,
        mistakes={
            "These are counts. Divide by the number of blocks, so that size does not matter.": (
                _counts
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
    Exercise(
        solution=word_shifts,
        cases=_CASES,
        mistakes={
            "Your arrows point backwards. Subtract the word from the block.": (
                lambda blocks, words: -word_shifts(blocks, words)
            ),
            "You are adding up the blocks themselves. Add each one's difference from its word.": (
                lambda blocks, words: (
                    word_shifts(blocks, words) + _counts(blocks, words)[:, None] * words
                )
            ),
            "You took each word's mean difference. This exercise asks for the sum.": (
                lambda blocks, words: (
                    word_shifts(blocks, words) / _counts(blocks, words).clip(1)[:, None]
                )
            ),
        },
        hints=[
            "Start from `np.zeros(words.shape)`, and find each block's nearest word as before.",
            "Add `block - words[nearest]` to row `nearest`.",
        ],
    ),
]

QUIZ = [
    Question(
        "A flower moves a little to the left, against the same grass. Its bag of words",
        {
            "moves to other columns, as HOG's numbers do": "A column now stands for a word, and "
            "no longer for a place.",
            "hardly changes": "The same blocks are found a little further left, and the bag does "
            "not record where. Only their weights shift slightly.",
            "needs a new vocabulary": "One vocabulary serves for every picture.",
        },
        right=1,
    ),
    Question(
        "Learning the vocabulary uses no labels. May it learn from the test pictures too?",
        {
            "No": "The words would fit the test pictures better than they fit next year's photos. "
            "Whatever is learnt, with labels or without, comes from training pictures.",
            "Yes, since only labels can leak": "Pictures carry information too. The gain is often "
            "small, but then the score no longer measures what it claims to.",
        },
        right=0,
    ),
    Question(
        "What does a Fisher vector record that a bag of words does not?",
        {
            "Where each block lay in the picture": "Both forget that.",
            "The name of the flower": "Neither sees a label. Naming is the classifier's job.",
            "How the blocks differ from their words": "To which side of each word they lie, and "
            "how widely they spread. Two pictures with equal counts can differ in both.",
        },
        right=2,
    ),
]
