"""Exercises for lesson 18: what HOG sees."""

import numpy as np

from ._engine import Exercise


def overlap_average(pieces: np.ndarray, step: int) -> np.ndarray:
    count, length = pieces.shape
    total, cover = np.zeros((2, (count - 1) * step + length))
    for number, piece in enumerate(pieces):
        total[number * step : number * step + length] += piece
        cover[number * step : number * step + length] += 1
    return total / cover


def _placed(pieces: np.ndarray, step: int) -> np.ndarray:
    """Each piece in its place in a row of its own, with NaN around it."""
    rows = np.full((len(pieces), (len(pieces) - 1) * step + pieces.shape[1]), np.nan)
    for number, piece in enumerate(pieces):
        rows[number, number * step : number * step + len(piece)] = piece
    return rows


def _last_piece_wins(pieces: np.ndarray, step: int) -> np.ndarray:
    return np.array([column[~np.isnan(column)][-1] for column in _placed(pieces, step).T])


def picture_correlation(a: np.ndarray, b: np.ndarray) -> float:
    a, b = a - a.mean(), b - b.mean()
    return np.sum(a * b) / np.sqrt(np.sum(a * a) * np.sum(b * b))


EXERCISES = [
    Exercise(
        solution=overlap_average,
        cases=[(np.array([[2.0, 4.0], [8.0, 6.0]]), 1)],
        inputs=lambda draw: (draw.numbers("N", "length"), draw.whole(1, draw.length("length"))),
        mistakes={
            "Where pieces overlap you have their sum. Divide by how many cover each place.": (
                lambda pieces, step: np.nansum(_placed(pieces, step), axis=0)
            ),
            "Every place is divided by the number of pieces, but fewer than that cover most "
            "places. Count the cover place by place.": (
                lambda pieces, step: np.nansum(_placed(pieces, step), axis=0) / len(pieces)
            ),
            "Each piece replaces the one before it. Add it to what is there.": _last_piece_wins,
            "Your pieces always start one place apart. Piece `n` starts at `n * step`.": (
                lambda pieces, step: overlap_average(pieces, 1)
            ),
        },
        hints=[
            "The last piece starts at `(count - 1) * step`. How long is the result?",
            "Keep two arrays of zeros. Add each piece to a slice of the first, and 1 to the same "
            "slice of the second.",
        ],
    ),
    Exercise(
        solution=picture_correlation,
        cases=[(np.array([[0.0, 2.0], [4.0, 6.0]]), np.array([[5.0, 1.0], [5.0, 9.0]]))],
        inputs=lambda draw: (draw.scattered("H", "W"), 20 + 30 * draw.scattered("H", "W")),
        mistakes={
            "Brightness still counts: this is the cosine similarity of the pictures as they are. "
            "Subtract each picture's mean first.": (
                lambda a, b: np.sum(a * b) / np.sqrt(np.sum(a * a) * np.sum(b * b))
            ),
            "Contrast still counts. Divide by the lengths of both centred pictures.": (
                lambda a, b: np.sum((a - a.mean()) * (b - b.mean())),
                lambda a, b: np.mean((a - a.mean()) * (b - b.mean())),
            ),
            "You are dividing by the squared lengths. A length needs a square root.": (
                lambda a, b: picture_correlation(a, b) / (a.size * a.std() * b.std())
            ),
        },
        hints=[
            "Subtract each picture's own mean. What is left is lesson 06's cosine similarity.",
            "The top is `np.sum(a * b)`. The length of `a` is `np.sqrt(np.sum(a * a))`.",
        ],
    ),
]
