"""Settings for this nbgrader course. Edit freely: `hogcourse assignments` never overwrites them."""

from pathlib import Path

from hogcourse.classroom.settings import configure

c = get_config()  # noqa: F821

c.CourseDirectory.root = str(Path(__file__).absolute().parent)
c.CourseDirectory.course_id = "hog"

# Seconds that one cell may run. The assignments promise students 30.
c.Execute.timeout = 30

# Reads the zips of learning platforms, mends deleted and copied cells, keeps the hidden tests
# out of feedback, and exports a CSV that says which submissions need a look.
configure(c)
