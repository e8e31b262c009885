"""The ``hogcourse`` command. Each command imports its heavy modules only when it runs.

There is one module for each command. Start with ``lab``; ``errors`` words every failure.
"""

import sys
import warnings

import typer

from . import (
    assignments,
    classify,
    data,
    detect,
    evaluate_detector,
    evaluate_faces,
    evaluate_flowers,
    figures,
    lab,
    train_detector,
)
from .errors import USER_ERRORS, report

app = typer.Typer(
    help="Learn Histograms of Oriented Gradients, and put them to work.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command(context_settings=lab.PASS_OPTIONS_ON)(lab.lab)
app.add_typer(data.app, name="data")
app.command()(classify.classify)
app.command()(classify.train)
app.command()(detect.detect)
app.command()(train_detector.train_detector)
app.command()(figures.figures)
app.command()(assignments.assignments)
app.command()(assignments.gradescope)

evaluate = typer.Typer(
    help="Run an official protocol, or score a detector on your own labels.", no_args_is_help=True
)
evaluate.command()(evaluate_flowers.flowers)
evaluate.command()(evaluate_faces.faces)
evaluate.command()(evaluate_detector.detector)
app.add_typer(evaluate, name="evaluate")


def main() -> None:
    """Run the command line; a mistake of the user's becomes one line and a non-zero status."""
    # Pillow warns of pictures that load_image then refuses, with a message of its own.
    warnings.filterwarnings("ignore", "Image size .* exceeds limit")
    try:
        sys.exit(app(prog_name="hogcourse", standalone_mode=False))
    except typer.TyperException as error:
        if "\n" in (message := error.format_message()):  # no command was given: this is the help
            typer.echo(message, err=True)
        else:
            report(f"{message.rstrip('.')}. See --help.")
        sys.exit(2)
    except USER_ERRORS as error:
        report(error)
        sys.exit(1)
