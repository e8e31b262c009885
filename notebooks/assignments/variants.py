"""From an assignment's source and a seed to one course's own version of it.

A source is a notebook whose cells tagged ``rules`` draw the rules. Anywhere in its text, solutions
and tests, ``{{expression}}`` stands for a value that depends on them.

`hogcourse assignments` runs this file. From here, read ``comparing.py``, which goes into every
notebook, ``recording.py``, which gives it the solutions' results, and an assignment's ``cases.py``.
"""

import re
import runpy
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

_FOLDER = Path(__file__).parent
_COMPARING = "comparing"
_PLACEHOLDER = re.compile(r"\{\{([^{}]+)\}\}")


def make_variant(source: Path, seed: int) -> tuple[NotebookNode, dict[str, Any]]:
    """Draw the rules of one assignment. This runs the code in the source's ``rules`` cells.

    Returns
    -------
    notebook : NotebookNode
        An ordinary nbgrader source notebook, which does not hold the seed.
    rules : dict
        The variables that the ``rules`` cells defined.
    """
    notebook = nbformat.read(source, as_version=4)
    rules: dict[str, Any] = {"seed": seed}
    comparing = next(cell for cell in notebook.cells if cell.id == _COMPARING)
    comparing.source = ""
    for cell in list(notebook.cells):
        cell.source = fill_in(cell.source, rules)
        if "rules" in cell.metadata.get("tags", []):
            exec(cell.source, rules)
            notebook.cells.remove(cell)

    record = runpy.run_path(str(_FOLDER / "recording.py"))["record"]
    recorded = record(notebook, source.with_name("cases.py"), rules)
    code = (_FOLDER / "comparing.py").read_text(encoding="utf-8")
    comparing.source = code.replace('_RECORDED = ""\n', f'_RECORDED = "{recorded}"')
    return notebook, rules


def fill_in(text: str, rules: dict[str, Any]) -> str:
    """Replace each expression between double braces with its value.

    Examples
    --------
    >>> fill_in("Keep {{100 * share}}% of {{[share / 3, 2]}}.", {"share": 0.55})
    'Keep 55% of [0.18333, 2].'
    """
    return _PLACEHOLDER.sub(lambda match: _written(eval(match[1].strip(), rules)), text)


def _written(value: Any) -> str:
    """A value as a person would type it. Five decimals are one more than the tests compare."""
    if isinstance(value, list | tuple):
        items = ", ".join(map(_written, value))
        return f"[{items}]" if isinstance(value, list) else f"({items})"
    if isinstance(value, float):
        return f"{value:z.5f}".rstrip("0").rstrip(".")
    return str(value)
