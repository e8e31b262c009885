"""A saved copy of a released lesson, or a program from its manual, must still find its names."""

from pathlib import Path
from pkgutil import resolve_name

import pytest

LINES = (Path(__file__).parent / "data/released_names.txt").read_text().splitlines()[1:]


@pytest.mark.parametrize("line", LINES, ids=lambda line: line.split()[0])
def test_a_released_import_resolves(line):
    module, *names = line.split()
    if module.startswith("hogcourse.classroom"):
        pytest.importorskip("nbgrader", reason="needs the teach extra")
    for name in names:
        assert resolve_name(f"{module}:{name}") is not None
