"""The machinery behind the exercises. No lesson's content lives here.

Read `exercise` first: it runs an answer on the cases that `inputs` draws, and `comparison` puts a
difference into words. `stages` adds what a project needs, and `catalogue` finds an exercise by
its name. `display`, `markup` and `source` make what a notebook shows. `record` keeps
the passes, and `overview` sums them up.
"""

from .exercise import Answer, Exercise
from .inputs import Case, Draw
