"""Explorers for lesson 15: harder negatives. Importing this needs NumPy alone."""

from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from .._support.wording import counted
from ..datasets.grey import load_grey
from ..descriptors.preprocessing import resize
from ..detection.cascade import Stages
from ..detection.descent import descend_hinge, train_two_layers, two_layer_scores
from ..detection.detector import FaceDetector
from ..detection.frames import corners, interpolate
from ..images import ImageSource
from ..plots.raster import at_most
from ._engine.explorer import Explorer
from ._engine.inputs import slider, state, switch
from ._engine.marks import Boxes, Line, Mark, Raster
from ._engine.plane import Plane, two_classes
from ._engine.view import Picture, View

_POINTS = np.array(
    [(1, 0), (0.8, 0.1), (0, 1), (0.2, 0.9), (0, 0), (0.2, 0.15), (1, 1), (0.85, 0.8)]
)
_LABELS = np.repeat([1, -1], 4)
_SHOWN = 640  # The longest side of a picture as it is sent to the browser.
_MOST_WINDOWS = 300


def explore_xor() -> Explorer:
    """A template and a two-layer network, trained on the same points, which the learner drags."""
    plane = Plane(("edges that lean left", "edges that lean right"), -0.3, 1.3)

    def centred(points: np.ndarray) -> np.ndarray:
        return 2 * points - 1

    def draw(units: int, relu: bool, points: np.ndarray) -> View:
        *_, (weights, bias, _) = descend_hinge(centred(points), _LABELS, 0.001, 0.5, 200)
        layers = train_two_layers(centred(points), _LABELS, units, relu=relu)
        models = {
            "One template": lambda p: centred(p) @ weights + bias,
            "Two layers": lambda p: two_layer_scores(centred(p), *layers, relu=relu),
        }
        examples = two_classes(points, _LABELS > 0, ("no face", "face"))
        right = [int(np.sum((score(points) > 1e-6) == (_LABELS > 0))) for score in models.values()]
        return View(
            [
                plane.chart(title, [*plane.shading(4 * score(plane.grid)), *examples])
                for title, score in models.items()
            ],
            f"The template gets {right[0]} of {len(points)} right. The network, with "
            f"{counted(units, 'specialist')}, gets {right[1]} right.\n"
            "Orange ground scores above 0, and blue ground below.",
        )

    controls = {
        "units": slider("Specialists", 1, 8, 2),
        "relu": switch("Negative scores become 0 (ReLU)", True),
        "points": state(_POINTS),
    }
    return Explorer("One or the other, but not both", draw, controls)


class _Searched(NamedTuple):
    shown: np.ndarray
    size: tuple[int, int]
    stages: Stages


def explore_two_stages(picture: ImageSource = "astronaut") -> Explorer:
    """The shipped detector on any photo: what the template proposes, and what the networks keep."""
    detector = FaceDetector.pretrained()

    def prepare(image: np.ndarray) -> _Searched:
        size = image.shape[1], image.shape[0]
        return _Searched(at_most(image, _SHOWN), size, detector.stages(image))

    def draw(picture: _Searched, threshold: float) -> View:
        windows, frames, found = picture.stages
        kept = found.above(threshold)
        every = len(windows) // _MOST_WINDOWS + 1
        outlines = corners(frames)[:, [0, 1, 2, 3, 0, 0]]
        outlines[:, -1] = np.nan  # This lifts the pen between frames.
        xs, ys = outlines.reshape(-1, 2).T
        labels = [f"{score:.1f}" for score in kept.scores]
        marks: dict[str, Mark] = {
            f"The template passes {len(windows):,}": Boxes(windows[::every], "sky", width=1),
            f"The small network keeps {len(frames):,}": Line(xs, ys, "yellow", width=1),
            f"The verifier keeps {len(kept.boxes):,}": Boxes(kept.boxes, "orange", labels=labels),
        }
        best = ", ".join(f"{score:.1f}" for score in found.scores[:8]) or "none"
        note = f"The best scores: {best}. The usual threshold is {detector.threshold:g}."
        if every > 1:
            note += f"\nThe first picture shows one in every {every} of its windows."
        panels = [Picture(t, picture.shown, [mark], size=picture.size) for t, mark in marks.items()]
        return View(panels, note)

    controls = {"threshold": slider("Threshold", -10, 25, detector.threshold, 0.5)}
    return Explorer(
        "Propose, then look closer",
        draw,
        controls,
        picture=picture,
        prepare=prepare,
        longest_side=None,
    )


