"""``hogcourse evaluate detector``: score any detector on your own labels."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from .detect import ModelName, Smallest
from .errors import report
from .train_detector import ClassName, LabelsPath


def detector(
    path: LabelsPath,
    model: ModelName = "faces",
    label: ClassName = None,
    iou: Annotated[float, typer.Option(help="The overlap that a right detection needs.")] = 0.5,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write a page of the worst mistakes (.html)."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of text.")] = False,
    smallest: Smallest = None,
) -> None:
    """Score a detector on your own photos with boxes. Any that it learned from are left out."""
    from ..datasets.copies import Album
    from ..datasets.labels.reading import read_labels
    from ..detection.objects.assessment import assess, only_new_photos
    from ..detection.objects.detector import Detector

    if not 0 < iou <= 1:
        raise ValueError(f"--iou is {iou}; use a number above 0, up to 1.")
    loaded = replace(Detector.load(model), smallest=smallest)
    labels = read_labels(path, label, prefer=loaded.name)
    labels = only_new_photos(labels, loaded.learnt if isinstance(loaded, Detector) else Album())
    marks = assess(loaded, labels, iou)
    for note in marks.notes:
        report(note)
    found, false_positives = marks.curve.counts(marks.threshold)
    result = {
        "detector": loaded.name,
        "label": labels.name,
        "photos": len(marks.photos),
        "objects": marks.curve.true_count,
        "iou": iou,
        "ap": marks.average_precision,
        "threshold": marks.threshold,
        "precision": marks.precision,
        "recall": marks.recall,
        "found": found,
        "false_positives": false_positives,
        "notes": list(marks.notes),
    }
    lines = [f"The {loaded.name} detector, on {labels!r}.", str(marks)]
    if out:
        from ..plots.detector_report import detector_report

        result["page"] = str(detector_report(loaded, marks).save(out))
        lines.append(f"The worst mistakes are in {result['page']}.")
    typer.echo(json.dumps(result) if as_json else "\n".join(lines))
