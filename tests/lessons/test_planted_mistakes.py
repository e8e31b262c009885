"""A wrong step must fail the lesson that teaches it, by one of that lesson's own assertions."""

import json
import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from lessons.planting import MISTAKES

from hogcourse._support.storage import notebooks_folder

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    """On the practice sets, in a process and a cache that no other test shares."""
    folder = str(tmp_path_factory.mktemp("planting"))
    environment = os.environ | {"HOGCOURSE_DATA": folder, "HOGCOURSE_CACHE": folder}
    command = [sys.executable, HERE / "planting.py"]
    return json.loads(subprocess.check_output(command, env=environment, cwd=folder))


@pytest.mark.parametrize("index", range(len(MISTAKES)), ids=[f"{m[0]}-{m[1]}" for m in MISTAKES])
def test_a_planted_mistake_fails_its_own_lesson(outcomes, index):
    assert outcomes["sound"][str(MISTAKES[index][0])] is None
    assert (outcomes["planted"][index] or "it passed").startswith("AssertionError")


def test_nbval_reports_the_arctangents_arguments_swapped(tmp_path):
    lesson = nbformat.read(next(notebooks_folder().glob("03_*.ipynb")), 4)
    planting = (
        f"import runpy; planted = runpy.run_path({str(HERE / 'planting.py')!r})['planted']\n"
        "mistake = planted('descriptors.orientation:orientation', '(gy, gx', '(gx, gy')\n"
        "mistake.__enter__()"
    )
    lesson.cells.insert(0, nbformat.v4.new_code_cell(planting))
    nbformat.write(lesson, tmp_path / "lesson.ipynb")
    command = [sys.executable, "-m", "pytest", "-x", "--nbval-lax", "--nbval-current-env"]
    environment = os.environ | {"PYTEST_ADDOPTS": ""}
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert result.returncode == 1
    assert "AssertionError" in result.stdout
