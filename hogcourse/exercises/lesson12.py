"""Exercises for lesson 12: borrowed features."""

import numpy as np

from ._engine import Exercise
from .lesson06 import tiled_picture


def to_patches(grey: np.ndarray, side: int) -> np.ndarray:
    rows, columns = grey.shape[0] // side, grey.shape[1] // side
    return grey.reshape(rows, side, columns, side).swapaxes(1, 2).reshape(-1, side * side)


def most_alike(query: np.ndarray, table: np.ndarray, count: int) -> np.ndarray:
    likeness = table @ query / (np.linalg.norm(table, axis=1) * np.linalg.norm(query))
    return np.argsort(-likeness)[:count]


def _likeness(query: np.ndarray, table: np.ndarray) -> np.ndarray:
    return table @ query / (np.linalg.norm(table, axis=1) * np.linalg.norm(query))


EXERCISES = [
    Exercise(
        solution=to_patches,
        cases=[(np.arange(16).reshape(4, 4), 2)],
        inputs=tiled_picture,
        mistakes={
            "A plain `reshape` cuts strips along the rows. Each patch must be a square.": (
                lambda grey, side: grey.reshape(-1, side * side)
            ),
            "Your patches go down first. Go across first, as in reading.": (
                lambda grey, side: (
                    to_patches(grey.T, side).reshape(-1, side, side).mT.reshape(-1, side * side)
                )
            ),
            "The patches are right. Now flatten each one into a row.": (
                lambda grey, side: to_patches(grey, side).reshape(-1, side, side)
            ),
        },
        hints=[
            "Two loops will do: over `range(0, height, side)`, and inside it over the width.",
            "Each row of the result is `grey[y : y + side, x : x + side].ravel()`.",
        ],
    ),
    Exercise(
        solution=most_alike,
        cases=[
            (np.array([1.0, 0.0]), np.array([[1.0, 0.8], [9.0, 20.0], [5.0, 0.1], [-1.0, 0.2]]), 2)
        ],
        inputs=lambda draw: (
            draw.scattered("D"),
            draw.scattered("N", "D"),
            draw.whole(1, draw.length("N")),
        ),
        mistakes={
            "Those are the least alike. `np.argsort` puts the smallest first.": (
                lambda query, table, count: most_alike(-query, table, count)
            ),
            "Long rows are winning. Divide each product by its own row's "
            "length: `np.linalg.norm(table, axis=1)`.": (
                lambda query, table, count: np.argsort(-table @ query)[:count]
            ),
            "You are measuring distance. Cosine similarity compares directions only.": (
                lambda query, table, count: np.linalg.norm(table - query, axis=1).argsort()[:count]
            ),
            "Those are the similarities. Return the rows' numbers: `np.argsort`, not `np.sort`.": (
                lambda query, table, count: -np.sort(-_likeness(query, table))[:count]
            ),
            "The rows are right, but the most alike must come first.": (
                lambda query, table, count: most_alike(query, table, count)[::-1]
            ),
        },
        hints=[
            "`table @ query` gives every row's product with the query at once.",
            "Divide by `np.linalg.norm(table, axis=1)`, and sort with `np.argsort(-likeness)`.",
        ],
    ),
]
