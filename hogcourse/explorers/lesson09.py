"""Explorers for lesson 09: a leak, and luck."""

import numpy as np

from ..classification.results import wilson_interval
from ._engine.explorer import Explorer
from ._engine.inputs import slider, stops
from ._engine.marks import Boxes, Labels, Line, Mark, Points
from ._engine.parts import bars, segments
from ._engine.view import Axis, Chart, Picture, View

QUESTIONS = 100
EXAMS, EXAM_SIZES = 40, (85, 340, 1360, 5440)


def explore_overlap(correct: np.ndarray, seen: np.ndarray, dataset: str) -> Explorer:
    """Set one trained classifier an exam of 100 pictures, of which it has seen more and more.

    Parameters
    ----------
    correct, seen : (test rows,) ndarray of bool
        Whether the classifier answered each row rightly, and whether it had trained on it.
    dataset : str
    """
    from ..plots.accuracy import ARTICLE_ACCURACY  # explore_luck must work without Matplotlib

    if seen.all() or not seen.any():
        raise ValueError(
            "This explorer needs some test rows that were seen, and some that were not."
        )
    rng = np.random.default_rng(0)
    old, new = (_typical(correct[rows], rng) for rows in (seen, ~seen))
    overlaps = np.arange(QUESTIONS + 1)
    scores = np.array([old[:count].sum() + new[count:].sum() for count in overlaps])
    article = Line([0, 100], [100 * ARTICLE_ACCURACY] * 2, "red", dashed=True, name="the article")

    def draw(overlap: int) -> View:
        so_far = Line(overlaps[: overlap + 1], scores[: overlap + 1])
        chart = Chart(
            f"The score: {scores[overlap]}%",
            Axis("test pictures seen in training (%)", -3, 103),
            Axis("accuracy (%)", 0, 104),
            [article, so_far, Points(overlap, scores[overlap], size=11)],
        )
        return View(
            [_marked_exam(np.r_[old[:overlap], new[overlap:]], overlap), chart],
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


def _marked_exam(correct: np.ndarray, seen_count: int) -> Picture:
    y, x = np.divmod(np.arange(QUESTIONS), 10)
    squares = np.column_stack([x + 0.08, y + 0.08, x + 0.92, y + 0.92])
    colours = np.where(np.arange(QUESTIONS) < seen_count, "orange", "sky")
    marks: list[Mark] = [
        Boxes(squares[which], colours[which].tolist(), width=1, fill=fill)
        for which, fill in ((correct, 1), (~correct, 0))
    ]
    ticks, inks = (np.where(correct, *pair).tolist() for pair in (("✓", "✗"), ("black", "ink")))
    marks.append(Labels(x + 0.5, y + 0.5, ticks, inks, size=14, room=0.8))
    return Picture("The exam: orange was seen, blue is new", None, marks, size=(10, 10))


def explore_luck() -> Explorer:
    """Forty imagined exams of one classifier whose true accuracy is known."""

    def draw(pictures: int, skill: int) -> View:
        scores = np.random.default_rng(9).binomial(pictures, skill / 100, EXAMS) / pictures
        low, high = 100 * np.array([wilson_interval(score, pictures) for score in scores]).T
        missed, exams = (low > skill) | (high < skill), np.arange(1, EXAMS + 1)
        marks: list[Mark] = [Line([0, EXAMS + 1], [skill, skill], "grey", width=1)]
        marks += [
            segments(exams, low, exams, high, width=1),
            Points(exams[~missed], 100 * scores[~missed], size=5),
            Points(exams[missed], 100 * scores[missed], "red", shape="cross", size=9),
        ]
        so_far = EXAM_SIZES[: EXAM_SIZES.index(pictures) + 1]
        widths = np.array([100 * np.ptp(wilson_interval(skill / 100, size)) for size in so_far])
        middles, colours = np.arange(4) + 0.5, [*["grey"] * (len(so_far) - 1), "blue"]
        return View(
            [
                Chart(
                    "Each exam's score and 95% interval",
                    Axis("exam number", 0, EXAMS + 1),
                    Axis("score (%)", max(0, skill - 25), min(101, skill + 25)),
                    marks,
                    aspect=1.7,
                ),
                Chart(
                    "How wide an interval is",
                    Axis("test pictures", 0, 4, middles, [f"{size:,}" for size in EXAM_SIZES]),
                    Axis("percentage points", 0, 24),
                    [
                        bars(np.arange(len(so_far) + 1), widths, colours),
                        Labels(middles[: len(so_far)], widths + 1.2, [f"{w:.1f}" for w in widths]),
                    ],
                    aspect=0.8,
                ),
            ],
            f"The same classifier scored from {scores.min():.1%} to {scores.max():.1%}. "
            f"An interval is about {widths[-1]:.1f} points wide.\n"
            f"{np.sum(~missed)} of the {EXAMS} intervals hold the true accuracy; crosses miss it.",
        )

    controls = {
        "pictures": stops("Test pictures", EXAM_SIZES, 340),
        "skill": slider("True skill (%)", 5, 99, 48),
    }
    return Explorer(
        "The luck of the draw", draw, controls, credit="Simulated: no pictures are used"
    )
