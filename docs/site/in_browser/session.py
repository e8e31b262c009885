"""Running one cell of a lesson, and passing messages to the explorer that it makes."""

import ast
import contextlib
import functools
import io
import json
import linecache
import re
import traceback
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from hogcourse.datasets import samples
from hogcourse.explorers import Explorer
from hogcourse.explorers._engine.protocol import respond

from .statements import Statement, needed_by, statements_of

_MOST_LETTERS = 10_000
_explorers: dict[str, Explorer] = {}


def serve_samples(names: Sequence[str], read: Callable[[str], bytes]) -> None:
    """Load the sample pictures from the site, because a browser has no scikit-image."""

    @functools.cache
    def pixels(name: str) -> np.ndarray:
        if name not in names:
            raise ValueError(f"There is no sample {name!r} here. Choose from {', '.join(names)}.")
        return np.load(io.BytesIO(read(name)))["pixels"]

    samples.load_sample = lambda name="flower": pixels(name).copy()
    samples.sample_names = lambda: list(names)


def answer(request: str, buffers: Sequence[Any] = ()) -> tuple[str, list[bytes]]:
    """Answer the page, in JSON: run a cell, or pass a message on to an explorer."""
    match json.loads(request):
        case {"cells": cells}:
            return json.dumps(run_cell(cells)), []
        case {"explorer": cell_id, "message": message}:
            reply, pixels = respond(_explorers[cell_id], message, buffers)
            return json.dumps(reply), pixels
    raise ValueError(f"The page sent an unknown request: {request}")


def run_cell(cells: list[dict[str, Any]]) -> dict[str, Any]:
    """Run the last of `cells` afresh, after whatever it needs from those before it.

    Each cell has an ``id``, a ``source`` and a flag ``is_answer``. The result holds what was
    ``printed``, and then the last value as ``html`` or ``text``, or an ``error``.
    """
    printed, result = _Printed(), {}
    try:
        own = _parse(cells[-1], "your code")
        needed = _needed(own, cells[:-1])
        names: dict[str, Any] = {"__name__": "__main__"}
        with contextlib.redirect_stdout(_Printed()):
            for statement in needed:
                _execute(statement, names)
        value = None
        with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
            for statement in own:
                value = _execute(statement, names)
        result = _present(value, cells[-1]["id"])
        result["uses_answers"] = any("answer" in statement.filename for statement in needed)
    except BaseException as error:  # the learner may call exit()
        result = {"error": _explain(error)}
    return result | {"printed": printed.getvalue()}


class _Printed(io.StringIO):
    """Keeps only the start of what is printed, so that an endless loop cannot fill the memory."""

    def write(self, text: str) -> int:
        if (room := _MOST_LETTERS - self.tell()) >= 0:
            super().write(text if len(text) <= room else f"{text[:room]}\n… and more.")
        return len(text)


def _parse(cell: dict[str, Any], name: str) -> list[Statement]:
    # Tracebacks and `inspect` look for a function's source in the line cache.
    filename, source = f"[{name}]", cell["source"]
    linecache.cache[filename] = len(source), None, f"{source}\n".splitlines(True), filename
    return statements_of(source, filename)


def _needed(own: list[Statement], cells: list[dict[str, Any]]) -> list[Statement]:
    earlier: list[Statement] = []
    broken: dict[str, SyntaxError] = {}
    answers = 0
    for number, cell in enumerate(cells, 1):
        answers += cell["is_answer"]
        try:
            earlier += _parse(cell, f"answer {answers}" if cell["is_answer"] else f"cell {number}")
        except SyntaxError as error:
            broken |= dict.fromkeys(re.findall(r"^def (\w+)", cell["source"], re.MULTILINE), error)
    needed = needed_by(own, earlier)
    # An unfinished answer further up matters only if this cell calls it.
    for statement in [*needed, *own]:
        for name in statement.reads & broken.keys():
            raise broken[name]
    return needed


def _execute(statement: Statement, names: dict[str, Any]) -> Any:
    node, filename = statement.node, statement.filename
    if isinstance(node, ast.Expr):
        return eval(compile(ast.Expression(node.value), filename, "eval"), names)
    exec(compile(ast.Module([node], []), filename, "exec"), names)
    return None


def _present(value: Any, cell_id: str) -> dict[str, Any]:
    if isinstance(value, Explorer):
        _explorers[cell_id] = value
        return {"is_explorer": True, "note": value.view.note}
    if hasattr(value, "_repr_html_"):
        return {"html": value._repr_html_(), "status": getattr(value, "status", None)}
    return {"text": "" if value is None else repr(value)[:_MOST_LETTERS]}


def _explain(error: BaseException) -> str:
    """The traceback, without the lines that belong to this module."""
    if isinstance(error, ModuleNotFoundError):
        return (
            f"This needs {error.name}, and a browser has only NumPy and Python's own modules. "
            "Download the notebook to use other libraries."
        )
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename.startswith("[")]
    return "".join([*traceback.format_list(frames[-5:]), *traceback.format_exception_only(error)])
