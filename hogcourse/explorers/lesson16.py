"""Explorers for lesson 16: finding people."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from ..datasets.practice_objects import LessonPhotos
from ..descriptors.blocks import average_over_blocks
from ..descriptors.cells import bin_centres, bin_shares
from ..descriptors.dalal_triggs import WINDOW, dalal_triggs, side_weights
from ..detection.ablation import Trial, Windows, windows_around
from ..detection.objects.detector import Detector
from ..detection.objects.features import Octaves
from ..detection.objects.stages import Linear
from ..images import ImageSource, load_image
from ..plots.raster import DIVERGING, colourise, glyph_mask
from . import (
    Axis,
    Boxes,
    Chart,
    Drag,
    Explorer,
    Labels,
    Line,
    Mark,
    Pick,
    Picture,
    Points,
    View,
    bars,
    choice,
    counted,
    gallery,
    segments,
    slider,
    state,
    stops,
    switch,
)

_CELL_NAMES = ["top left", "top right", "bottom left", "bottom right"]


def explore_block_vote() -> Explorer:
    """One pixel in a block of 16 × 16, and the shares into which its vote is split."""

    def draw(
        angle: int, sigma: float | None, interpolate: bool, place: tuple[float, float]
    ) -> View:
        x, y = map(int, place)
        side, of_bins = side_weights(8, sigma, interpolate), np.zeros(9)
        for index, share in bin_shares(np.array(angle), 9, interpolate=interpolate):
            of_bins[index] += share
        of_cells = 100 * np.outer(side[:, y], side[:, x]).ravel()
        votes = np.outer(of_cells, of_bins)
        marks: list[Mark] = [
            segments([8, 0], [0, 8], [8, 16], [16, 8], "sky"),
            Points([4, 12, 4, 12], [4, 4, 12, 12], "sky", shape="cross"),
            Boxes([x, y, x + 1, y + 1], "orange", width=3),
        ]
        pick = Pick("place", hint="Click a pixel", snapped=(x + 0.5, y + 0.5))
        gaps = np.pad(votes, [(0, 0), (1, 1)]).ravel()
        totals = [f"{share:.0f}%" for share in of_cells]
        middles = 11 * np.arange(4) + 5.5
        chart = Chart(
            "The block's 36 numbers",
            Axis("nine bins for each cell", 0, 44, middles, _CELL_NAMES),
            Axis("share of the pixel's magnitude (%)", 0, 110, [0, 25, 50, 75, 100]),
            [
                segments([11, 22, 33], 0, [11, 22, 33], 110, "grey", width=1),
                bars(np.arange(45), gaps, "orange"),
                Labels(middles, [105] * 4, totals),
            ],
            aspect=1.7,
            alt=", ".join(map(" ".join, zip(_CELL_NAMES, totals, strict=True))),
        )
        centres = " and ".join(f"{centre:.0f}°" for centre in bin_centres(9)[of_bins > 0])
        return View(
            [
                Picture(
                    "Each pixel's say in the top left cell",
                    np.outer(side[0], side[0]),
                    marks,
                    gesture=pick,
                ),
                chart,
            ],
            f"The pixel at x = {x}, y = {y} casts {counted(int(np.count_nonzero(votes)), 'share')}"
            f", into the bins centred on {centres}.\n"
            f"They add up to {votes.sum():.0f}% of its magnitude.",
        )

    controls = {
        "angle": slider("Angle (°)", 0, 179, 35),
        "sigma": stops("Gaussian σ", {"2": 2, "4": 4, "8": 8, "16": 16, "none": None}, 8),
        "interpolate": switch("Interpolate", True),
        "place": state((5.5, 6.5)),
    }
    return Explorer("One pixel's vote in one block", draw, controls)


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


def explore_ablation(trials: Mapping[str, Trial], test: Windows, dataset: str) -> Explorer:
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
        marks = [Boxes(boxes, "orange", labels=[f"{score:.1f}" for score in scores])]
        return View(
            [Picture(f"{len(boxes)} × {detector.name}", image, marks)],
            f"Of {counted(len(candidates.boxes), 'candidate')}, {len(boxes)} "
            f"reach{'es' * (len(boxes) == 1)} the threshold.",
        )

    controls = {"threshold": slider("Threshold", -1.5, 1.5, detector.threshold, step=0.05)}
    title = f"The {detector.name} detector"
    return Explorer(title, draw, controls, picture=picture, prepare=search, longest_side=640)
