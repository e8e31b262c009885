"""Turn one assignment of a course into an autograder for Gradescope.

The zip holds a small nbgrader course without solutions or students, and a copy of the running
package, so building it needs neither a checkout nor a network. `autograder` grades with the two.
"""

import re
import shutil
import sysconfig
import tempfile
import zipfile
from importlib import metadata
from pathlib import Path

import nbformat

from .._support.storage import atomic_path
from .autograder import VISIBLE_PASSED, run_nbgrader
from .course import CONFIG
from .mending import is_test

# These are pinned to the instructor's versions, so that both machines give the same points.
_PINNED = ("nbgrader", "numpy", "scipy", "scikit-learn", "matplotlib", "pillow")

_SETUP = """#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"

# Gradescope's own Python may be too old for the course, so uv provides one.
python3 -m pip --version || { apt-get update && apt-get install -y python3-pip; }
python3 -m pip install --target tools uv
tools/bin/uv venv --python PYTHON venv
tools/bin/uv pip install --python venv --compile-bytecode -r requirements.txt
"""

_RUN = """#!/usr/bin/env bash
# Gradescope runs this in /autograder.
export PATH="$PWD/source/venv/bin:$PATH" PYTHONPATH="$PWD/source/package"
exec python3 -m hogcourse.classroom.autograder
"""


def write_autograder(course: Path, assignment: str, target: Path) -> float:
    """Write the zip to `target`, and return the points that its tests can give."""
    source = course / "source" / assignment
    if not (course / CONFIG).is_file():
        raise ValueError(f"{course} has no {CONFIG}. Make a course with `hogcourse assignments`.")
    names = sorted({path.parent.name for path in course.glob("source/*/*.ipynb")})
    if assignment not in names:
        raise ValueError(
            f"{course} has no assignment {assignment!r}. Choose from {', '.join(names)}."
        )

    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch)
        shutil.copyfile(course / CONFIG, copy / CONFIG)
        shutil.copytree(source, copy / "source" / assignment, ignore=shutil.ignore_patterns(".*"))
        notebooks = list(copy.glob("source/*/*.ipynb"))
        points = sum(map(_mark_end_of_visible_tests, notebooks))
        done = run_nbgrader(copy, "generate_assignment", assignment)
        if done.returncode:
            reason = [line for line in done.stderr.splitlines() if "Error: " in line][-1:]
            raise ValueError(f"nbgrader cannot generate {assignment}. {''.join(reason)}")
        # The tests are now in the gradebook, and grading needs no solutions.
        for notebook in notebooks:
            notebook.unlink()

        files = _contents(copy, "course")
    files |= _contents(Path(__file__).parents[1], "package/hogcourse")
    requirements = [line for line in metadata.requires("hogcourse") or [] if "extra ==" not in line]
    requirements += [f"{name}=={metadata.version(name)}" for name in _PINNED]
    files["requirements.txt"] = "\n".join(requirements).encode()
    files["setup.sh"] = _SETUP.replace("PYTHON", sysconfig.get_python_version()).encode()
    files["run_autograder"] = _RUN.encode()
    with atomic_path(target) as temporary:
        _write_zip(temporary, files)
    return points


def _mark_end_of_visible_tests(path: Path) -> float:
    """Have each hidden part announce its start, and return the points of the notebook's tests."""
    notebook = nbformat.read(path, as_version=4)
    tests = [cell for cell in notebook.cells if is_test(cell)]
    for cell in tests:
        announced = rf"\g<0>\n\g<1>print({VISIBLE_PASSED!r})"
        cell.source = re.sub(r"(?m)^( *)#.*BEGIN HIDDEN TESTS.*", announced, cell.source, count=1)
    nbformat.write(notebook, path)
    return sum(cell.metadata.nbgrader.points for cell in tests)


def _contents(folder: Path, prefix: str) -> dict[str, bytes]:
    return {
        f"{prefix}/{path.relative_to(folder).as_posix()}": path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    }


def _write_zip(path: Path, files: dict[str, bytes]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Only a zip that says it comes from Unix has permissions.
            member.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
