"""Build the course as a static site: run every lesson, gather the pages, and call Sphinx."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Annotated

import joblib
import nbclient
import nbformat
import typer

import hogcourse
from hogcourse.exercises import banner

ROOT = Path(__file__).parents[2]
PARTS = {"Build HOG": "0[0-7]_*", "Name flowers": "0[89]_* 1[0-2]_*", "Find faces": "1[3-5]_*"}
MANUAL = ["course", "descriptor", "flowers", "faces", "data", "figures", "teaching", "developing"]
PRACTICE_NOTICE = (
    "PRACTICE SET. The real photos may not be republished, so this page ran on a small stand-in. "
    "The text describes the real photos, and its figures differ from those that the cells print. "
    "Run the lesson yourself to get them, or see the manual's pages on flowers and faces."
)
PACKAGES = ["descriptors", "classification", "detection", "datasets", "plots"]


def main(
    out: Annotated[Path, typer.Argument(help="Where to write it.")] = ROOT / "_build" / "site",
    real_data: Annotated[
        bool, typer.Option(help="Use the real data sets. Their photos may not be republished.")
    ] = False,
) -> None:
    """Build the site, by default on the practice sets so that it can be published."""
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "source")
        if not real_data:
            os.environ.update(HOGCOURSE_DATA=str(Path(scratch, "no-data")), HOGCOURSE_OFFLINE="1")
        shutil.copytree(ROOT / "docs", source / "docs", ignore=shutil.ignore_patterns("site"))
        shutil.copy(ROOT / "CHANGELOG.md", source)
        (source / "notebooks").mkdir()
        lessons = {
            part: sorted(p for glob in globs.split() for p in ROOT.glob(f"notebooks/{glob}.ipynb"))
            for part, globs in PARTS.items()
        }
        # Processes, because a notebook client wants a main thread. Later lessons of a part
        # reuse what earlier ones cached, so each part runs in order.
        run = joblib.delayed(run_lessons)
        joblib.Parallel(2)(run(part, source, real_data) for part in lessons.values())
        contents = {part: [f"notebooks/{p.stem}" for p in paths] for part, paths in lessons.items()}
        contents["Manual"] = [*(f"docs/{name}" for name in MANUAL), "CHANGELOG"]
        contents["API reference"] = write_reference(source / "api")
        write_front_page(source / "index.md", contents)
        sphinx = [sys.executable, "-m", "sphinx", "-q", "-W", "-c", Path(__file__).parent]
        status = subprocess.call([*sphinx, "-d", Path(scratch, "trees"), source, out])
    if status:
        raise typer.Exit(status)
    print(out / "index.html")


def run_lessons(paths: list[Path], source: Path, real_data: bool) -> None:
    """Run lessons in order, and save them with their outputs among the site's sources."""
    for path in paths:
        print(f"Running {path.name}", flush=True)
        notebook = nbformat.read(path, as_version=4)
        nbclient.execute(notebook, cwd=source, store_widget_state=False)
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.outputs = [output for output in cell.outputs if not is_progress_bar(output)]
            if cell.source.endswith("banner(notice)") and not real_data:
                # The lesson's own notice names a folder, and a remedy that a reader cannot use.
                cell.outputs[-1].data["text/html"] = banner(PRACTICE_NOTICE).data
        notebook.metadata.language_info.pygments_lexer = "python"
        nbformat.write(notebook, source / "notebooks" / path.name)


def is_progress_bar(output: nbformat.NotebookNode) -> bool:
    """Whether an output is a widget other than an explorer, and so means nothing on a page."""
    data = output.get("data", {})
    is_widget = "application/vnd.jupyter.widget-view+json" in data
    return is_widget and not data["text/plain"].startswith("Run this cell")


def write_reference(folder: Path) -> list[str]:
    """Write a page for the public names, and one for each subpackage; return the pages' names."""
    folder.mkdir()
    names = [name for name in hogcourse.__all__ if callable(getattr(hogcourse, name))]
    pages = {"hogcourse": f".. automodule:: hogcourse\n   :members: {', '.join(names)}\n"}
    for package in PACKAGES:
        modules = [path.stem for path in sorted(ROOT.glob(f"hogcourse/{package}/[a-z]*.py"))]
        pages[f"hogcourse.{package}"] = "\n".join(
            f"{name}\n{'-' * len(name)}\n\n"
            f".. automodule:: hogcourse.{package}.{name}\n   :members:\n"
            for name in modules
        )
    for title, text in pages.items():
        (folder / f"{title}.rst").write_text(f"{title}\n{'=' * len(title)}\n\n{text}", "utf-8")
    return [f"api/{title}" for title in pages]


def write_front_page(path: Path, contents: dict[str, list[str]]) -> None:
    """The README, followed by the tables of contents that make the side bar."""
    trees = [
        "\n".join(["```{toctree}", ":hidden:", f":caption: {caption}", "", *pages, "```"])
        for caption, pages in contents.items()
    ]
    path.write_text("\n\n".join([(ROOT / "README.md").read_text("utf-8"), *trees]), "utf-8")


if __name__ == "__main__":
    typer.run(main)
