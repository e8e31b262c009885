"""``hogcourse classify`` and ``hogcourse train``."""

import json
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from .._support.storage import user_path
from .errors import USER_ERRORS, report


def classify(
    photos: Annotated[list[Path], typer.Argument(metavar="PHOTO...", readable=False)],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of text.")] = False,
    model: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A model from `hogcourse train`.")
    ] = None,
) -> None:
    """Name the flower in each photo: the three likeliest of 17 kinds, with probabilities."""
    from .._support.batches import map_batches
    from ..classification.models import FLOWER_WEIGHTS, load_classifier, top_names

    classifier = load_classifier(model or FLOWER_WEIGHTS)
    kinds = f"{len(classifier.classes_)} kinds" + ("" if model else " of flower")
    limit = f"This model knows only {kinds}, and gives one of their names to any picture at all."

    def attempt(photo: Path) -> list[tuple[str, float]] | Exception:
        try:
            return top_names(classifier, photo)
        except USER_ERRORS as error:
            return error

    answers = []
    for photo, names in zip(photos, list(map_batches(attempt, photos, "Naming")), strict=True):
        if isinstance(names, Exception):
            report(names)
            continue
        predictions = [{"name": name, "probability": round(p, 6)} for name, p in names]
        answers.append({"file": str(photo), "predictions": predictions, "note": limit})
        if not as_json:
            lines = (f"  {_percent(probability):>6}  {name}" for name, probability in names)
            typer.echo("\n".join([typer.format_filename(photo), *lines]))
    if as_json:
        typer.echo(json.dumps(answers, indent=2))
    elif answers:
        typer.echo(f"\n{limit}")
        typer.echo(f"They are: {', '.join(map(str, classifier.classes_))}.")
    if len(answers) < len(photos):
        raise typer.Exit(1)


def train(
    folder: Annotated[Path, typer.Argument(help="A folder with one subfolder for each class.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the model (.npz).")],
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Train a classifier on your own pictures, and report its accuracy on a held-out quarter."""
    from ..classification.models import save_classifier, train_classifier
    from ..datasets.folder import load_folder

    out = user_path(out)
    if out.is_dir():
        raise ValueError(f"{out} is a folder; give --out a file's name, such as model.npz.")
    if out.exists() and not force:
        raise ValueError(f"{out} exists already; choose another name, or add --force.")
    dataset, notes = load_folder(folder)
    for note in notes:
        report(note)
    # Find out now, and not after the training, whether the model can be written.
    out.parent.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=out.parent).close()
    model, held_out = train_classifier(dataset)
    save_classifier(model, out)

    typer.echo(f"{len(dataset.pictures):,} pictures in {len(dataset.class_names)} classes.")
    if held_out is None:
        typer.echo("No held-out accuracy: each class's pictures are copies of a single photo.")
    else:
        low, high = held_out.interval
        typer.echo(
            f"Held-out accuracy: {held_out.accuracy:.1%} on {len(held_out.truth):,} pictures "
            f"(95% interval {low:.1%} to {high:.1%})."
        )
        for name in dataset.class_names:
            answers = held_out.correct[held_out.truth == name]
            typer.echo(f"  {answers.sum():>4} of {len(answers):<4} {name}")
    typer.echo(f"The model then learnt from the held-out pictures too, and is saved as {out}.")


def _percent(probability: float) -> str:
    """Never round to a certainty that the model does not claim."""
    return (
        ">99.9%"
        if probability > 0.999
        else "<0.1%"
        if probability < 0.001
        else f"{probability:.1%}"
    )
