"""How commands tell the user what went wrong."""

import typer

USER_ERRORS = (ValueError, OSError, ImportError)
"""A bad value, a bad file or a missing extra. Anything else is a bug, and keeps its traceback."""


def report(error: BaseException | str) -> None:
    """Print an error as one line on standard error."""
    if isinstance(error, OSError) and error.filename:
        error = f"{error.filename}: {error.strerror}."
    typer.echo(f"hogcourse: {' '.join(str(error).splitlines())}", err=True)
