"""``hogcourse data``: fetch, import, verify and list the data sets, and clear the cache."""

import shutil
from pathlib import Path
from typing import Annotated

import typer

from .._support.storage import data_folder, results_folder
from ..datasets.catalogue import DATASETS, find_dataset
from .errors import USER_ERRORS, report

app = typer.Typer(rich_markup_mode=None, add_completion=False)

Names = Annotated[
    list[str] | None,
    typer.Argument(metavar="[NAME]...", help=f"Of {', '.join(DATASETS)}; all if none is named."),
]


@app.callback(invoke_without_command=True)
def data(context: typer.Context) -> None:
    """Fetch and look after the data sets.

    Without a command, downloads whichever sets you lack (about 220 MB for all four).
    """
    if context.invoked_subcommand is None:
        fetch()


@app.command()
def fetch(names: Names = None) -> None:
    """Download the sets that are absent or faulty."""
    from ..datasets.download import download_dataset

    failed = False
    for name in _chosen(names):
        try:
            typer.echo(f"{name} is ready in {download_dataset(name)}")
        except USER_ERRORS as error:
            report(error)
            failed = True
    if failed:
        raise typer.Exit(1)


@app.command("import")
def import_(
    name: Annotated[str, typer.Argument(help=f"One of {', '.join(DATASETS)}.")],
    paths: Annotated[list[Path], typer.Argument(help="Folders, zip or tar archives, or files.")],
) -> None:
    """Take a set from a copy that you already have.

    The copy is checked and left as it is. Name as many paths as it takes, for example:
    hogcourse data import flowers17 17flowers.tgz datasplits.mat
    """
    from ..datasets.download import import_dataset

    folder = import_dataset(name, *paths)
    typer.echo(f"{folder.name} is ready in {folder}")


@app.command()
def verify(names: Names = None) -> None:
    """Check every file of the sets. Downloads nothing."""
    from ..datasets.download import fault

    faults = {name: fault(name, read_files=True) for name in _chosen(names)}
    for name, problem in faults.items():
        if problem:
            report(f"{name} in {data_folder()} is {problem}. Run `hogcourse data fetch {name}`.")
        else:
            typer.echo(f"{name} is intact.")
    if any(faults.values()):
        raise typer.Exit(1)


@app.command("list")
def list_() -> None:
    """Show which sets you have, and where."""
    from ..datasets.download import fault

    for name, dataset in DATASETS.items():
        typer.echo(f"{name}: {fault(name) or 'present'}")
        typer.echo(f"  {dataset.title}, a download of about {dataset.megabytes} MB")
        typer.echo(f"  {dataset.credit}")
    typer.echo(f"Data folder: {data_folder()}")
    typer.echo(f"Cache: {results_folder()} ({_megabytes(results_folder()):.1f} MB)")


@app.command()
def clear_cache() -> None:
    """Delete stored results, which lessons compute again. The data sets stay."""
    size = _megabytes(results_folder())
    if results_folder().is_symlink():
        raise ValueError(f"{results_folder()} is a link, so it was left alone. Empty it by hand.")
    if results_folder().exists():
        shutil.rmtree(results_folder())
    typer.echo(f"Cleared {size:.1f} MB from {results_folder()}")


def _chosen(names: list[str] | None) -> list[str]:
    return [find_dataset(name).name for name in names or DATASETS]


def _megabytes(folder: Path) -> float:
    return sum(path.lstat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6