def explore_limits(picture: ImageSource = "astronaut") -> Explorer:
    """The shipped detector on a photo that is tilted, shrunk, darkened and blurred."""
    detector = FaceDetector.pretrained()

    @lru_cache(maxsize=1)
    def grain(shape: tuple[int, ...]) -> np.ndarray:
        return 2 * np.random.default_rng(0).standard_normal(shape, np.float32)

    def draw(picture: np.ndarray, tilt: int, size: int, light: int, blur: float) -> View:
        height, width = picture.shape
        rows, columns = (max(1, length * size // 100) for length in picture.shape)
        grey = picture
        if size < 100 or blur > 1:
            coarse = max(1, round(rows / blur)), max(1, round(columns / blur))
            grey = resize(resize(grey, coarse), (rows, columns))
        if tilt:
            grey = _tilted(grey, tilt)
        if light < 100:  # A camera's noise stays when the light goes.
            noise = grain(picture.shape)[:rows, :columns]
            grey = (grey * np.float32(light / 100) + noise + 0.5).clip(0, 255).astype(np.uint8)
        found = detector.detect(grey, threshold=None)
        boxes = found.above(detector.threshold).boxes
        shown = at_most(grey, _SHOWN)
        corner = np.array([width - columns, height - rows] * 2) / 2
        place = partial(Raster, box=corner + np.array([0, 0, columns, rows]))
        pictures = {
            f"What the detector is given: {columns:,} × {rows:,}": shown,
            "The same, brightened again": shown * np.float32(100 / 255 / light),
        }
        sides = (boxes[:, 2:] - boxes[:, :2]).max(axis=1)
        best = f"The best score is {found.scores[0]:.1f}" if len(found.scores) else "Nothing scores"
        return View(
            [
                Picture(title, None, [place(pixels), Boxes(boxes + corner)], size=(width, height))
                for title, pixels in pictures.items()
            ],
            f"Faces found: {len(boxes)}. {best}, and {detector.threshold:g} is needed."
            + (f"\nThe smallest box is {sides.min()} pixels across." if len(boxes) else ""),
        )

    controls = {
        "tilt": slider("Tilt (°)", -90, 90, 0, 5),
        "size": slider("Size (%)", 2, 100, 100),
        "light": slider("Light (%)", 1, 100, 100),
        "blur": slider("Blur (pixels)", 1, 30, 1),
    }
    return Explorer(
        "Make it fail", draw, controls, picture=picture, prepare=load_grey, longest_side=None
    )


def _tilted(grey: np.ndarray, degrees: float) -> np.ndarray:
    """Turn a picture clockwise on a grey ground. Mirrored corners would add faces of their own."""
    (height, width), framed = grey.shape, np.pad(grey, 1, constant_values=128)
    cos, sin = np.float32(np.cos(np.radians(degrees))), np.float32(np.sin(np.radians(degrees)))
    x, y = (np.arange(length, dtype=np.float32) - (length - 1) / 2 for length in (width, height))
    xs, ys = x * cos + (width + 1) / 2, (height + 1) / 2 - x * sin
    strips = np.array_split(y[:, None], grey.size // 50_000 + 1)  # Strips keep the memory small.
    turned = [interpolate(framed, xs + y * sin, ys + y * cos) + 0.5 for y in strips]
    return np.concatenate(turned).astype(np.uint8)
