"""Verdicts, hints and quizzes as plain HTML, which still works when the kernel has gone."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..._support.storage import notebooks_folder
from ..._support.syllabus import Key, course_notebooks
from ..._support.validation import one_of
from .catalogue import find_exercise
from .exercise import Answer, Verdict
from .markup import Html, Markdown, card, code, fold, text
from .record import record_pass
from .source import source_of

_VERDICTS = {
    "right": ("✓ Correct.", "#009E73"),
    "wrong": ("✗ Not yet.", "#D55E00"),
    "unanswered": ("○ Not answered yet.", "#8A8F98"),
    "borrowed": ("◇ Borrowed.", "#0072B2"),
}
_BORROWED = Verdict("borrowed", "Go on with our version. Put a `#` before `@borrow` to try yours.")
_MISSING = Verdict("unanswered", "No function has this name yet. Check the spelling after `def`.")


def check(lesson: Key, answer: Answer) -> Html:
    """Test your function, and show the verdict with the folded hints and solution."""
    try:
        lesson, exercise = find_exercise(lesson, answer)
    except ValueError as error:
        if not str(lesson).startswith("project"):
            raise
        heading, colour = _VERDICTS["wrong"]  # a misspelt stage must not end a long project's run
        return Html(card(f"<b>{heading}</b> {text(str(error))}", colour), "wrong")
    if getattr(answer, "is_borrowed", False):
        verdict = _BORROWED
    elif getattr(answer, "is_missing", False):
        verdict = _MISSING
    else:
        verdict = exercise.judge(answer)
    if verdict.status == "right":
        record_pass(Path(), lesson, exercise.name)
    heading, colour = _VERDICTS[verdict.status]
    example = code(verdict.example) if verdict.example else ""
    result = card(f"<b>{heading}</b> {text(verdict.message)}{example}", colour)
    return Html(result + hints(lesson, answer).data, verdict.status)


def hints(lesson: Key, answer: Answer | str) -> Html:
    """Show an exercise's hints, each folded inside the one before, and its solution last."""
    lesson, exercise = find_exercise(lesson, answer)
    folded = fold("Solution", code(source_of(exercise.solution, annotations=False)))
    for number, hint in reversed(list(enumerate(exercise.hints, 1))):
        folded = fold(f"Hint {number}", f"<div style='margin:4px 0'>{text(hint)}</div>{folded}")
    script = Path(__file__).with_name("hints.js").read_text(encoding="utf-8")
    name = f"{lesson} {exercise.name}"
    return Html(f"<div data-exercise='{name}'>{folded}<script>{script}</script></div>")


def quiz(lesson: Key) -> Html:
    """Show a lesson's quiz, which is the cell tagged ``quiz`` in the course's own notebook."""
    notebooks = course_notebooks(notebooks_folder())
    one_of(lesson, notebooks, "The lesson")
    cells = json.loads(notebooks[lesson].read_bytes())["cells"]
    quizzes = [cell for cell in cells if "quiz" in cell["metadata"].get("tags", [])]
    return Html("".join(line for cell in quizzes for line in cell["source"]))


def banner(words: str) -> Html:
    """Show a notice that the reader must not miss, such as which data a lesson is using."""
    return Html(card(text(words), "#E69F00"))


def show_source(*functions: Callable[..., Any]) -> Markdown:
    """Show the package's real code, with each docstring cut to its first line."""
    source = "\n\n\n".join(map(source_of, functions))
    # A little smaller than the text, so that a full line fits beside JupyterLab's side bar.
    return Markdown(f'<div style="font-size:86%">\n\n```python\n{source}\n```\n\n</div>')
