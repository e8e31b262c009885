"""Explorers for lesson 16: finding people."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from .._support.wording import counted
from ..datasets.practice_objects import LessonPhotos
from ..descriptors.blocks import average_over_blocks
from ..descriptors.dalal_triggs import WINDOW, dalal_triggs
from ..detection.ablation import Variant, Windows, windows_around
from ..detection.objects.detector import Detector
from ..detection.objects.features import Octaves
from ..detection.objects.stages import Linear
from ..images import ImageSource, load_image
from ..plots.raster import DIVERGING, colourise, glyph_mask
from ._engine.explorer import Explorer
from ._engine.gestures import Drag
from ._engine.inputs import choice, slider, state, stops
from ._engine.marks import Boxes, Line
from ._engine.parts import gallery
from ._engine.view import Axis, Chart, Picture, View


def explore_person_score(streets: LessonPhotos, template: Linear) -> Explorer:
    """A window to drag over held-out photos, with what each of its cells adds to the score."""
    photos = streets.held_out.photos[:12]

    @lru_cache(maxsize=4)
    def pixels(number: int) -> tuple[np.ndarray, Octaves]:
        image = load_image(photos[number - 1].picture)
        return image, Octaves.of(image)

    def on_first_person(number: int) -> dict:
        x0, y0, x1, y1 = photos[number - 1].boxes[0]
        return {"middle": ((x0 + x1) / 2, (y0 + y1) / 2), "height": round(y1 - y0)}

    def draw(number: int, height: int, middle: tuple[float, float]) -> View:
        image, octaves = pixels(number)
        window = windows_around(np.array([middle]), np.array([height]))
        crop = np.moveaxis(octaves.cut(window, *WINDOW)[0], 0, 2)
        blocks = dalal_triggs(crop)
        score = template(blocks.ravel())
        parts = (blocks * template.weights.reshape(blocks.shape)).sum(axis=(2, 3, 4))
        box = Boxes(window, "sky" if score > 0 else "orange", labels=[f"{score:.2f}"])
        return View(
            [
                Picture(
                    "The photo", image, [box], gesture=Drag("middle", 4, hint="Drag the window")
                ),
                Picture("The window", crop),
                Picture("Its HOG", glyph_mask(average_over_blocks(blocks), 20)),
                Picture("Red blocks add", colourise(parts, -0.25, 0.25, DIVERGING)),
            ],
            f"The 105 blocks add up to {parts.sum():.2f}, and the bias is {template.bias:.2f}.\n"
            f"Score {score:.2f}: {'a person' if score > 0 else 'not a person'}, says the template.",
        )

    start = on_first_person(1)
    controls = {
        "number": slider("Photo", 1, len(photos), 1),
        "height": slider("Person's height", 48, 400, start["height"]),
        "middle": state(start["middle"]),
    }
    return Explorer(
        "One window, block by block",
        draw,
        controls,
        on_change=lambda new, old: (
            on_first_person(new["number"]) if new["number"] != old["number"] else None
        ),
        credit=f"Photos: {streets.name}",
    )


def explore_ablation(trials: Mapping[str, Variant], test: Windows, dataset: str) -> Explorer:
    """Each variant's miss rate beside the first's, and the people whom only it misses."""
    first, *others = trials
    windows, people = len(test.background), len(test.people)
    allowances = np.unique(np.geomspace(1, windows // 5, 40).round().astype(int))
    rates = {
        variant: [100 * trial.missed(allowed).mean() for allowed in allowances]
        for variant, trial in trials.items()
    }

    def draw(variant: str, allowed: int) -> View:
        before, after = (trials[own].missed(allowed) for own in (first, variant))
        lost, gained = np.flatnonzero(after & ~before), np.flatnonzero(before & ~after)
        top = max(30, 1.05 * np.max([rates[first], rates[variant]]))
        chart = Chart(
            "Lower is better",
            Axis("false positives per window", 1 / windows, 0.2, log=True),
            Axis("miss rate (%)", 0, top),
            [
                Line([allowed / windows] * 2, [0, top], "grey", width=1),
                Line(allowances / windows, rates[first], "blue", name=first),
                Line(allowances / windows, rates[variant], "orange", dashed=True, name=variant),
            ],
            aspect=1.3,
        )
        crops = list(test.people[lost[:8]])
        return View(
            [
                chart,
                gallery(
                    "Missed only after the change",
                    crops,
                    rows=2,
                    alt=counted(len(lost), "person", "people"),
                ),
            ],
            f"With {counted(allowed, 'false alarm')} in {windows:,} windows, {first} misses "
            f"{before.sum()} of {people} people.\nWith {variant}, it misses {after.sum()}: "
            f"{len(lost)} lost, and {len(gained)} gained.",
        )

    start = allowances[np.abs(allowances - windows / 100).argmin()]
    controls = {
        "variant": choice("Change", others, others[len(others) // 2 - 1]),
        "allowed": stops("False alarms", allowances.tolist(), int(start)),
    }
    return Explorer("Take one part away", draw, controls, credit=f"Photos: {dataset}")


def explore_detector(detector: Detector, picture: ImageSource) -> Explorer:
    """A detector at work on any picture, the camera's included."""

    def search(image: np.ndarray) -> tuple:
        return image, detector.detect(image, threshold=None)

    def draw(picture: tuple, threshold: float) -> View:
        image, candidates = picture
        boxes, scores = candidates.above(threshold)
        marks = [Boxes(boxes, labels=[f"{score:.1f}" for score in scores])]
        return View(
            [Picture(f"{len(boxes)} × {detector.name}", image, marks)],
            f"Of {counted(len(candidates.boxes), 'candidate')}, {len(boxes)} "
            f"{'reaches' if len(boxes) == 1 else 'reach'} the threshold.",
        )

    controls = {"threshold": slider("Threshold", -1.5, 1.5, detector.threshold, step=0.05)}
    title = f"The {detector.name} detector"
    return Explorer(title, draw, controls, picture=picture, prepare=search, longest_side=640)
