"""Finding a lesson's exercises."""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

from ..._support.syllabus import Key, key_of, position
from ..._support.validation import one_of
from .exercise import Answer, Exercise

_CONTENT = "hogcourse.exercises"


def _module_names() -> dict[Key, str]:
    names = [module.name for module in iter_modules(import_module(_CONTENT).__path__)]
    keys = [key_of(f"{name.removeprefix('lesson')}_") for name in names]
    return {key: name for key, name in zip(keys, names, strict=True) if key is not None}


def lesson_keys() -> list[Key]:
    """The lessons and projects that have exercises, in the course's order."""
    return sorted(_module_names(), key=position)


def lesson_module(lesson: Key) -> ModuleType:
    """The module with a lesson's ``EXERCISES``."""
    one_of(lesson, lesson_keys(), "The lesson")
    return import_module(f"{_CONTENT}.{_module_names()[lesson]}")


def find_exercise(lesson: Key, answer: Answer | str) -> tuple[Key, Exercise]:
    """The exercise that a learner's function answers, going by its name, and its lesson.

    A lesson's number covers its second part too, so 11 finds the exercises of "11b".
    """
    parts = [lesson, *(key for key in lesson_keys() if key == f"{lesson:0>2}b")]
    found = {each.name: (key, each) for key in parts for each in lesson_module(key).EXERCISES}
    name = getattr(answer, "__name__", answer)
    one_of(name, found, "Your function's name")
    return found[str(name)]
