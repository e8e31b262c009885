"""``hogcourse train-detector``: learn to find an object from photos with boxes."""

from pathlib import Path
from typing import Annotated

import typer

from .._support.storage import user_path
from .errors import check_model_path, report

LabelsPath = Annotated[
    Path,
    typer.Argument(
        metavar="PATH", help="A folder or file of Pascal VOC, COCO, YOLO, imglab or LabelMe labels."
    ),
]
ClassName = Annotated[
    str | None, typer.Option(metavar="NAME", help="The class, if the labels hold several.")
]


def train_detector(
    path: LabelsPath,
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the detector (.npz).")],
    label: ClassName = None,
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Train a detector on your own photos with boxes, and report its AP on held-out photos."""
    from .._support.report import report_path
    from ..datasets.labels.reading import read_labels

    out = user_path(out)
    check_model_path(out, force=force)
    labels = read_labels(path, label)
    for note in labels.notes:
        report(note)
    typer.echo(f"{labels!r}.")

    from ..detection.objects.detector import Detector
    from ..plots.detector_report import detector_report

    detector = Detector.train(labels)
    detector.save(out, overwrite=force)
    for note in detector.notes[len(labels.notes) :]:
        report(note)
    if detector.held_out:
        typer.echo(f"Held-out {detector.held_out}")
    learnt = f"{len(detector.learnt.digests):,} of the {len(labels.photos):,} photos"
    typer.echo(f"The detector learned from {learnt}, and is saved as {out}.")
    page = detector_report(detector).save(report_path(out))
    typer.echo(f"Its template, misses and false alarms are in {page}.")
