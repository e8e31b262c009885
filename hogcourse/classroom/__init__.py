"""An instructor's nbgrader course. All but `course` need the ``teach`` extra.

`course` makes the folder, and `settings` plugs the rest into nbgrader. Follow a submission:
`layouts` finds its student, `downloads` picks its notebook and `collecting` files it. `mending`
repairs it, `results` notes its slips, and `grades` and `feedback` report them. `gradescope`
packs the zip in which `autograder` does the same for one student.
"""
