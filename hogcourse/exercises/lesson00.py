"""Exercises for lesson 00: start here."""

import numpy as np

from ._engine import Exercise


def mirror(image: np.ndarray) -> np.ndarray:
    return image[:, ::-1]


def count_cells(height: int, width: int, cell_size: int) -> int:
    return (height // cell_size) * (width // cell_size)


EXERCISES = [
    Exercise(
        solution=mirror,
        cases=[(np.array([[1, 2, 3], [4, 5, 6]]),), (np.arange(12).reshape(2, 2, 3),)],
        inputs=lambda draw: (draw.pick(draw.picture("H", "W"), draw.picture("H", "W", 3)),),
        mistakes={
            "That is upside down. The first axis is the rows; reverse the second.": np.flipud,
            "You reversed the last axis. In a colour picture that holds the colours, "
            "so name the columns instead.": lambda image: image[..., ::-1],
            "You reversed every axis. Only the columns should change places.": np.flip,
            "Transposing swaps rows with columns. A mirror keeps the shape.": np.transpose,
        },
        hints=[
            "A picture is indexed as `image[row, column]`. Which of the two runs left to right?",
            "The slice `::-1` runs backwards, and `:` keeps an axis as it is.",
        ],
    ),
    Exercise(
        solution=count_cells,
        cases=[(32, 48, 16), (100, 70, 16)],
        inputs=lambda draw: (draw.whole(1, 200), draw.whole(1, 200), draw.whole(1, 20)),
        mistakes={
            "You are counting parts of cells too. Use `//`, which rounds down.": (
                lambda height, width, cell: height / cell * width / cell
            ),
            "Leftovers on different sides cannot be glued into a cell. "
            "Round down along each side, then multiply.": (
                lambda height, width, cell: height * width // cell**2
            ),
            "Python reads `a // c * b // c` from left to right. Bracket each division.": (
                lambda height, width, cell: height // cell * width // cell
            ),
            "The cells form a grid: multiply its rows by its columns.": (
                lambda height, width, cell: height // cell + width // cell
            ),
            "You divide by the cell size only once. Both the height and the width need it.": (
                lambda height, width, cell: height * width // cell
            ),
        },
        hints=[
            "How many whole cells fit down the picture? How many across?",
            "`100 // 16` is 6: whole-number division throws the remainder away.",
        ],
    ),
]
