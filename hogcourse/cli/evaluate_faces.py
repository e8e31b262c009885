"""``hogcourse evaluate faces``: score detectors on the CMU+MIT test scenes."""

import json
from pathlib import Path
from typing import Annotated

import typer

from .._support.storage import user_path


def faces(
    cell_size: Annotated[
        list[int] | None,
        typer.Option(
            help="Train and score the classic detector with these cells; may be repeated."
        ),
    ] = None,
    mining_rounds: Annotated[
        int, typer.Option(min=0, help="Rounds of hard negatives for the classic detector.")
    ] = 1,
    model: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Score a saved detector.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")] = False,
) -> None:
    """Score face detectors on the 130 CMU+MIT scenes; by default, the shipped one."""
    from ..datasets.faces import load_faces
    from ..detection.detector import FaceDetector
    from ..detection.experiments import classic_detector, protocol_curves

    detectors = {str(model): FaceDetector.load(user_path(model))} if model else {}
    data = load_faces()
    for cell in cell_size or []:
        detectors[f"classic, cell {cell}"] = classic_detector(
            data, cell_size=cell, mining_rounds=mining_rounds
        )
    rows = []
    for name, detector in (detectors or {"shipped": FaceDetector.pretrained()}).items():
        curves = protocol_curves(detector, data)
        found, false_positives = curves["all"].counts(detector.threshold)
        rows.append(
            {
                "detector": name,
                "ap": curves["all"].average_precision,
                "ap_held_out": curves["held out"].average_precision,
                "ap_iou_0.5": curves["IoU 0.5"].average_precision,
                "found": found,
                "false_positives": false_positives,
            }
        )
    if as_json:
        typer.echo(json.dumps(rows))
        return
    line = (
        f"{{:<{max(len(str(row['detector'])) for row in rows) + 2}}}"
        + "{:>7}{:>13}{:>15}{:>7}{:>7}"
    )
    typer.echo(f"{data}\n")
    typer.echo(line.format("Detector", "AP", "AP held out", "AP at IoU 0.5", "Found", "False"))
    for row in rows:
        typer.echo(line.format(*(f"{v:.3f}" if isinstance(v, float) else v for v in row.values())))
    typer.echo(
        f"\nAP needs an IoU of 0.3. Held out: the {len(data.held_out_scenes)} scenes on which no "
        "setting was chosen.\nFound and False count boxes at the detector's own threshold."
    )
