"""Explorers for lessons 14 and 14b: sliding windows. Importing this needs NumPy alone."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .._support.wording import counted
from ..datasets.grey import load_grey
from ..descriptors.preprocessing import resize
from ..detection.boxes import Detections, area, best_first, iou
from ..detection.detector import FaceDetector
from ..detection.scoring import match
from ..detection.suppression import MAX_OVERLAP, suppress
from ..images import ImageSource
from ..plots.raster import DIVERGING, at_most, colourise
from ._engine.explorer import Explorer
from ._engine.gestures import EditBoxes, Pick
from ._engine.inputs import slider, state, stops, switch
from ._engine.marks import Boxes, Line, Mark, Points, Raster
from ._engine.view import Axis, Chart, Picture, View

if TYPE_CHECKING:
    from ..datasets.faces import FaceData

_LEVELS = 20
_MOST_BOXES = 400
_SHOWN = 640  # The longest side of a picture as it is sent to the browser.


_Scanned = tuple[np.ndarray, tuple[int, int], Detections]


class _Level(NamedTuple):
    grey: np.ndarray
    scores: np.ndarray
    shown: np.ndarray
    colours: np.ndarray
    zoom: float


def explore_window(detector: FaceDetector, picture: ImageSource = "astronaut") -> Explorer:
    """One window, dragged over one level of the pyramid, beside the map of all the scores."""
    template = detector.template
    cell, window = template.cell_size, np.array(template.window[::-1])

    def prepare(image: np.ndarray) -> Callable[[int], _Level]:
        whole = load_grey(image)

        @cache
        def level(number: int) -> _Level:
            # The levels run from the whole picture down to one that the window just fits.
            zoom = (whole.shape[::-1] / window).min() ** (number / _LEVELS)
            if (whole.shape[::-1] < window).any():
                raise ValueError("This picture is smaller than the window; choose a larger one.")
            grey = resize(whole, (round(len(whole) / zoom), round(whole.shape[1] / zoom)))
            scores = template.score_map(grey)
            colours = colourise(scores, -4, 4, DIVERGING)
            return _Level(grey, scores, at_most(grey, _SHOWN), colours, zoom)

        return level

    def draw(picture: Callable[[int], _Level], level: int, place: tuple[float, float]) -> View:
        grey, scores, shown, colours, zoom = picture(level)
        size = np.array(grey.shape[::-1])
        unit = size.max() / 100  # In these units the window stays put when the level changes.
        steps = ((np.array(place) * unit - window / 2) / cell).round().astype(int)
        column, row = steps.clip(0, (size - window) // cell)
        x0, y0 = column * cell, row * cell
        x1, y1 = window + np.array([x0, y0])
        box = Boxes(np.array([x0, y0, x1, y1]) / unit, "yellow")
        first = (window - cell) / 2
        extent = np.r_[first, first + cell * np.array(scores.shape[::-1])] / unit
        heat = Raster(colours, extent, opacity=0.75, smooth=False)
        centre = (x0 + x1) / 2 / unit, (y0 + y1) / 2 / unit
        pick = Pick("place", cell / unit, snapped=centre, hint="Drag the window")
        title, units = f"Level {level}: {size[0]:,} × {size[1]:,} pixels", tuple(size / unit)
        return View(
            [
                Picture(title, shown, [box], size=units, gesture=pick),
                Picture("What the window holds", grey[y0:y1, x0:x1]),
                Picture("Every window's score", shown, [heat, box], size=units, gesture=pick),
            ],
            f"This window scores {scores[row, column]:.2f}. The best on this level, which has "
            f"{counted(scores.size, 'window')}, scores {scores.max():.2f}.\nHere the window covers "
            f"{window[0] * zoom:.0f} pixels of the original. Red is above 0, and blue below.",
        )

    controls = {"level": slider("Pyramid level", 0, _LEVELS, 0), "place": state((60, 50))}
    return Explorer(
        "Drag the window", draw, controls, picture=picture, prepare=prepare, longest_side=None
    )


def explore_overlap() -> Explorer:
    """The intersection over union of two boxes that the learner moves and resizes."""

    def draw(boxes: np.ndarray) -> View:
        best, other = boxes = boxes.round()
        start = np.maximum(best[:2], other[:2])
        both = np.r_[start, np.maximum(start, np.minimum(best[2:], other[2:]))]
        shared, sizes = area(both), area(boxes)
        overlap = iou([best], [other])[0, 0]
        if overlap > MAX_OVERLAP:
            verdict = f"drops the blue box, because the IoU is above {MAX_OVERLAP}"
        elif len(suppress(boxes, [2, 1])) == 1:
            verdict = "drops the blue box, but only because its centre lies inside the orange one"
        else:
            verdict = "keeps both boxes"
        x, y = (other[:2] + other[2:]) / 2
        marks: list[Mark] = [
            Boxes(best, "orange", fill=0.15, name="the better box"),
            Boxes(other, "blue", fill=0.15, name="its rival"),
            Boxes(
                [both] if shared else np.empty((0, 4)), "green", width=0, fill=0.5, name="shared"
            ),
            Points(x, y, "blue", shape="cross"),
        ]
        edit = EditBoxes("boxes", fixed=True, hint="Drag a box, or its corner")
        axes = Axis("x", 0, 60), Axis("y", 40, 0)
        return View(
            [Chart(f"IoU = {overlap:.2f}", *axes, marks, aspect=1.5, equal=True, gesture=edit)],
            f"Intersection: {shared:g}. Union: {sizes[0]:g} + {sizes[1]:g} − {shared:g} = "
            f"{sizes.sum() - shared:g}.\nSuppression {verdict}.",
        )

    boxes = np.array([[10.0, 10, 30, 30], [14, 14, 34, 34]])
    return Explorer("How much do two boxes overlap?", draw, {"boxes": state(boxes)})


def explore_suppression(detector: FaceDetector, picture: ImageSource = "astronaut") -> Explorer:
    """The windows above a threshold, before and after suppression."""

    def prepare(image: np.ndarray) -> _Scanned:
        windows = detector.windows(image, threshold=-1)
        size = image.shape[1], image.shape[0]
        return at_most(image, _SHOWN), size, windows.take(best_first(windows.scores))

    def draw(picture: _Scanned, threshold: float, overlap: float, by_centre: bool) -> View:
        image, size, windows = picture
        passed = windows.above(threshold)
        kept = passed.take(suppress(*passed, overlap, by_centre=by_centre))
        panels = [
            Picture(f"{title}: {len(boxes):,}", image, [Boxes(boxes[:_MOST_BOXES])], size=size)
            for title, (boxes, _) in {
                "Above the threshold": passed,
                "After suppression": kept,
            }.items()
        ]
        dropped = counted(len(passed.boxes) - len(kept.boxes), "box", "boxes")
        note = f"Suppression dropped {dropped}."
        if len(passed.boxes) > _MOST_BOXES:
            note += f" Only the best {_MOST_BOXES} are drawn."
        return View(panels, note)

    controls = {
        "threshold": slider("Threshold", -1, 4, 1, 0.1),
        "overlap": slider("Largest IoU", 0, 1, 0.3, 0.05),
        "by_centre": switch("Also drop by centre", True),
    }
    return Explorer(
        "Too many boxes", draw, controls, picture=picture, prepare=prepare, longest_side=None
    )


def explore_threshold(detector: FaceDetector, data: "FaceData") -> Explorer:
    """A threshold as a point on the curve of the tuning scenes, and as boxes on one of them."""
    from ..detection.experiments import detect_scenes, evaluate

    scenes = data.tuning_scenes
    found, curve = detect_scenes(detector, scenes), evaluate(detector, scenes)
    # The curve turns only at a right box and just before one, and straight stretches join those.
    turns = curve.is_right | np.r_[curve.is_right[1:], True]
    line = Line(curve.recall[turns], curve.precision[turns])
    shown = [at_most(scene.image, _SHOWN) for scene in scenes]

    def draw(threshold: float, scene: int) -> View:
        right, wrong = curve.counts(threshold)
        reported, total = right + wrong, counted(right + wrong, "box", "boxes")
        recall, precision = right / curve.true_count, right / reported if reported else 1
        boxes, truth = found[scene].above(threshold).boxes, scenes[scene].boxes
        is_right = match(boxes, truth) >= 0
        marks = [
            Boxes(boxes[~is_right][:_MOST_BOXES], "red", name="false positive"),
            Boxes(truth, "yellow", dashed=True, name="true box"),
            Boxes(boxes[is_right], "sky", name="right"),
        ]
        height, width = scenes[scene].image.shape
        axes = Axis("recall", 0, 1.02), Axis("precision", 0, 1.04)
        dot = Points(recall, precision, "orange", size=12)
        return View(
            [
                Picture("One scene", shown[scene], marks, size=(width, height)),
                Chart(f"All {len(scenes)} tuning scenes", *axes, [line, dot]),
            ],
            f"Recall {recall:.0%}: {right} of {curve.true_count} faces found.\n"
            + (
                f"Precision {precision:.0%}: {right} of {total} right." if reported else "No boxes."
            ),
        )

    names = {scene.name.removesuffix(".jpg"): index for index, scene in enumerate(scenes)}
    controls = {
        "threshold": slider("Threshold", -1.2, 5, 1, 0.1),
        "scene": stops("Scene", names, 0),
    }
    return Explorer("Choosing a threshold", draw, controls, credit=data.credit)
