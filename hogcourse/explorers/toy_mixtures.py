"""The toy explorer of lesson 11b: what a Fisher vector sees, and a bag of words does not."""

import numpy as np

from ..toys.clusters import assign_points
from ..toys.mixtures import fisher_sums
from . import Arrows, Axis, Chart, Explorer, Labels, Line, Mark, Points, View, bars
from ._engine.plane import COLOURS, CREDIT, Plane, draggable, xy

SHARES = np.array([0.5, 0.5])
MEANS = np.array([[2.8, 3.0], [7.2, 7.0]])
DEVIATIONS = np.array([[1.1, 0.7], [0.7, 1.1]])

# Blocks one standard deviation to each side of a word have exactly its mean and variance.
_CORNERS = np.array([[-1, -1], [1, -1], [-1, 1], [1, 1]])
ORDINARY = (MEANS[:, None] + DEVIATIONS[:, None] * _CORNERS).reshape(-1, 2)


def explore_fisher() -> Explorer:
    """Drag one picture's eight blocks around two words, and compare its two descriptions."""
    plane, turn = Plane(("x", "y")), np.linspace(0, 2 * np.pi, 49)
    circle = np.column_stack([np.cos(turn), np.sin(turn)])
    words: list[Mark] = [
        Line(*xy(MEANS[k] + reach * DEVIATIONS[k] * circle), COLOURS[k], width=1, fill=0.12)
        for k in (0, 1)
        for reach in (1, 2)
    ]
    words.append(Labels(*xy(MEANS), ["A", "B"]))

    def draw(points: np.ndarray) -> View:
        counts = np.bincount(assign_points(points, MEANS), minlength=2)
        shift, spread = fisher_sums(points, SHARES, MEANS, DEVIATIONS**2)
        arrows = Arrows(MEANS, shift * DEVIATIONS / SHARES[:, None], "red")
        blocks = Points(*xy(points), "ink", size=9)
        numbers = np.ravel([shift, spread])
        largest = np.abs(numbers).argmax()
        names = [f"{word}{axis}" for word in "AB" for axis in "xy"] * 2
        colours = [COLOURS[name[0] == "B"] for name in names]
        fisher: list[Mark] = [
            bars(np.arange(9), np.clip(numbers, -1, 1), colours),
            Line([0, 8, np.nan, 4, 4], [0, 0, np.nan, -1, 1], "grey", width=1),
            Labels([2, 6], [0.9, 0.9], ["shift", "spread"]),
        ]
        finding = (
            f"Its largest number is the {'shift' if largest < 4 else 'spread'} of word "
            f"{names[largest][0]} along {names[largest][1]}: {numbers[largest]:+.2f}."
            if abs(numbers[largest]) >= 0.005
            else "All its numbers are 0.00: this picture is perfectly ordinary."
        )
        return View(
            [
                plane.chart("Two words, and a picture's blocks", [*words, arrows, blocks]),
                Chart(
                    "The bag",
                    Axis("word", 0, 2, [0.5, 1.5], ["A", "B"]),
                    Axis("blocks", 0, len(points), np.arange(0, len(points) + 1, 2)),
                    [bars([0, 1, 2], counts, COLOURS[:2])],
                    aspect=0.45,
                ),
                Chart(
                    "The Fisher vector",
                    Axis("word and axis", 0, 8, np.arange(8) + 0.5, names),
                    Axis("value (cut off at ±1)", -1, 1),
                    fisher,
                ),
            ],
            f"The bag counts {counts[0]} and {counts[1]}.\nThe Fisher vector has 8 numbers. "
            + finding.replace("-", "−"),
        )

    return Explorer("Counts, shifts and spreads", draw, draggable(ORDINARY), credit=CREDIT)
