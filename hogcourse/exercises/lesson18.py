"""Exercises and quiz for lesson 18: what HOG sees."""

import numpy as np

from ._engine import Exercise, Question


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

QUIZ = [
    Question(
        "Why can no method recover a photo exactly from its HOG?",
        {
            "The descriptor is rounded": "Rounding costs next to nothing. Exact numbers would "
            "still not say which picture they came from.",
            "Many pictures have that HOG": "Brightness, contrast and the places of edges within "
            "a cell are gone, so the best that any method can do is to guess.",
            "Our weights are only linear": "A cleverer method makes a sharper guess, but it "
            "cannot tell apart two pictures with the same descriptor.",
        },
        right=1,
    ),
    Question(
        "A false alarm looks like a face once its HOG is inverted. What is most likely to help?",
        {
            "Features that keep more": "If the descriptor of the false alarm is like a face's, "
            "the evidence was lost before the classifier saw it. Finer cells may keep it.",
            "Training the SVM for longer": "It has already found its best weights. They cannot "
            "separate two windows whose numbers are nearly the same.",
            "A lower threshold": "That reports more windows, this one among them.",
        },
        right=0,
    ),
    Question(
        "An inverse trained only on faces turns a false alarm into a face. What does that show?",
        {
            "That HOG confuses the two": "It might, but this inverse would draw a face for any "
            "descriptor, so the picture is no evidence.",
            "That the window holds a face": "The window is what it was. The face may have come "
            "from the inverse's training pictures.",
            "Nothing, without a control": "Invert ordinary windows too. Only the difference "
            "between them and the false alarms says something about the descriptor.",
        },
        right=2,
    ),
]
