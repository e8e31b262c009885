"""The ``hogcourse`` command. Each command imports its heavy modules only when it runs."""

import sys

import typer

from . import lab
from .errors import USER_ERRORS, report

app = typer.Typer(
    help="Learn Histograms of Oriented Gradients, and put them to work.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


@app.callback()
def _group() -> None:
    """Learn Histograms of Oriented Gradients, and put them to work."""


app.command(context_settings=lab.PASS_OPTIONS_ON)(lab.lab)


def main() -> None:
    """Run the command line; a mistake of the user's becomes one line and a non-zero status."""
    try:
        app(prog_name="hogcourse")
    except USER_ERRORS as error:
        report(error)
        sys.exit(1)
