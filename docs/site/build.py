"""Build the course as a static site, in which the explorers and the exercises are live."""

import shutil
import tempfile
from pathlib import Path
from typing import Annotated

import joblib
import nbformat
import typer
from builder import ROOT, pages
from builder.course import course_parts
from builder.finishing import write_pages
from builder.live import try_cells
from builder.running import run_notebook
from builder.runtime import write_assets, write_runtime
from builder.tools import call, install_packages
from nbformat import NotebookNode

from hogcourse._support.storage import user_path

# GitHub Pages needs this file, and it also marks a folder as one that a build may replace.
MARKER = ".nojekyll"


def main(
    out: Annotated[Path, typer.Argument(help="Where to write the site.")] = ROOT / "_build/site",
    only: Annotated[
        list[str] | None,
        typer.Option(
            metavar="START",
            help="Run only the notebooks whose names start so, such as 04 or project_1. "
            "The others stay as they were at their last run, or have no outputs.",
        ),
    ] = None,
    work: Annotated[
        Path, typer.Option(help="Where to keep NumPy's wheel and each notebook's last run.")
    ] = ROOT / "_build/work",
) -> None:
    """Run the lessons, and build the site from them, the manual and the package."""
    out, work = user_path(out).resolve(), user_path(work).resolve()
    is_ours = all((out / name).exists() for name in (MARKER, "runtime", "pagefind"))
    if out.exists() and not is_ours and (out.is_file() or any(out.iterdir())):
        raise typer.BadParameter(f"{out} holds other files. Name a new or an empty folder.")
    work.mkdir(parents=True, exist_ok=True)
    print("Fetching Pyodide, NumPy and the editor", flush=True)
    install_packages()
    with tempfile.TemporaryDirectory(dir=work) as scratch:
        site = Path(scratch, "site")
        (site / "pictures").mkdir(parents=True)
        runtime = write_runtime(site, work)
        notebooks = run_course(tuple(only or [""]), work)
        print("Trying the explorers and the exercises in the browser's Python", flush=True)
        trials = try_cells(notebooks, site, runtime)
        print("Writing the pages", flush=True)
        lessons = {
            part: [
                pages.lesson_page(p.stem, notebooks[p.stem], trials[p.stem], site) for p in paths
            ]
            for part, paths in course_parts().items()
        }
        first = next(iter(notebooks))
        front = pages.front_page(first, notebooks[first], trials[first], lessons, site)
        contents = lessons | {"Manual": pages.manual_pages(), "API reference": pages.api_pages()}
        version = write_assets(site, runtime)
        broken = write_pages(contents, [front, pages.search_page()], version, site)
        unsearched = "--exclude-selectors=.katex-mathml, .katex-display"
        call("npx", "--no", "--", "pagefind", "--silent", f"--site={site}", unsearched)
        (site / MARKER).touch()
        replace_site(site, out)
    for name, cells in trials.items():
        for cell_id, trial in cells.items():
            if "error" in trial:
                reason = trial["error"].strip().splitlines()[-1].split(", and a browser")[0]
                print(f"Not live: {name}, cell {cell_id}: {reason}")
        if "opened" not in notebooks[name].metadata:
            print(f"Not run, so it has no outputs: {name}")
    for link in broken:
        print(f"Broken link in {link}")
    print(f"To read it: python -m http.server -b 127.0.0.1 -d {out}")


def run_course(starts: tuple[str, ...], work: Path) -> dict[str, NotebookNode]:
    """Run the notebooks whose names have one of these starts, and return them all by name."""
    parts = course_parts().values()
    paths = [path for part in parts for path in part]
    for start in starts:
        if not any(path.name.startswith(start) for path in paths):
            raise typer.BadParameter(f"No notebook's name starts with {start!r}.")
    # Processes, because a notebook client wants a main thread. Later lessons of a part reuse
    # what earlier ones cached, so each part runs in order.
    chosen = [[path for path in part if path.name.startswith(starts)] for part in parts]
    joblib.Parallel(2)(joblib.delayed(run_part)(part, work) for part in chosen)
    last_runs = {p.stem: work / p.name if (work / p.name).exists() else p for p in paths}
    return {name: nbformat.read(path, as_version=4) for name, path in last_runs.items()}


def run_part(paths: list[Path], work: Path) -> None:
    """Run notebooks in order, and keep each with its outputs."""
    for path in paths:
        print(f"Running {path.name}", flush=True)
        nbformat.write(run_notebook(path), work / path.name)


def replace_site(site: Path, out: Path) -> None:
    """Move a finished site into place. No picture of an earlier build may stay behind."""
    out.mkdir(parents=True, exist_ok=True)
    for entry in site.iterdir():
        if (out / entry.name).is_dir():
            shutil.rmtree(out / entry.name)
        shutil.move(entry, out / entry.name)


if __name__ == "__main__":
    typer.run(main)
