"""Exercises for lesson 06: the whole descriptor."""

import numpy as np

from ._engine import Case, Draw, Exercise


def cell_sums(values: np.ndarray, cell: int) -> np.ndarray:
    rows, columns = values.shape[0] // cell, values.shape[1] // cell
    return values.reshape(rows, cell, columns, cell).sum(axis=(1, 3))


def mirror_cells(cells: np.ndarray) -> np.ndarray:
    return cells[:, ::-1, ::-1]


def tiled_picture(draw: Draw) -> Case:
    side = draw.whole(1, 4)
    return draw.numbers(side * draw.length("rows"), side * draw.length("columns")), side


EXERCISES = [
    Exercise(
        solution=cell_sums,
        cases=[(np.arange(16).reshape(4, 4), 2)],
        inputs=tiled_picture,
        mistakes={
            "You summed runs of neighbours in one row, not squares. "
            "The axes after reshaping should be (rows, cell, columns, cell).": (
                lambda values, cell: values.reshape(len(values) // cell, -1, cell**2).sum(axis=2)
            ),
            "You summed over which cell, and kept the place within it. Sum the other two axes.": (
                lambda values, cell: values.reshape(len(values) // cell, cell, -1, cell).sum((0, 2))
            ),
            "Those are means; we want sums.": lambda values, cell: (
                cell_sums(values, cell) / cell**2
            ),
        },
        hints=[
            "Reshaping can split an axis of 12 into (4, 3): which cell, then where within it.",
            "Split both axes, to get four. Then `sum` with `axis=` a pair of them.",
        ],
    ),
    Exercise(
        solution=mirror_cells,
        cases=[(np.arange(12).reshape(2, 2, 3),)],
        inputs=lambda draw: (draw.amounts("rows", "columns", "bins"),),
        mistakes={
            "The cells have moved, but their edges still lean the old way. What does 10° become?": (
                lambda cells: cells[:, ::-1]
            ),
            "The directions are mirrored, but the cells are still on their old side.": (
                lambda cells: cells[..., ::-1]
            ),
            "You turned the grid upside down. A left-to-right mirror reverses the columns.": (
                lambda cells: cells[::-1, :, ::-1]
            ),
            "You reversed the rows too. A left-to-right mirror leaves the top at the top.": np.flip,
        },
        hints=[
            "Two things change: where each cell is, and which way the edges in it lean.",
            "A mirror turns the angle θ into 180° − θ, so the first bin trades with the last.",
        ],
    ),
]
