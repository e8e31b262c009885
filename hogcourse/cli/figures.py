"""``hogcourse figures``: draw the course's figures again."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from .._support.storage import user_path
from ..figures.catalogue import NAMES, choose
from .errors import report

Format = StrEnum("Format", ["png", "svg", "pdf"])
Style = StrEnum("Style", ["light", "dark"])

_ONLY = f"Names, numbers, or the groups steps, faces and flowers. The names: {', '.join(NAMES)}."


def figures(
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="Where to write them.")],
    photo: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="For figures 1 to 9, instead of the daffodil."),
    ] = None,
    scene: Annotated[
        Path | None, typer.Option(metavar="FILE", help="For figure 10, instead of a test scene.")
    ] = None,
    only: Annotated[list[str] | None, typer.Option(metavar="NAME,...", help=_ONLY)] = None,
    cell_size: Annotated[int, typer.Option(min=2, max=128, help="For figures 5 to 8.")] = 16,
    bins: Annotated[int, typer.Option(min=1, max=72, help="For figures 6 to 8.")] = 9,
    file_format: Annotated[Format, typer.Option("--format")] = Format.png,
    dpi: Annotated[int, typer.Option(min=30, max=1200, help="Dots per inch.")] = 200,
    style: Style = Style.light,
) -> None:
    """Draw the figures, with an index page and a manifest."""
    names = choose(only or [])

    from ..figures.inputs import Inputs
    from ..figures.writing import write_figures

    out, photo, scene = user_path(out), photo and user_path(photo), scene and user_path(scene)
    missing = write_figures(
        out,
        Inputs(photo, scene, cell_size, bins),
        names,
        file_format=file_format.value,
        dpi=dpi,
        style=style.value,
        announce=typer.echo,
    )
    typer.echo(out / "index.html")
    for remedy in dict.fromkeys(missing.values()):
        report(f"Not drawn: {', '.join(n for n in missing if missing[n] == remedy)}. {remedy}")
    raise typer.Exit(bool(missing))
