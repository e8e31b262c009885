"""Checks, hints, solutions, quizzes and progress. Importing them needs NumPy alone.

Each ``lessonNN`` module holds that lesson's ``EXERCISES`` and ``QUIZ``, and each ``project_N``
module holds that project's stages.
"""

from .display import banner, check, hints, quiz, show_source
from .overview import progress
from .stages import borrow, waiting, yours_or_ours

__all__ = [
    "banner",
    "borrow",
    "check",
    "hints",
    "progress",
    "quiz",
    "show_source",
    "waiting",
    "yours_or_ours",
]
