"""The explorer for lesson 11b: scores, probabilities and "none of these" on any photo."""

from collections.abc import Sequence

import numpy as np
from scipy.special import softmax
from sklearn.pipeline import Pipeline

from ..classification.novelty import familiarity
from ..images import ImageSource
from ..plots.raster import PANEL, at_most
from . import Axis, Boxes, Chart, Explorer, Line, Mark, Picture, View, slider

_BEST = 5


def explore_names(model: Pipeline, picture: ImageSource = "flower") -> Explorer:
    """Ask a trained classifier about a picture, under another temperature or threshold."""
    features, ridge = model[0], model[-1]

    def prepare(image: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return at_most(image, PANEL), ridge.scores(features.describe(image)[None])[0]

    def draw(picture: tuple[np.ndarray, np.ndarray], temperature: float, threshold: float) -> View:
        photo, scores = picture
        best = np.argsort(-scores)[:_BEST]
        names, percent = ridge.classes_[best].tolist(), 100 * softmax(scores / temperature)[best]
        (familiar,) = familiarity(scores[None])
        is_known, raw = familiar >= threshold, np.r_[familiar, scores[best]]
        limit = Line([threshold] * 2, [0, 1], "red", width=3, name="threshold")
        return View(
            [
                Picture(f"The answer: {names[0] if is_known else 'none of these'}", photo),
                _ranking("Raw scores", ["familiarity", *names], raw, Axis("score", 0, 1.2), limit),
                _ranking("Probabilities", names, percent, Axis("probability (%)", 0, 100)),
            ],
            f"The familiarity is {familiar:.2f}, {'over' if is_known else 'under'} the threshold.\n"
            f"If it must be one of the {len(scores)} kinds, {names[0]} gets {percent[0]:.0f}%.",
        )

    controls = {
        "temperature": slider("Temperature", 0.01, 1, round(ridge.temperature_, 2), step=0.01),
        "threshold": slider("Threshold", 0, 1, round(ridge.threshold_, 2), step=0.01),
    }
    return Explorer("Name a flower", draw, controls, picture=picture, prepare=prepare)


def _ranking(
    title: str, names: Sequence[str], values: np.ndarray, axis: Axis, *marks: Mark
) -> Chart:
    rows = np.arange(len(names))
    boxes = np.column_stack([0 * rows, rows + 0.15, np.maximum(values, 0), rows + 0.85])
    colours = ["orange" if name == "familiarity" else "blue" for name in names]
    bars = Boxes(boxes, colours, width=0, fill=1)
    return Chart(title, axis, Axis("kind", len(names), 0, rows + 0.5, names), [bars, *marks])
