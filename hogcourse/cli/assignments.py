"""``hogcourse assignments`` and ``hogcourse gradescope``: the instructor's commands."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from .._support.storage import user_path

_NEXT = """
source/ and seed.txt give the solutions away, so keep this folder from students. Next, inside it:
  nbgrader generate_assignment 1_build_hog   writes the notebook to hand out, in release/
  nbgrader zip_collect 1_build_hog           reads the zips in downloaded/1_build_hog/archive/
  nbgrader autograde 1_build_hog             runs students' code: isolate it (docs/teaching.md)
  nbgrader generate_feedback 1_build_hog     writes a page for each student, in feedback/
  nbgrader export                            writes grades.csv, and says whose work to look at"""

_NO_NBGRADER = 'nbgrader is not installed. Run `pip install "nbgrader>=0.9.5"`.'


def assignments(
    folder: Annotated[Path, typer.Argument(help="The course's folder; made if it is absent.")],
    seed: Annotated[
        int | None, typer.Option(help="Decides the tasks' rules. By default a secret one is drawn.")
    ] = None,
    sources: Annotated[
        Path | None,
        typer.Option(help="A checkout's notebooks/assignments; needed only outside a checkout."),
    ] = None,
) -> None:
    """Set up an nbgrader course with your own version of the four assignments.

    Adds only the files that FOLDER lacks, and never overwrites your edits.
    """
    from ..classroom.course import set_up_course

    folder = user_path(folder).absolute()
    news = set_up_course(folder, seed, sources and user_path(sources))
    typer.echo("\n".join([*news, f"Your course is in {folder}", _NEXT]))
    if find_spec("nbgrader") is None:
        typer.echo(f"\n{_NO_NBGRADER}")


def gradescope(
    folder: Annotated[Path, typer.Argument(help="A course made by `hogcourse assignments`.")],
    assignment: Annotated[str, typer.Argument(help="Its name, such as 1_build_hog.")],
    out: Annotated[
        Path | None, typer.Option(help="The zip to write. By default it goes in FOLDER/gradescope.")
    ] = None,
) -> None:
    """Turn one assignment of your course into an autograder zip for Gradescope."""
    if find_spec("nbgrader") is None:
        raise ImportError(_NO_NBGRADER)
    from .._support.progress import progress

    folder = user_path(folder).absolute()
    target = user_path(out) if out else folder / "gradescope" / f"{assignment}.zip"
    if target.suffix != ".zip":
        raise ValueError(f"--out should name a file that ends in .zip, not {target}.")
    with progress("Building the autograder"):
        from ..classroom.gradescope import write_autograder

        points = write_autograder(folder, assignment, target)
    typer.echo(
        f"Wrote {target}, which holds the hidden tests, so keep it from students.\n"
        f"On Gradescope, give the autograder {points:g} points. Mark the written answers by hand."
    )
