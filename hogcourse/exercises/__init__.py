"""Checks, hints, solutions, quizzes and progress. Importing them needs NumPy alone.

Each ``lessonNN`` module holds that lesson's ``EXERCISES``, and each ``project_N`` module
holds that project's stages. They hold the solutions, so try an exercise before you read
its module. ``lesson00`` shows the pattern that they all follow, and ``_engine`` has the judge.
"""

from ._engine.display import banner, check, hints, quiz, show_source
from ._engine.overview import progress
from ._engine.stages import borrow, reserve_stages, waiting, yours_or_ours
