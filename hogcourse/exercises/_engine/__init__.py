"""The machinery behind the exercises. No lesson's content lives here.

Read `exercise` first: it runs an answer and gives the verdict, with `comparison` to put a
difference into words. `stages` adds what a project needs, and `catalogue` finds an exercise by
its name. `display`, `markup`, `source` and `question` make what a notebook shows. `record` keeps
the passes, and `overview` sums them up.
"""
