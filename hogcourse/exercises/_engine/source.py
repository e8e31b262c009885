"""A function's source, trimmed for reading in a lesson."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from types import ModuleType
from typing import Any


def source_of(function: Callable[..., Any] | ModuleType, *, annotations: bool = True) -> str:
    """The code of a function, with its docstring cut to the first line; or a module's, whole.

    Without `annotations`, a solution looks like the stub that the learner was given.
    """
    if inspect.ismodule(function):
        return inspect.getsource(function).strip()
    source = textwrap.dedent(inspect.getsource(getattr(function, "py_func", function)))
    lines = source.splitlines()
    definition: Any = ast.parse(source).body[0]
    if docstring := ast.get_docstring(definition):
        first = definition.body[0]
        lines[first.lineno - 1 : first.end_lineno] = [f'    """{docstring.splitlines()[0]}"""']
    if not annotations:
        for argument in [*definition.args.args, *definition.args.kwonlyargs]:
            argument.annotation = None
        header = f"def {definition.name}({ast.unparse(definition.args)}):"
        body = next(i for i, line in enumerate(lines) if line.endswith(":") and line[0] != " ") + 1
        lines[:body] = [header]
    return "\n".join(lines)
