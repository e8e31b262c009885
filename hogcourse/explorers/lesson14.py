"""Explorers for lesson 14: sliding windows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from ..datasets.faces import FaceData, Scene
from ..datasets.grey import load_grey
from ..descriptors.preprocessing import centre_square, resize
from ..detection.boxes import Detections
from ..detection.detector import FaceDetector
from ..detection.experiments import detect_scenes, evaluate
from ..detection.scanning import pyramid
from ..detection.scoring import match
from ..detection.suppression import suppress
from ..images import ImageSource
from ..plots.charts import ChartAxes, live_chart
from ..plots.detection import boxed_picture, score_picture
from ..plots.raster import PANEL, enlarge
from ..plots.style import ORANGE, RED, SKY, YELLOW
from .controls import slider, stops, switch
from .explorer import Explorer, View

_MOST_BOXES = 400


class _Level(NamedTuple):
    grey: np.ndarray
    scores: np.ndarray


def explore_window(detector: FaceDetector, picture: ImageSource = "astronaut") -> Explorer:
    """One window, dragged over one level of the pyramid, beside the map of all the scores."""
    template = detector.template
    cell, (tall, wide) = template.cell_size, template.window

    def prepare(image: np.ndarray) -> list[_Level]:
        grey = resize(load_grey(centre_square(image)), PANEL)
        return [_Level(g, template.score_map(g)) for g in pyramid(grey, template.window, 0.8)]

    def draw(picture: list[_Level], level: int, x: int, y: int) -> View:
        grey, scores = picture[level]
        last = (np.array(grey.shape) - (tall, wide)) // cell
        centre = np.array([y, x]) / 100 * grey.shape
        row, column = ((centre - (tall / 2, wide / 2)) / cell).round().astype(int).clip(0, last)
        top, left = row * cell, column * cell
        box = {ORANGE: np.array([left, top, left + wide, top + tall])}
        return View(
            {
                f"Level {level}: {len(grey)} × {len(grey)} pixels": boxed_picture(grey, box),
                "What the window holds": enlarge(grey[top : top + tall, left : left + wide]),
                "Every window's score": boxed_picture(score_picture(grey, template, scores), box),
            },
            f"This window scores {scores[row, column]:.2f}. The best of the {scores.size:,} on "
            f"this level scores {scores.max():.2f}.\nHere the window covers "
            f"{wide * PANEL / len(grey):.0f} pixels of the original. Red is above 0, blue below.",
        )

    levels = len(list(pyramid(np.zeros((PANEL, PANEL), np.uint8), template.window, 0.8)))
    controls = {
        "level": slider("Pyramid level", 0, levels - 1, 0),
        "x": slider("Window: x (%)", 0, 100, 60),
        "y": slider("Window: y (%)", 0, 100, 50),
    }
    return Explorer("Drag the window", draw, controls, picture=picture, prepare=prepare)


def explore_suppression(detector: FaceDetector, picture: ImageSource = "astronaut") -> Explorer:
    """The windows above a threshold, before and after suppression."""

    def prepare(image: np.ndarray) -> tuple[np.ndarray, Detections]:
        small = enlarge(image, PANEL, smooth=True)
        windows = detector.windows(small, threshold=-2)
        return small, windows.take(np.argsort(-windows.scores))

    def draw(
        picture: tuple[np.ndarray, Detections], threshold: float, overlap: float, by_centre: bool
    ) -> View:
        image, passed = picture[0], picture[1].above(threshold)
        kept = passed.take(suppress(*passed, overlap, by_centre=by_centre))
        panels = {
            f"{title}: {len(found.boxes):,}": boxed_picture(
                image, {ORANGE: found.boxes[:_MOST_BOXES]}, width=2
            )
            for title, found in {"Above the threshold": passed, "After suppression": kept}.items()
        }
        note = f"Suppression dropped {len(passed.boxes) - len(kept.boxes):,} boxes."
        is_cut = len(passed.boxes) > _MOST_BOXES
        return View(panels, note + f" Only the best {_MOST_BOXES} are drawn." * is_cut)

    controls = {
        "threshold": slider("Threshold", -2, 4, 0.5, 0.1),
        "overlap": slider("Largest IoU", 0, 1, 0.3, 0.05),
        "by_centre": switch("Also drop by centre"),
    }
    return Explorer("Too many boxes", draw, controls, picture=picture, prepare=prepare)


def explore_threshold(detector: FaceDetector, data: FaceData) -> Explorer:
    """A threshold as a point on the curve of the tuning scenes, and as boxes on one of them."""
    scenes = data.tuning_scenes
    found, curve = detect_scenes(detector, scenes), evaluate(detector, scenes)
    frame = ChartAxes("recall", "precision", (0, 1.02), (0, 1.04))

    def draw(threshold: float, scene: int) -> View:
        right, wrong = curve.counts(threshold)
        recall, precision = right / curve.true_count, right / max(right + wrong, 1)

        def plot(axes: Axes) -> None:
            axes.plot(curve.recall, curve.precision)
            axes.plot([recall], [precision] if right + wrong else [1], "o", markersize=9)

        return View(
            {
                "Yellow: true. Blue: right. Red: wrong": _marked(
                    scenes[scene], found[scene], threshold
                ),
                f"All {len(scenes)} tuning scenes": live_chart(frame, plot),
            },
            f"{right} of {curve.true_count} faces found: recall {recall:.0%}.\n"
            + (
                f"{right} of {right + wrong} boxes right: precision {precision:.0%}."
                if right + wrong
                else "No boxes."
            ),
        )

    controls = {
        "threshold": slider("Threshold", -1.2, 5, 1, 0.1),
        "scene": stops("Scene", _by_name(scenes), 0),
    }
    return Explorer("Choosing a threshold", draw, controls, credit=data.credit)


def _by_name(scenes: Sequence[Scene]) -> dict[str, int]:
    return {scene.name.removesuffix(".jpg"): index for index, scene in enumerate(scenes)}


def _marked(scene: Scene, found: Detections, threshold: float) -> np.ndarray:
    boxes = found.above(threshold).boxes
    is_right = match(boxes, scene.boxes) >= 0
    return boxed_picture(
        scene.image, {YELLOW: scene.boxes, SKY: boxes[is_right], RED: boxes[~is_right]}
    )
