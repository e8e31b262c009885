"""From a key press to new pixels, and the camera's frame rate, in real JupyterLab.

Needs the ``dev`` extra and Chromium. Name lessons to time only those, as for ``lessons.py``.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from timing import print_head, print_row

from hogcourse._support.storage import notebooks_folder
from hogcourse._support.syllabus import course_notebooks

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from jupyterlab_driver import FAKE_CAMERA, browser_page, lab_server, run_lesson, settle

# The watch stops at the first frame after the drawing. A key that does nothing gives null.
START_WATCH = """explorer => { window.watch = new Promise(done => {
    let start;
    const early = {capture: true, once: true};
    explorer.addEventListener('keydown', () => start = performance.now(), early);
    const painted = () => requestAnimationFrame(() => done(performance.now() - start));
    explorer.addEventListener('hog-drawn', painted, early);
    setTimeout(() => explorer.ariaBusy === 'true' || done(null), 300);
})}"""

FRAMES_A_SECOND = """explorer => new Promise(done => {
    let frames = 0;
    explorer.addEventListener('hog-drawn', () => frames++);
    setTimeout(() => done(frames / 2), 2000);
})"""


def step_milliseconds(page, explorer, control):
    control.focus()
    times = []
    for key in ["ArrowRight"] * 4 + ["ArrowLeft"] * 5:
        explorer.evaluate(START_WATCH)
        page.keyboard.press(key)
        times.append(page.evaluate("window.watch"))
        page.wait_for_timeout(20)
    return [time for time in times if time]


def camera_rate(explorer):
    """The fake camera gives 30 frames a second, so that is the most."""
    camera = explorer.get_by_role("button", name="Camera")
    if not camera.count():
        return ""
    camera.click()
    explorer.get_by_text("Picture: your own").wait_for()
    rate = explorer.evaluate(FRAMES_A_SECOND)
    camera.click()
    settle(explorer)
    return f"{rate:.0f}"


def time_explorer(page, explorer, lesson):
    explorer.scroll_into_view_if_needed()
    controls = explorer.locator("[type=range], canvas[tabindex]").all()
    times = [each for c in controls if (each := step_milliseconds(page, explorer, c))] or [[0]]
    print_row(
        f"{lesson} {explorer.get_attribute('aria-label')}",
        f"{statistics.median(time for each in times for time in each):.0f}",
        f"{max(map(statistics.median, times)):.0f}",
        camera_rate(explorer),
        f"{explorer.bounding_box()['height']:.0f}",
    )


if __name__ == "__main__":
    print_head("Explorer", "Median, ms", "Slowest control, ms", "Camera, frames/s", "Height, px")
    with (
        tempfile.TemporaryDirectory() as scratch,
        lab_server(Path(scratch)) as server,
        browser_page(arguments=FAKE_CAMERA) as page,
    ):
        for key, path in course_notebooks(notebooks_folder()).items():
            lesson = str(key).zfill(2)
            if lesson in sys.argv or len(sys.argv) == 1:
                run_lesson(page, server, path.name)
                for explorer in page.locator(".hog-explorer").all():
                    time_explorer(page, explorer, lesson)
                page.evaluate("jupyterapp.commands.execute('docmanager:save').then(() => null)")
                page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
