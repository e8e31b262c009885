"""How commands tell the user what went wrong."""

from pathlib import Path
from tempfile import TemporaryFile

import typer

USER_ERRORS = (ValueError, OSError, ImportError)
"""A bad value, a bad file or a missing extra. Anything else is a bug, and keeps its traceback."""


def report(error: BaseException | str) -> None:
    """Print an error as one line on standard error."""
    if isinstance(error, OSError) and error.filename:
        error = f"{error.filename}: {error.strerror}."
    typer.echo(f"hogcourse: {' '.join(str(error).splitlines())}", err=True)


def check_model_path(out: Path, *, force: bool) -> None:
    """Find out before the training, and not after it, whether the model can be written."""
    if out.is_dir():
        raise ValueError(f"{out} is a folder; give --out a file's name, such as model.npz.")
    if out.exists() and not force:
        raise ValueError(f"{out} exists already; choose another name, or add --force.")
    folder = next(each for each in out.absolute().parents if each.exists())
    try:
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ValueError(f"Cannot write {out} ({error.strerror}); choose another --out.") from error
