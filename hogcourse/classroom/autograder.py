"""What runs on Gradescope: grade one submission with nbgrader, and write ``results.json``.

A student's code runs beside the hidden tests and could print them. So nothing that it prints or
raises is passed on: students see only outcomes, and the messages that the tests themselves hold.
"""

import ast
import builtins
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader.utils import determine_grade

from .downloads import choose_notebook, opened, read_download
from .mending import WRONG_ASSIGNMENT, grade_id, is_test
from .results import errors, obstacle, printed, slips, titles

VISIBLE_PASSED = "The hidden tests start here."


def run_nbgrader(course: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    """Run an nbgrader command on `course`, even if its configuration names another folder."""
    places = [f"--CourseDirectory.root={course}", f"--db=sqlite:///{course}/gradebook.db"]
    command = [sys.executable, "-m", "nbgrader", *arguments, *places]
    return subprocess.run(command, cwd=course, capture_output=True, text=True, errors="replace")


def grade(root: Path) -> dict:
    """The results for ``submission`` in `root`, which is laid out like ``/autograder``."""
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryDirectory() as store:
        course = Path(shutil.copytree(root / "source/course", Path(scratch, "course")))
        (release,) = course.glob("release/*")
        submitted = course / "submitted/student" / release.name
        graded = course / "autograded/student" / release.name
        submitted.mkdir(parents=True)
        uploads = read_download(root / "submission", Path(store))
        files = [file for upload in uploads for file in opened(upload)]
        released = {path.name: nbformat.read(path, 4) for path in sorted(release.glob("*.ipynb"))}
        told = [f"{file.name} {file.problem}" for file in files if file.problem]
        notes, tests = [], []
        for name in released:
            chosen, doubts = choose_notebook(files, released, name)
            told += doubts
            if chosen:
                shutil.copyfile(chosen.content, submitted / name)
        if any(submitted.iterdir()):
            print(run_nbgrader(course, "autograde", release.name).stderr)  # Only staff see this.

        for name, notebook in released.items():
            if reason := obstacle(submitted / name, graded / name):
                told.append(reason.removesuffix(", or autograde has not been run"))
                continue
            result = nbformat.read(graded / name, 4)
            notes += slips(
                nbformat.read(submitted / name, 4), result, [file.name for file in files]
            )
            names = titles(notebook)
            for cell in filter(is_test, result.cells):
                tests += _entries(cell, names[str(grade_id(cell))])

    # The notes cannot be a hidden row, since Gradescope would then hide the student's total too.
    for note in told + notes:
        print(f"Needs a look: {note}")
    if WRONG_ASSIGNMENT in notes:
        told.append(f"this is the wrong assignment. Hand in your notebook for {release.name}")
    return {
        "score": sum(test.get("score", 0) for test in tests),
        "output": "\n".join([f"{line[0].upper()}{line[1:]}." for line in told])
        or "Your notebook was run. The points are shown once the grades are published.",
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    }


def _entries(cell: NotebookNode, title: str) -> list[dict]:
    """A row without points for the cell's visible tests, and one with points for all of them."""
    score, max_score = determine_grade(cell)
    failure = next((_message(error, cell.source) for error in errors(cell)), None)
    passed_visibly = failure is None or VISIBLE_PASSED in printed(cell)
    advice = "Failed. Run this cell in your notebook to see why."
    return [
        {
            "name": f"{title} (visible tests)",
            "status": "passed" if passed_visibly else "failed",
            "output": "Passed." if passed_visibly else advice,
            "visibility": "visible",
        },
        {
            "name": f"{title} (with hidden tests)",
            "score": score,
            "max_score": max_score,
            "output": failure or "Passed.",
            "visibility": "after_published",
        },
    ]


def _message(error: NotebookNode, source: str) -> str:
    """The failed assertion's message if it is really the test's own, or else the kind of error."""
    for node in ast.walk(ast.parse(re.sub(r"(?m)^\s*[%!].*", "", source))):
        if isinstance(node, ast.Assert) and node.msg:
            pieces = node.msg.values if isinstance(node.msg, ast.JoinedStr) else [node.msg]
            words = [
                re.escape(str(p.value)) if isinstance(p, ast.Constant) else ".{0,12}"
                for p in pieces
            ]
            if re.fullmatch("".join(words), error.evalue):
                return error.evalue
    if error.ename in ("CellTimeoutError", "KeyboardInterrupt"):
        return "The cell ran out of time."
    return f"The cell stopped with {error.ename if hasattr(builtins, error.ename) else 'an error'}."


if __name__ == "__main__":
    results = grade(Path.cwd())
    Path("results").mkdir(exist_ok=True)
    Path("results/results.json").write_text(json.dumps(results, indent=1), encoding="utf-8")
