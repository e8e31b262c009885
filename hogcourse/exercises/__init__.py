"""Checks, hints, solutions and quizzes.

Each ``lessonNN`` module holds that lesson's ``EXERCISES`` and ``QUIZ``.
"""

from .display import banner, check, hints, quiz, show_source

__all__ = ["banner", "check", "hints", "quiz", "show_source"]
