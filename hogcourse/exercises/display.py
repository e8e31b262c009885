"""Verdicts, hints and quizzes as plain HTML, which still works when the kernel has gone."""

import ast
import html
import inspect
import re
import textwrap
from collections.abc import Callable
from typing import Any

from IPython.display import HTML, Markdown

from .catalogue import find_exercise, lesson_module
from .exercise import Answer

_VERDICTS = {
    "right": ("✓ Correct.", "#009E73"),
    "wrong": ("✗ Not yet.", "#D55E00"),
    "unanswered": ("○ Not answered yet.", "#8A8F98"),
}


def check(lesson: int, answer: Answer) -> HTML:
    """Test your function, and show the verdict with the folded hints and solution."""
    verdict = find_exercise(lesson, answer).judge(answer)
    heading, colour = _VERDICTS[verdict.status]
    example = _code(verdict.example) if verdict.example else ""
    card = _card(f"<b>{heading}</b> {_text(verdict.message)}{example}", colour)
    return HTML(card + hints(lesson, answer).data)


def hints(lesson: int, answer: Answer) -> HTML:
    """Show an exercise's hints, each folded inside the one before, and its solution last."""
    exercise = find_exercise(lesson, answer)
    folded = _fold("Solution", _code(_source(exercise.solution, annotations=False)))
    for number, hint in reversed(list(enumerate(exercise.hints, 1))):
        folded = _fold(f"Hint {number}", f"<div style='margin:4px 0'>{_text(hint)}</div>{folded}")
    return HTML(folded)


def quiz(lesson: int) -> HTML:
    """Show a lesson's questions. Clicking an answer unfolds whether it is right, and why."""
    parts = []
    for number, question in enumerate(lesson_module(lesson).QUIZ, 1):
        parts.append(
            f"<div style='margin:12px 0 4px'><b>{number}. {_text(question.text)}</b></div>"
        )
        for index, (option, why) in enumerate(question.options.items()):
            heading, colour = _VERDICTS["right" if index == question.right else "wrong"]
            parts.append(_fold(_text(option), _card(f"<b>{heading}</b> {_text(why)}", colour)))
    return HTML("".join(parts))


def banner(text: str) -> HTML:
    """Show a notice that the reader must not miss, such as which data a lesson is using."""
    return HTML(_card(_text(text), "#E69F00"))


def show_source(*functions: Callable[..., Any]) -> Markdown:
    """Show the package's real code, with each docstring cut to its first line."""
    code = "\n\n\n".join(map(_source, functions))
    # A little smaller than the text, so that a full line fits beside JupyterLab's side bar.
    return Markdown(f'<div style="font-size:86%">\n\n```python\n{code}\n```\n\n</div>')


def _source(function: Callable[..., Any], *, annotations: bool = True) -> str:
    source = textwrap.dedent(inspect.getsource(getattr(function, "py_func", function)))
    lines = source.splitlines()
    definition: Any = ast.parse(source).body[0]
    if docstring := ast.get_docstring(definition):
        first = definition.body[0]
        lines[first.lineno - 1 : first.end_lineno] = [f'    """{docstring.splitlines()[0]}"""']
    if not annotations:  # a solution should look like the learner's own stub
        for argument in definition.args.args:
            argument.annotation = None
        header = f"def {definition.name}({ast.unparse(definition.args)}):"
        body = next(i for i, line in enumerate(lines) if line.endswith(":") and line[0] != " ") + 1
        lines[:body] = [header]
    return "\n".join(lines)


def _text(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text))


def _code(code: str) -> str:
    style = "margin:6px 0;padding:8px;white-space:pre-wrap;background-color:rgba(128,128,128,0.12)"
    return f"<pre style='{style}'>{html.escape(code)}</pre>"


def _card(content: str, colour: str) -> str:
    style = f"margin:4px 0;padding:6px 10px;border-left:4px solid {colour}"
    return f"<div style='{style};background-color:rgba(128,128,128,0.08)'>{content}</div>"


def _fold(summary: str, content: str) -> str:
    handle = f"<summary style='cursor:pointer'>{summary}</summary>"
    return f"<details style='margin:3px 0 3px 10px'>{handle}{content}</details>"
