"""``hogcourse classify`` and ``hogcourse train``."""

import json
import math
from pathlib import Path
from typing import Annotated

import typer

from .._support.storage import user_path
from .errors import USER_ERRORS, check_model_path, report

MAX_NOTES = 100
"""How many notes about skipped files are printed. The report has them all."""


def classify(
    photos: Annotated[list[Path], typer.Argument(metavar="PHOTO...", readable=False)],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of text.")] = False,
    model: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A model from `hogcourse train`.")
    ] = None,
) -> None:
    """Name the flower in each photo: the three likeliest of 17 kinds, or "none of these"."""
    from .._support.batches import map_batches
    from ..classification.models import FLOWER_WEIGHTS, Answer, load_classifier, name_picture

    classifier = load_classifier(model or FLOWER_WEIGHTS)
    kinds = f"{len(classifier.classes_)} kinds" + ("" if model else " of flower")
    limit = f"This model knows only {kinds}, and may take something similar for one of them."
    if classifier[-1].threshold_ == -math.inf:
        limit = (
            f"This model knows only {kinds}, and gives one of their names to any picture at all. "
            "Train it again, and it will learn to turn other pictures away."
        )

    def attempt(photo: Path) -> Answer | Exception:
        try:
            return name_picture(classifier, photo)
        except USER_ERRORS as error:
            return error

    records = []
    for photo, answer in zip(photos, list(map_batches(attempt, photos, "Naming")), strict=True):
        if isinstance(answer, Exception):
            report(answer)
            continue
        predictions = [{"name": name, "probability": round(p, 6)} for name, p in answer.names]
        records.append(
            {"file": str(photo), "known": answer.known, "predictions": predictions, "note": limit}
        )
        if not as_json:
            lines = [f"  {_percent(probability):>6}  {name}" for name, probability in answer.names]
            _say(str(photo), *(lines if answer.known else ["  none of these"]))
    if as_json:
        typer.echo(json.dumps(records, indent=2))
    elif records:
        _say("", limit, f"They are: {', '.join(map(str, classifier.classes_))}.")
    if len(records) < len(photos):
        raise typer.Exit(1)


def train(
    folder: Annotated[
        Path, typer.Argument(help="One subfolder for each class, or train/ and test/ of those.")
    ],
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the model (.npz).")],
    recipe: Annotated[
        str,
        typer.Option(
            metavar="NAME",
            help="layout (quick; position matters), fisher (photos and textures), "
            "or auto, which chooses by cross-validation.",
        ),
    ] = "auto",
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Train a classifier on your own pictures, and report its held-out accuracy and mistakes."""
    from .._support.report import report_path
    from ..classification.models import save_classifier
    from ..classification.reporting import describe_accuracy
    from ..classification.training import train_on_folder

    out = user_path(out)
    check_model_path(out, force=force)
    training = train_on_folder(folder, recipe)
    check_model_path(out, force=force)  # another run may have finished in the meantime
    save_classifier(training.model, out, overwrite=force)

    for note in training.notes[:MAX_NOTES]:
        report(note)
    if len(training.notes) > MAX_NOTES:
        report(f"The report has {len(training.notes) - MAX_NOTES:,} more notes like these.")
    _say(*training.summary)
    held_out, names = training.held_out, training.dataset.class_names
    if held_out is not None:
        _say(*describe_accuracy(held_out, names))
        for label, name in enumerate(names):
            answers = held_out.correct[held_out.truth == label]
            _say(f"  {answers.sum():>4} of {len(answers):<4} {name}")
    _say(f"The model learnt from all {len(training.dataset.pictures):,} pictures, and is in {out}.")
    _say(f"The report is in {training.report.save(report_path(out))}.")


def _say(*lines: str) -> None:
    """Print lines that may hold the names of files, which need not be valid in any encoding."""
    typer.echo(typer.format_filename("\n".join(lines)))


def _percent(probability: float) -> str:
    """Never round to a certainty that the model does not claim."""
    if probability > 0.999:
        return ">99.9%"
    return "<0.1%" if probability < 0.001 else f"{probability:.1%}"
