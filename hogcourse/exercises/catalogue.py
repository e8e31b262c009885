"""Finding a lesson's exercises and quiz."""

from importlib import import_module
from pathlib import Path
from types import ModuleType

from .._support.validation import one_of
from .exercise import Answer, Exercise


def lesson_numbers() -> list[int]:
    """The lessons that have exercises."""
    return sorted(int(path.stem[-2:]) for path in Path(__file__).parent.glob("lesson??.py"))


def lesson_module(lesson: int) -> ModuleType:
    """The module with a lesson's ``EXERCISES`` and ``QUIZ``."""
    one_of(lesson, lesson_numbers(), "The lesson")
    return import_module(f".lesson{lesson:02}", __package__)


def find_exercise(lesson: int, answer: Answer) -> Exercise:
    """The exercise that a learner's function answers, going by its name."""
    exercises = {each.solution.__name__: each for each in lesson_module(lesson).EXERCISES}
    name = getattr(answer, "__name__", answer)
    one_of(name, exercises, "Your function's name")
    return exercises[name]
