"""Explorers for lesson 13: a face template. Importing this needs NumPy alone."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from .._support.wording import counted
from ..descriptors.uoctti import uoctti_hog
from ..detection.descent import descend_hinge
from ..detection.template import Template, crop_features
from ..plots.raster import DIVERGING, colourise
from ._engine.explorer import Explorer
from ._engine.gestures import Pick
from ._engine.inputs import Values, button, choice, slider, state, stops
from ._engine.marks import Boxes, Line, Mark, Points
from ._engine.plane import Plane, two_classes, xy
from ._engine.view import Axis, Chart, Picture, View

if TYPE_CHECKING:
    from ..datasets.faces import FaceData
    from ..detection.experiments import SizeTrial

_FACES = [(1, 1), (2, 0.5), (0.5, 2), (2.2, 2), (1.6, -0.2)]
_OTHERS = [(-1, 0), (-0.5, -1.5), (-2, 1), (-2, -2), (0.6, -2.2)]
_LABELS = np.repeat([1, -1], 5)
_STEPS = 100


def explore_averages(data: "FaceData") -> Explorer:
    """The mean picture and the mean HOG of ever more faces, and of as many random patches."""
    from ..detection.training import positive_crops, random_crops
    from ..plots.detection import uoctti_glyphs

    faces = positive_crops(data.crops[:500], (36, 36))
    patches = random_crops(data.backgrounds[::10], (36, 36), len(faces))

    @lru_cache
    def features(cell_size: int) -> list[np.ndarray]:
        return [crop_features(crops, cell_size) for crops in (faces, patches)]

    def draw(count: int, cell_size: int) -> View:
        face, patch = (grids[:count].mean(axis=0) for grids in features(cell_size))
        return View(
            [
                Picture("Mean of the faces", faces[:count].mean(axis=0) / 255),
                Picture("Mean of their HOG", uoctti_glyphs(face, 288, full=0.9)),
                Picture("Mean HOG of patches", uoctti_glyphs(patch, 288, full=0.9)),
                Picture("Where the faces have more", uoctti_glyphs(face - patch, 288)),
            ],
            f"Averaged over {counted(count, 'face')} and {counted(count, 'patch', 'patches')}. "
            f"{len(face)} × {len(face)} cells × 31 = {face.size:,} numbers for each picture.",
        )

    counts = [count for count in (1, 2, 4, 8, 16, 32, 100, 300, 1000) if count <= len(faces)]
    controls = {
        "count": stops("Pictures", counts, 1),
        "cell_size": stops("Cell size", [3, 4, 6, 9, 12], 4),
    }
    return Explorer("What faces have in common", draw, controls, credit=data.credit)


def explore_hinge() -> Explorer:
    """Gradient descent on the hinge loss, step by step, for points that the learner drags."""
    plane = Plane(("first feature", "second feature"), -3, 3)

    def draw(step: int, rate: float, lam: float, points: np.ndarray) -> View:
        path = list(descend_hinge(points, _LABELS, lam, rate, _STEPS))
        (weights, bias, cost), costs = path[step], [cost for _, _, cost in path[: step + 1]]
        signed = _LABELS * (points @ weights + bias)
        pulling = points[signed < 1]
        examples: list[Mark] = [
            *plane.shading(4 * (plane.grid @ weights + bias)),
            _level_line(weights, bias, "ink", dashed=False),
            _level_line(weights, bias - 1, "orange", dashed=True),
            _level_line(weights, bias + 1, "blue", dashed=True),
            Points(*xy(pulling), "ink", shape="ring", size=19),
            *two_classes(points, _LABELS > 0, ("no face", "face")),
        ]
        shown = signed.clip(-2, 4)
        losses = [
            Line([-2, 1, 4], [3, 0, 0], "grey"),
            *two_classes(np.column_stack([shown, np.maximum(0, 1 - shown)]), _LABELS > 0),
        ]
        descent: list[Mark] = [Line(range(step + 1), costs, "green"), Points(step, cost, "green")]
        return View(
            [
                plane.chart("The examples", examples),
                Chart("Their losses", Axis("y × score", -2, 4), Axis("hinge", -0.2, 3), losses),
                Chart(
                    "The descent",
                    Axis("step", 0, _STEPS),
                    Axis("cost", 0, max(1.1, *costs)),
                    descent,
                ),
            ],
            f"Step {step}: weights {weights[0]:.2f} and {weights[1]:.2f}, bias {bias:.2f}, "
            f"cost {cost:.3f}. The margin lies between the dashed lines.\n"
            f"A ring marks a loss. The next step is pulled by {counted(len(pulling), 'example')}.",
        )

    def play(_: Values) -> Iterator[Values]:
        for step in [*range(20), *range(20, _STEPS + 1, 5)]:
            yield {"step": step}

    controls = {
        "step": slider("Step", 0, _STEPS, 3),
        "rate": stops("Learning rate", [0.01, 0.03, 0.1, 0.3, 1, 3], 0.1),
        "lam": stops("λ", [0.001, 0.01, 0.1, 0.3, 0.6], 0.01),
        "play": button("Play the descent", play),
        "points": state(np.array(_FACES + _OTHERS)),
    }
    return Explorer("Down the hinge", draw, controls)


def _level_line(weights: np.ndarray, bias: float, colour: str, *, dashed: bool) -> Line:
    """The line on which the score is 0. There is none while the weights are 0."""
    length = np.hypot(*weights)
    if length < 1e-3:
        return Line([], [], colour)
    x, y = weights / length
    middle = np.array([x, y]) * -bias / length
    xs, ys = (middle + np.outer([-5, 5], [-y, x])).T
    return Line(xs, ys, colour, dashed=dashed)


def explore_score(data: "FaceData", template: Template) -> Explorer:
    """A crop, its HOG, and what each cell adds to its score."""
    from ..detection.training import random_crops
    from ..plots.detection import uoctti_glyphs

    faces = data.crops[:50]
    kinds = {
        "a face": faces,
        "a face upside down": faces[:, ::-1],
        "a face in dim light": faces // 4,
        "a face as a photographic negative": 255 - faces,
        "a random patch": random_crops(data.backgrounds[::10], template.window, len(faces)),
    }

    def draw(kind: str, number: int, place: tuple[float, float]) -> View:
        crop = kinds[kind][number]
        cells = uoctti_hog(crop, template.cell_size)
        parts = (cells * template.weights).sum(axis=2)
        score, (x, y) = parts.sum() + template.bias, map(int, place)
        pictures = {
            "The crop": crop,
            "Its HOG": uoctti_glyphs(cells, 360),
            "Red cells add, blue subtract": colourise(parts, -1.2, 1.2, DIVERGING),
        }
        marks, size = [Boxes([x, y, x + 1, y + 1], "yellow")], (parts.shape[1], parts.shape[0])
        pick = Pick("place", hint="Point at a cell", hover=True)
        return View(
            [Picture(t, pixels, marks, size=size, gesture=pick) for t, pixels in pictures.items()],
            f"The marked cell adds {parts[y, x]:.2f}. All the cells add up to {parts.sum():.2f}, "
            f"and the bias is {template.bias:.2f}.\n"
            f"Score {score:.2f}: {'a face' if score > 0 else 'not a face'}, says the template.",
        )

    controls = {
        "kind": choice("Show", list(kinds)),
        "number": slider("Number", 0, len(faces) - 1, 0),
        "place": state((1.5, 2.5)),
    }
    return Explorer("One score, cell by cell", draw, controls, credit=data.credit)


def explore_training_size(data: "FaceData", trials: Sequence["SizeTrial"]) -> Explorer:
    """The template, as it is given more examples. Lesson 14b uses this."""
    from ..plots.detection import template_pictures

    def draw(index: int) -> View:
        trial = trials[index]
        pictures = template_pictures(trial.detector.template, 400)
        return View(
            [Picture(*named) for named in pictures.items()],
            f"{trial.faces:,} faces and their mirror images, against {trial.negatives:,} patches."
            f"\nFitted in {trial.seconds:.2f} s. AP {trial.average_precision:.2f} "
            f"on the tuning scenes of {data.name}.",
        )

    sizes = {f"{trial.faces:,}": index for index, trial in enumerate(trials)}
    controls = {"index": stops("Faces", sizes, 0)}
    return Explorer("A template takes shape", draw, controls, credit=data.credit)
