"""Figures 10 to 13: the face detector."""

from typing import Any

from .._support.fingerprints import fingerprint
from ..detection.detector import FaceDetector
from ..detection.experiments import classic_detector, evaluate
from ..detection.scoring import Curve
from ..images import load_image
from ..plots.detection import (
    show_detections,
    show_precision_recall,
    show_recall_against_false_positives,
    show_template,
)
from .inputs import Drawing, Inputs, describe_file

_CELL_SIZES = (6, 4, 3)


def _record(inputs: Inputs, **settings: Any) -> dict[str, Any]:
    data = inputs.faces
    pixels = [data.crops, data.backgrounds, [(each.image, each.boxes) for each in data.scenes]]
    return {"data": data.name, "digest": fingerprint(pixels), "credit": data.credit, **settings}


def _curves(inputs: Inputs) -> dict[str, Curve]:
    detectors = {"Three stages": FaceDetector.pretrained()}
    for cell in _CELL_SIZES:
        detectors[f"Template, cell {cell}"] = classic_detector(inputs.faces, cell_size=cell)
    return {name: evaluate(detector, inputs.faces.scenes) for name, detector in detectors.items()}


def detections(inputs: Inputs) -> Drawing:
    """The shipped detector on one scene."""
    detector = FaceDetector.pretrained()
    if inputs.scene_path:
        image, truth = load_image(inputs.scene_path), None
        record = {"scene": describe_file(inputs.scene_path)}
    else:
        # Chosen by its count of faces, not by how well the detector does on it.
        scene = min(inputs.faces.held_out_scenes, key=lambda scene: abs(len(scene.boxes) - 8))
        image, truth, record = scene.image, scene.boxes, _record(inputs, scene=scene.name)
    found = detector.detect(image)
    return Drawing(
        show_detections(image, found, truth),
        "What the three-stage detector finds at its default threshold, with each box's score.",
        f"A photograph with boxes drawn on it, {len(found[0])} of them by the detector.",
        record | {"threshold": detector.threshold},
    )


def precision_recall(inputs: Inputs) -> Drawing:
    """Precision against recall."""
    curves = _curves(inputs)
    scores = "; ".join(f"{name.lower()} {c.average_precision:.3f}" for name, c in curves.items())
    return Drawing(
        show_precision_recall(curves, inputs.faces.name),
        f"Precision against recall on all {len(inputs.faces.scenes)} test scenes, a quarter of "
        f"which served to choose settings. Average precision (AP): {scores}.",
        "Four curves of precision, which stay near 1 until they drop at high recall.",
        _record(inputs, cell_sizes=_CELL_SIZES),
    )


def false_positives(inputs: Inputs) -> Drawing:
    """Recall against the count of false positives."""
    return Drawing(
        show_recall_against_false_positives(_curves(inputs), inputs.faces.name),
        f"The share of the faces found, against the number of false positives in all "
        f"{len(inputs.faces.scenes)} test scenes together.",
        "Four curves of recall, which climb steeply and level off before 300 false positives.",
        _record(inputs, cell_sizes=_CELL_SIZES),
    )


def template(inputs: Inputs) -> Drawing:
    """The learned template."""
    return Drawing(
        show_template(classic_detector(inputs.faces, cell_size=3).template),
        "The weights that a linear SVM learns for faces, with cells of 3 pixels, drawn as glyphs.",
        "Two grids of white strokes on black. The left one suggests the outline of a head, with "
        "eyes, nose and mouth.",
        _record(inputs, cell_size=3),
    )
