"""Time each lesson from top to bottom, kernel start included: a first run, and then a second.

The lessons run in the order of the course. The caches start empty and fill as a learner's would.

    python benchmarks/lessons.py                      every lesson and project
    python benchmarks/lessons.py 10 10b               only these
    python benchmarks/lessons.py --alone 11b          empty the caches before each lesson
    python benchmarks/lessons.py --checkout PATH 10   another checkout's lessons and package
"""

import argparse
import os
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from timing import print_head, print_row

SIGNS_OF_LIFE = {"stream", "display_data", "update_display_data", "execute_result", "comm_msg"}


class TimedRun(NotebookClient):
    """Runs a notebook, and notes for each cell the longest time in which nothing was shown."""

    def execute(self, **options):
        self.silences = {}
        return super().execute(**options)

    def process_message(self, msg, cell, cell_index):
        now = time.perf_counter()
        if cell_index not in self.silences:
            self.silences[cell_index], self.last_sign = 0, now
        self.silences[cell_index] = max(self.silences[cell_index], now - self.last_sign)
        if msg["msg_type"] in SIGNS_OF_LIFE:
            self.last_sign = now
        return super().process_message(msg, cell, cell_index)


def processor_seconds():
    """The processor time of all the kernels that have ended."""
    times = os.times()
    return times.children_user + times.children_system


def time_lesson(path, folder):
    """Run a lesson in a folder: its seconds on the clock, of processor, and of longest silence."""
    run = TimedRun(nbformat.read(path, as_version=4), store_widget_state=False)
    start, used = time.perf_counter(), processor_seconds()
    run.execute(cwd=folder)
    return time.perf_counter() - start, processor_seconds() - used, max(run.silences.values())


def lessons_of(checkout, keys):
    """The notebooks whose names begin with one of the `keys`, or all of them, in order."""
    paths = sorted(checkout.glob("notebooks/[0-9]*.ipynb"))
    paths += sorted(checkout.glob("notebooks/project_*.ipynb"))
    missing = [key for key in keys if not any(p.name.startswith(f"{key}_") for p in paths)]
    if missing or not paths:
        raise SystemExit(f"{checkout} has no lesson {', '.join(missing) or 'at all'}.")
    return [p for p in paths if not keys or any(p.name.startswith(f"{key}_") for key in keys)]


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("lessons", nargs="*", help="such as 04, 10b or project_1")
    parser.add_argument("--checkout", type=Path, default=Path(__file__).parents[1])
    parser.add_argument("--alone", action="store_true", help="give each lesson empty caches")
    arguments = parser.parse_args()
    checkout = arguments.checkout.resolve()
    paths = lessons_of(checkout, arguments.lessons)

    os.environ["PYTHONPATH"] = str(checkout)  # the kernel finds this before any installed copy
    print_head("Lesson", "First run, s", "Processor, s", "Longest silence, s", "Second run, s")
    with tempfile.TemporaryDirectory() as scratch:
        for path in paths:
            caches = Path(scratch, path.stem if arguments.alone else "shared")
            caches.mkdir(exist_ok=True)
            os.environ["HOGCOURSE_CACHE"] = str(caches / "results")
            os.environ["NUMBA_CACHE_DIR"] = str(caches / "numba")
            first, second = (time_lesson(path, caches) for _ in range(2))
            print_row(path.stem, *(f"{seconds:.1f}" for seconds in (*first, second[0])))


if __name__ == "__main__":
    main()
