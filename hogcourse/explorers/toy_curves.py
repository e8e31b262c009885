"""The toy explorers of lesson 10b: overfitting, and cross-validation's folds."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..toys.curves import cross_validate, curve_at, typical_error
from ._engine.explorer import Explorer
from ._engine.gestures import Choose, Drag
from ._engine.inputs import slider, stops
from ._engine.marks import Line, Mark, Points
from ._engine.parts import bars, segments
from ._engine.plane import CREDIT, draggable, xy
from ._engine.view import Axis, Chart, View

_X = np.linspace(-1, 1, 201)
_DEGREES = range(10)
_WORST = 1.0
"""The top of the charts of errors. Larger errors are drawn there."""


def wave_points(count: int, seed: int) -> np.ndarray:
    """Made-up measurements, ``(count, 2)`` from left to right: a gentle wave, plus noise."""
    rng = np.random.default_rng(seed)
    x = np.linspace(-0.9, 0.9, count) + rng.uniform(-0.07, 0.07, count)
    return np.column_stack([x, 0.8 * np.sin(3 * x) + rng.normal(0, 0.2, count)])


def explore_overfitting() -> Explorer:
    """Fit ever more flexible curves to ten points, and examine them on others."""
    new = wave_points(30, seed=1)

    def draw(degree: int, penalty: float, points: np.ndarray) -> View:
        on_training, on_new = (
            [typical_error(curve_at(x, points, each, penalty) - y) for each in _DEGREES]
            for x, y in (points.T, new.T)
        )
        marks: list[Mark] = [
            Points(*xy(new), "orange", shape="ring", size=7, name="new"),
            Points(*points.T, size=10, name="training"),
        ]
        errors = [
            *_error_line(on_training, degree, "blue", "training"),
            *_error_line(on_new, degree, "orange", "new"),
        ]
        return View(
            [
                _curve(f"A curve of degree {degree}", curve_at(_X, points, degree, penalty), marks),
                _by_degree("The error, up to this degree", errors),
            ],
            f"The typical error is {on_training[degree]:.2f} on the {len(points)} training "
            f"points, and {on_new[degree]:.2f} on the {len(new)} new ones.",
        )

    controls = {
        "degree": slider("Degree", 0, 9, 1),
        "penalty": stops("Penalty", [0, 0.0001, 0.001, 0.01, 0.1, 1, 10], 0),
        **draggable(wave_points(10, seed=3)),
    }
    return Explorer("Overfitting", draw, controls, credit=CREDIT)


def explore_folds() -> Explorer:
    """Hold out each fold of twelve points in turn, and add up the errors."""

    def draw(degree: int, folds: int, fold: int, points: np.ndarray) -> View:
        fold_of = np.arange(len(points)) % folds + 1
        by_degree = [cross_validate(points, fold_of, each) for each in _DEGREES]
        errors, held_out = by_degree[degree], fold_of == fold
        by_fold = np.array([typical_error(errors[fold_of == k]) for k in range(1, folds + 1)])
        overall = [typical_error(each) for each in by_degree]
        x, y = points[held_out].T
        marks: list[Mark] = [
            segments(x, y, x, np.clip(y + errors[held_out], -2, 2), "orange"),
            Points(*points[~held_out].T, size=10, name="training"),
            Points(x, y, "orange", shape="square", size=10, name="held out"),
        ]
        numbers = np.arange(1, folds + 1)
        columns = [(k - 0.5, 0, k + 0.5, _WORST) for k in numbers]
        colours = ["orange" if k == fold else "grey" for k in numbers]
        return View(
            [
                _curve(f"Without fold {fold}", curve_at(_X, points[~held_out], degree), marks),
                Chart(
                    "Each fold's error",
                    Axis("fold held out", 0.5, folds + 0.5, numbers),
                    Axis("typical error", 0, _WORST),
                    [bars(np.arange(folds + 1) + 0.5, np.minimum(by_fold, _WORST), colours)],
                    gesture=Choose("fold", columns, numbers.tolist(), hint="Click a fold"),
                ),
                _by_degree("All folds together", _error_line(overall, degree, "orange")),
            ],
            f"Fold {fold} alone gives an error of {by_fold[fold - 1]:.2f}; the folds range from "
            f"{by_fold.min():.2f} to {by_fold.max():.2f}.\nAll together give "
            f"{overall[degree]:.2f}. The best degree so far is {np.argmin(overall[: degree + 1])}.",
        )

    controls: dict[str, Any] = {
        "degree": slider("Degree", 0, 9, 3),
        "folds": stops("Folds", [2, 3, 4, 6, 12], 4),
        "fold": lambda values: slider("Fold held out", 1, values["folds"], 1),
        **draggable(wave_points(12, seed=3)),
    }
    return Explorer("Cross-validation", draw, controls, credit=CREDIT)


def _curve(title: str, heights: np.ndarray, marks: Sequence[Mark]) -> Chart:
    curve = Line(_X, np.clip(heights, -9, 9), "ink")
    drag = Drag("points", 0.05, hint="Drag a solid point")
    return Chart(title, Axis("x", -1, 1), Axis("y", -2, 2), [curve, *marks], gesture=drag)


def _by_degree(title: str, marks: Sequence[Mark]) -> Chart:
    degrees = Axis("degree", -0.4, _DEGREES[-1] + 0.4, _DEGREES)
    return Chart(title, degrees, Axis("typical error (cut off at 1)", 0, 1.04 * _WORST), marks)


def _error_line(errors: Sequence[float], degree: int, colour: str, name: str = "") -> list[Mark]:
    shown = np.minimum(errors[: degree + 1], _WORST)  # the rest is for the learner to predict
    line = Line(_DEGREES[: degree + 1], shown, colour, dashed=colour == "orange", name=name)
    return [line, Points(degree, shown[degree], colour, size=11)]
