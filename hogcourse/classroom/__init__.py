"""An instructor's nbgrader course. All but `course` need the ``teach`` extra."""
