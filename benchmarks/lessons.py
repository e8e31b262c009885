"""Each lesson from top to bottom, kernel start included: with empty caches, then again.

Name lessons to time only those: ``python benchmarks/lessons.py 04 05``.
"""

import os
import sys
import tempfile
import time

import nbclient
import nbformat
from timing import print_head, print_row

from hogcourse._support.storage import notebooks_folder


def seconds(path):
    start = time.perf_counter()
    nbclient.execute(nbformat.read(path, as_version=4), store_widget_state=False)
    return f"{time.perf_counter() - start:.0f}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"HOGCOURSE_CACHE": scratch, "NUMBA_CACHE_DIR": f"{scratch}/numba"}
        print_head("Lesson", "First run, s", "Second run, s")
        for path in sorted(notebooks_folder().glob("[0-9][0-9]_*.ipynb")):
            if path.name[:2] in sys.argv or len(sys.argv) == 1:
                print_row(path.stem, seconds(path), seconds(path))
