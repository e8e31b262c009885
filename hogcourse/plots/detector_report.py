"""The page that training writes: a detector's template, its score and its worst mistakes."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from .._support.report import Report, bullets, gallery, heading, paragraph, table, thumbnail
from .._support.wording import counted
from ..detection.detector import FaceDetector
from ..detection.objects.assessment import Assessment, Mistake
from ..detection.objects.detector import Detector
from ..detection.objects.features import OPPONENT_COLOURS
from ..detection.template import Template
from ..images import load_image
from .colours import RED, SKY
from .detection import template_pictures as edge_pictures
from .raster import as_rgb, enlarge

MISTAKES_SHOWN = 12


def detector_report(
    detector: Detector | FaceDetector, assessment: Assessment | None = None
) -> Report:
    """Describe a detector, and how it did in an `assessment`; by default, on held-out photos."""
    marks, notes = assessment, assessment.notes if assessment else []
    if isinstance(detector, Detector) and not assessment:
        marks, notes = detector.held_out, detector.notes
    parts = [paragraph("No photo was held out, so there is no score. Label more photos.")]
    if marks:
        parts = _scores(marks, is_held_out=assessment is None)
    parts += [
        heading("The template"),
        paragraph("The detector's first stage slides this over each photo, at several sizes."),
        gallery(thumbnail(p, title, 260) for title, p in template_pictures(detector).items()),
    ]
    if marks:
        parts += _mistakes("Misses", marks.misses, SKY, "These objects were not found.")
        advice = "If some are real objects, they lack a box: add it, and train again."
        parts += _mistakes("False alarms", marks.false_alarms, RED, advice)
    if notes:
        parts += [heading("Notes"), bullets(notes)]
    return Report(f"Detector: {detector.name}", parts)


def template_pictures(detector: Detector | FaceDetector) -> dict[str, np.ndarray]:
    """The first stage's weights as RGB pictures: edges for, edges against, and colours for."""
    if isinstance(detector, FaceDetector):
        return _glyphs(detector.template)
    shape = detector.proposer.window.shape
    weights = np.moveaxis(detector.proposer.template.weights.reshape(shape), 0, 2)
    colours = weights[..., 31:] @ OPPONENT_COLOURS
    colours = enlarge(as_rgb(0.5 + colours / 2 / (np.abs(colours).max() or 1)))
    return _glyphs(Template(weights[..., :31], 0, 1)) | {"Colours that raise it": colours}


def _glyphs(template: Template) -> dict[str, np.ndarray]:
    return {title: as_rgb(picture) for title, picture in edge_pictures(template).items()}


def close_up(mistake: Mistake, colour: str, side: int = 160) -> np.ndarray:
    """A square RGB picture of a mistake and its surroundings, with the box drawn."""
    corners = mistake.box.reshape(2, 2)
    reach = 0.8 * np.ptp(corners, axis=0).max()
    region = np.round(corners.mean(axis=0) + np.array([[-reach], [reach]]))
    photo = Image.fromarray(load_image(mistake.photo.picture))
    picture = photo.crop(tuple(region.ravel().tolist())).resize((side, side))
    box = (corners - region[0]) * side / (region[1] - region[0])
    ImageDraw.Draw(picture).rectangle(box.ravel().tolist(), None, ImageColor.getrgb(colour), 2)
    return np.asarray(picture)


def _scores(marks: Assessment, *, is_held_out: bool) -> list[str]:
    right, wrong = marks.curve.counts(marks.threshold)
    rows = [
        [f"Average precision (AP) at IoU {marks.min_overlap:g}", f"{marks.average_precision:.3f}"],
        ["Threshold", f"{marks.threshold:.2f}"],
        ["Precision", f"{marks.precision:.2f}"],
        ["Recall", f"{marks.recall:.2f}"],
        ["Objects found", f"{right:,} of {marks.curve.true_count:,}"],
        ["False alarms", f"{wrong:,}"],
    ]
    method = (
        "Each of these photos was searched by a detector that had seen neither it nor a copy. "
        "Unless they are a ready-made test part, they also chose the threshold, which flatters "
        "precision and recall a little, and the saved detector then learned from them."
    )
    photos = counted(len(marks.photos), "held-out photo" if is_held_out else "photo")
    return [table([f"On {photos}", "Result"], rows), *([paragraph(method)] if is_held_out else [])]


def _mistakes(title: str, mistakes: Sequence[Mistake], colour: str, remark: str) -> list[str]:
    def caption(mistake: Mistake) -> str:
        score = f"score {mistake.score:.2f}" if np.isfinite(mistake.score) else "no candidate"
        return f"{mistake.photo.name}\n{score}"

    worst = mistakes[:MISTAKES_SHOWN]
    text = f"{remark} Here are {len(worst)} of {len(mistakes):,}, the worst first."
    return [
        heading(title),
        paragraph(text if mistakes else "There are none."),
        gallery(thumbnail(close_up(mistake, colour), caption(mistake)) for mistake in worst),
    ]
