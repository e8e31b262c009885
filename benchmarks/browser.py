"""From a key press on each explorer's first slider to its new picture, in real JupyterLab.

Needs the ``dev`` extra and Chromium. Name lessons to time only those, as for ``lessons.py``.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from timing import print_head, print_row

from hogcourse._support.storage import notebooks_folder

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from jupyterlab_driver import browser_page, lab_server, run_lesson

# A step that changes no picture, such as one past the slider's end, gives null.
START_WATCH = """explorer => { window.watch = new Promise(done => {
    let start;
    const early = {capture: true, once: true};
    explorer.addEventListener('keydown', () => start = performance.now(), early);
    const painted = () => requestAnimationFrame(() => done(performance.now() - start));
    explorer.addEventListener('load', painted, early);
    setTimeout(() => done(null), 2000);
})}"""


def step_milliseconds(page, explorer):
    explorer.locator(".noUi-handle").first.focus()
    times = []
    for key in ["ArrowRight"] * 3 + ["ArrowLeft"] * 3 + ["End", "Home"] * 2:
        explorer.evaluate(START_WATCH)
        page.keyboard.press(key)
        times.append(page.evaluate("window.watch"))
        page.wait_for_timeout(150)
    return [time for time in times if time]


if __name__ == "__main__":
    print_head("Explorer", "Median, ms", "Slowest, ms")
    with (
        tempfile.TemporaryDirectory() as scratch,
        lab_server(Path(scratch)) as server,
        browser_page() as page,
    ):
        for path in sorted(notebooks_folder().glob("[0-9][0-9]_*.ipynb")):
            if path.name[:2] in sys.argv or len(sys.argv) == 1:
                run_lesson(page, server, path.name)
                for explorer in page.locator(".hog-explorer").all():
                    explorer.scroll_into_view_if_needed()
                    times = step_milliseconds(page, explorer)
                    title = f"{path.name[:2]} {explorer.locator('.hog-title').inner_text()}"
                    print_row(title, f"{statistics.median(times):.0f}", f"{max(times):.0f}")
                page.evaluate("jupyterapp.commands.execute('docmanager:save').then(() => null)")
                page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
