"""``hogcourse lab``: give the learner their own copy of the lessons, and open it."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

PASS_OPTIONS_ON = {"ignore_unknown_options": True}

_FOLDER_OPTIONS = ("--notebook-dir", "--ServerApp.root_dir")


def lab(
    arguments: Annotated[
        list[str] | None, typer.Argument(metavar="[FOLDER] [JUPYTER OPTIONS]", show_default=False)
    ] = None,
) -> None:
    """Open the course in JupyterLab, where you last stopped.

    Copies the lessons to FOLDER (by default hogcourse-lessons in your home folder), and never
    overwrites your work. Further options, such as --no-browser or --port 8890, go to Jupyter.
    """
    from .._support import kernel_startup
    from .._support.workspace import copy_lessons
    from ..exercises._engine.record import last_worked_on, record_saved_passes

    folder, options = split_arguments(arguments or [])
    lessons, news = copy_lessons(folder)
    record_saved_passes(folder)
    opening = last_worked_on(folder, lessons).name
    typer.echo("\n".join([f"Your lessons are in {folder}", *news, f"Opening {opening}"]))
    os.environ["PYTHONSTARTUP"] = kernel_startup.__file__
    command = [
        # Without -P, a file such as the learner's own random.py would hide Python's.
        *(sys.executable, "-P", "-m", "jupyterlab"),
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{quote(opening)}",
        *options,
    ]
    if os.name == "nt":  # there, exec would return to the prompt while Jupyter still runs
        raise typer.Exit(subprocess.call(command))
    os.execv(sys.executable, command)


def split_arguments(arguments: list[str]) -> tuple[Path, list[str]]:
    """Find the folder, wherever it stands among Jupyter's options and their values."""
    from .._support.storage import user_path

    folders, options, waiting = [], [], list(arguments)
    while waiting:
        words = [waiting.pop(0)]
        is_option, word_follows = words[0].startswith("-"), waiting and waiting[0][:1] != "-"
        if is_option and word_follows and "=" not in words[0] and not _is_flag(words[0]):
            words.append(waiting.pop(0))
        name, _, value = "=".join(words).partition("=")
        if not is_option:
            folders.append(words[0])
        elif name in _FOLDER_OPTIONS and value:
            folders.append(value)
        else:
            options += words
    if len(folders) > 1:
        raise ValueError(
            f"Give one folder, not {' and '.join(map(repr, folders))}. "
            "A name with spaces needs quotation marks."
        )
    return user_path(folders[0] if folders else "~/hogcourse-lessons").absolute(), options


def _is_flag(option: str) -> bool:
    """Whether Jupyter takes this option without a value."""
    from jupyter_server.serverapp import flags
    from jupyterlab.labapp import LabApp

    return option.lstrip("-") in {*flags, *LabApp.flags}
