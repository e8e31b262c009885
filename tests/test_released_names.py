"""A learner's saved copy of a released lesson must still find everything that it imports."""

from importlib import import_module
from pathlib import Path

import pytest

LINES = (Path(__file__).parent / "data/released_names.txt").read_text().splitlines()[1:]


@pytest.mark.parametrize("line", LINES, ids=lambda line: line.split()[0])
def test_a_released_import_resolves(line):
    module, *names = line.split()
    if module.startswith("hogcourse.classroom"):
        pytest.importorskip("nbgrader", reason="needs the teach extra")
    assert [name for name in names if not hasattr(import_module(module), name)] == []
