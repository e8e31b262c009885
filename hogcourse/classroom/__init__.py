"""An instructor's nbgrader course. All but `course` and `variants` need the ``teach`` extra."""
