"""Run an assignment's solutions on generated inputs, and pack the results for the students' copy.

A test asks for a comparison with ``agrees(function, "name")``. The assignment's ``cases.py`` then
needs a function of that name, which takes a random generator, a size from 1 up and the course's
rules. It returns the arguments of one call, or None if the task's wording leaves the result open,
as it may for a value that lies exactly between two bins.

The inputs are stored too, because NumPy's random numbers may change from one release to the next.
"""

import ast
import base64
import copy
import json
import re
import runpy
import zlib
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from nbformat import NotebookNode
from PIL import Image

SIZES = range(1, 6)
CASES_OF_EACH_SIZE = 5
_ATTEMPTS_AT_EACH_SIZE = 1000


def record(notebook: NotebookNode, cases_file: Path, rules: dict[str, Any]) -> str:
    """Every comparison that the notebook's tests ask for, as one line for ``comparing.py``."""
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    functions, makers = _functions_in(code), runpy.run_path(str(cases_file))
    texts = {}
    for function, name in re.findall(r'\bagrees\((\w+), "(\w+)"\)', code):
        inputs = sorted(_generate(makers[name], SimpleNamespace(**rules)), key=_count_of_numbers)
        cases = [[each, _result(functions[function], each)] for each in inputs]
        texts[name] = json.dumps(_plain(cases), separators=(",", ":"), allow_nan=False)
    return base64.b64encode(zlib.compress(json.dumps(texts).encode(), 9)).decode()


def _functions_in(code: str) -> dict[str, Any]:
    """Define the notebook's functions, without drawing its plots or running its tests."""
    definitions: list[ast.stmt] = [
        node for node in ast.parse(code).body if isinstance(node, ast.FunctionDef)
    ]
    names = {"np": np, "Image": Image}
    exec(compile(ast.Module(definitions, []), "solutions", "exec"), names)
    return names


def _generate(make: Callable, rules: SimpleNamespace) -> Iterator[dict]:
    # The course's seed is left out, so that every class gets the inputs that our tests have tried.
    rng = np.random.default_rng(list(make.__name__.encode()))
    for size in SIZES:
        attempts = (make(rng, size, rules) for _ in range(_ATTEMPTS_AT_EACH_SIZE))
        yield from islice(filter(None, attempts), CASES_OF_EACH_SIZE)


def _count_of_numbers(arguments: dict) -> int:
    return sum(
        len(value) if isinstance(value, list | dict) else np.size(value)
        for value in arguments.values()
    )


def _result(function: Callable, arguments: dict) -> Any:
    """What a function returns, to two more decimals than the tests compare."""

    def rounded(part: Any) -> Any:
        part = np.asarray(part)
        part = part.astype(float).round(6) if part.dtype.kind == "f" else part
        return part if part.ndim else part.item()

    result = function(*copy.deepcopy(arguments).values())
    return tuple(map(rounded, result)) if isinstance(result, tuple) else rounded(result)


def _plain(value: Any) -> Any:
    """A value in the terms of JSON, from which ``comparing.py`` can rebuild arrays and tuples."""
    match value:
        case np.ndarray():
            values = value.ravel().tolist()
            return {"dtype": value.dtype.name, "shape": value.shape, "values": values}
        case np.generic():
            return value.item()
        case tuple():
            return {"tuple": _plain(list(value))}
        case list():
            return [_plain(item) for item in value]
        case dict():
            return {key: _plain(item) for key, item in value.items()}
    return value
