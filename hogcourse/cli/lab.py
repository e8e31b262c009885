"""``hogcourse lab``: give the learner their own copy of the lessons, and open it."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import typer

PASS_OPTIONS_ON = {"ignore_unknown_options": True}

# Uploads travel in one websocket message, and the default limit of 10 MB stops many phone photos.
_LARGEST_UPLOAD = 200 * 2**20


def lab(
    arguments: Annotated[
        list[str] | None, typer.Argument(metavar="[FOLDER] [JUPYTER OPTIONS]", show_default=False)
    ] = None,
) -> None:
    """Open the course in JupyterLab.

    Copies the lessons to FOLDER (by default hogcourse-lessons in your home folder), and never
    overwrites your work. Further options, such as --no-browser or --port 8890, go to Jupyter.
    """
    from .._support.workspace import copy_lessons

    options = list(arguments or [])
    has_folder = options and not options[0].startswith("-")
    folder = Path(options.pop(0) if has_folder else "~/hogcourse-lessons").expanduser().absolute()
    lessons, news = copy_lessons(folder)
    typer.echo("\n".join([f"Your lessons are in {folder}", *news]))
    command = [
        *(sys.executable, "-m", "jupyterlab"),
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{lessons[0]}",
        f"--ServerApp.tornado_settings={ {'websocket_max_message_size': _LARGEST_UPLOAD} }",
        *options,
    ]
    if os.name == "nt":  # there, exec would return to the prompt while Jupyter still runs
        raise typer.Exit(subprocess.call(command))
    os.execv(sys.executable, command)
