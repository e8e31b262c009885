"""Explorers for lesson 17: your own detector."""

from dataclasses import replace

import numpy as np

from ..datasets.labels.drawn import DrawnLabels
from ..detection.objects.assessment import Assessment
from . import Explorer, Picture, Values, View, button, counted, slider, state
from ._engine.workbench import Workbench, mistake_gallery


def explore_labelling(drawn: DrawnLabels) -> Explorer:
    """Draw boxes, train on them, and see the result. Every change is saved in the folder."""
    bench = Workbench(drawn)
    return Explorer(
        f"Label, train, look: {drawn.name}",
        bench.draw,
        bench.controls(),
        on_change=bench.on_change,
        credit=f"Your boxes are saved in {drawn.file}",
    )


def explore_mistakes(marks: Assessment, dataset: str) -> Explorer:
    """The worst misses and false alarms, as the threshold moves."""
    # At an endless threshold every object is missed, and is listed with the best score near it.
    objects = replace(marks, threshold=np.inf).misses
    wrong = replace(marks, threshold=-np.inf).false_alarms

    def draw(threshold: float) -> View:
        misses = [mistake for mistake in objects if mistake.score < threshold]
        alarms = [mistake for mistake in wrong if mistake.score >= threshold]
        right = len(objects) - len(misses)
        return View(
            [
                mistake_gallery(counted(len(misses), "miss", "misses"), misses, "sky"),
                mistake_gallery(counted(len(alarms), "false alarm"), alarms, "red"),
            ],
            f"{right} of {len(objects)} found: precision {right / max(right + len(alarms), 1):.2f},"
            f" recall {right / len(objects):.2f}, "
            f"F1 {2 * right / (right + len(alarms) + len(objects)):.2f}.\n"
            "The worst mistakes come first, each above its score.",
        )

    controls = {"threshold": slider("Threshold", -1, 1.5, marks.threshold, step=0.05)}
    return Explorer("Look at the mistakes", draw, controls, credit=f"Photos: {dataset}")


def explore_collecting(drawn: DrawnLabels) -> Explorer:
    """Put pictures from the camera, or uploaded ones, into the folder that is to be labelled."""
    shown: dict[str, np.ndarray] = {}

    def remember(image: np.ndarray) -> np.ndarray:
        shown["picture"] = image
        return image

    def keep(_: Values) -> Values:
        name = drawn.add(shown["picture"])
        return {"news": f"Kept as {name}. That makes {counted(len(drawn.photos()), 'photo')}."}

    def draw(picture: np.ndarray, news: str) -> View:
        return View([Picture(f"For the folder {drawn.folder}", picture)], news)

    controls = {
        "keep": button("Keep this picture", keep),
        "news": state("Upload a photo or start the camera, and press the button for each picture."),
    }
    return Explorer("Collect photos", draw, controls, picture="coffee", prepare=remember)
