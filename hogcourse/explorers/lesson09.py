"""Explorers for lesson 09: a leak, and luck."""

import numpy as np
from matplotlib.axes import Axes
from PIL import Image, ImageDraw

from ..classification.results import wilson_interval
from ..plots.accuracy import ARTICLE_ACCURACY
from ..plots.charts import ChartAxes, live_chart
from ..plots.raster import PANEL, font
from ..plots.style import GREY, ORANGE, RED, SKY
from .controls import slider, stops
from .explorer import Explorer, View

QUESTIONS = 100


def explore_overlap(correct: np.ndarray, seen: np.ndarray, dataset: str) -> Explorer:
    """Set one trained classifier an exam of 100 pictures, of which it has seen more and more.

    Parameters
    ----------
    correct, seen : (test rows,) ndarray of bool
        Whether the classifier answered each row rightly, and whether it had trained on it.
    dataset : str
    """
    if seen.all() or not seen.any():
        raise ValueError(
            "This explorer needs some test rows that were seen, and some that were not."
        )
    rng = np.random.default_rng(0)
    old, new = (_typical(correct[rows], rng) for rows in (seen, ~seen))
    overlaps = np.arange(QUESTIONS + 1)
    scores = np.array([old[:count].sum() + new[count:].sum() for count in overlaps])
    frame = ChartAxes("test pictures seen in training (%)", "accuracy (%)", (-3, 103), (0, 104))

    def draw(overlap: int) -> View:
        def chart(axes: Axes) -> None:
            axes.axhline(100 * ARTICLE_ACCURACY, color=RED, linestyle="--", linewidth=1)
            axes.text(0, 100 * ARTICLE_ACCURACY - 2, "the article", color=RED, va="top")
            axes.plot(overlaps, scores, color=GREY)
            axes.plot(overlap, scores[overlap], "o", color="C0", markersize=9)

        return View(
            {
                "The exam: orange was seen in training, blue is new": _marked_exam(
                    np.r_[old[:overlap], new[overlap:]], overlap
                ),
                f"The score: {scores[overlap]}%": live_chart(frame, chart),
            },
            f"Seen in training: {old[:overlap].sum()} right out of {overlap}. "
            f"New: {new[overlap:].sum()} right out of {QUESTIONS - overlap}.\n"
            "The classifier is the same at every position of the slider.",
        )

    controls = {"overlap": slider("Overlap (%)", 0, QUESTIONS, 0)}
    return Explorer("From no overlap to all", draw, controls, credit=f"Answers on: {dataset}")


def _typical(correct: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A hundred of the answers, shuffled, with as large a share right as in all of them."""
    evenly = np.linspace(0, len(correct) - 1, QUESTIONS).round().astype(int)
    return rng.permutation(np.sort(correct)[evenly])


def _marked_exam(correct: np.ndarray, seen_count: int) -> np.ndarray:
    sheet = Image.new("RGB", (PANEL, PANEL), "#15181E")
    pen, step = ImageDraw.Draw(sheet), PANEL // 10
    for index, right in enumerate(correct):
        x, y = index % 10 * step + 3, index // 10 * step + 3
        colour = ORANGE if index < seen_count else SKY
        pen.rectangle((x, y, x + step - 5, y + step - 5), colour if right else None, colour, 2)
        middle = (x + step / 2 - 2, y + step / 2 - 2)
        pen.text(middle, "✓" if right else "✗", "black" if right else colour, font(30), "mm")
    return np.array(sheet)


def explore_luck() -> Explorer:
    """Forty imagined exams of one classifier whose true accuracy is known."""
    frame = ChartAxes("exam number", "score (%)", (0, 41), (0, 102), aspect=2.4)

    def draw(skill: int, pictures: int) -> View:
        scores = np.random.default_rng(9).binomial(pictures, skill / 100, 40) / pictures
        low, high = 100 * np.array([wilson_interval(score, pictures) for score in scores]).T
        missed, exams = (low > skill) | (high < skill), np.arange(1, 41)

        def chart(axes: Axes) -> None:
            axes.axhline(skill, color=GREY, linewidth=1)
            for which, colour, marker in ((~missed, "C0", "o"), (missed, RED, "x")):
                axes.vlines(exams[which], low[which], high[which], colour, linewidth=1.2)
                axes.plot(exams[which], 100 * scores[which], marker, color=colour, markersize=4)

        return View(
            {"Each exam's score, with its 95% interval": live_chart(frame, chart)},
            f"The same classifier scored from {scores.min():.1%} to {scores.max():.1%}.\n"
            f"{np.sum(~missed)} of the 40 intervals hold the true accuracy; crosses miss it.",
        )

    controls = {
        "pictures": stops("Test pictures", [20, 50, 136, 340, 1000, 4000], 340),
        "skill": slider("True skill (%)", 5, 99, 48),
    }
    return Explorer(
        "The luck of the draw", draw, controls, credit="Simulated: no pictures are used"
    )
