"""``hogcourse assignments``: give an instructor a ready nbgrader course."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from ..classroom.course import set_up_course

_NEXT = """
source/ holds the solutions, so keep this folder from students. Next, inside it:
  nbgrader generate_assignment 1_build_hog   writes the notebook to hand out, in release/
  nbgrader zip_collect 1_build_hog           reads the zip in downloaded/1_build_hog/archive/
  nbgrader autograde 1_build_hog             runs students' code: isolate it (docs/teaching.md)
  nbgrader generate_feedback 1_build_hog     writes a page for each student, in feedback/
  nbgrader export                            writes grades.csv, and says whose work to look at"""


def assignments(
    folder: Annotated[Path, typer.Argument(help="The course's folder; made if it is absent.")],
) -> None:
    """Set up an nbgrader course with four assignments.

    Adds only the files that FOLDER lacks, and never overwrites your edits.
    """
    folder = folder.expanduser().absolute()
    news = set_up_course(folder)
    typer.echo("\n".join([*news, f"Your course is in {folder}", _NEXT]))
    if find_spec("nbgrader") is None:
        typer.echo(
            '\nnbgrader is not installed. Run `pip install -e ".[teach]"` '
            "in the folder that you installed the course from."
        )
