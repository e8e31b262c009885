"""From a key press to new pixels, and the camera's frame rate, in real JupyterLab.

Needs the ``dev`` extra and Chromium. To time only some explorers, give parts of their names, such
as ``lesson04`` or ``limits``.
"""

import statistics
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image
from timing import print_head, print_row

from hogcourse.datasets.samples import load_sample

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from course_explorers import EXPLORERS, cell_for
from jupyterlab_driver import (
    FAKE_CAMERA,
    browser_page,
    lab_server,
    run_lesson,
    settle,
    write_notebook,
)

FILMED = ("explore_hog", "explore_cells", "suppression", "two_stages", "limits")

# The watch stops at the first frame after the drawing. A key that sends nothing is not counted.
WATCH = """root => {
    if (root.times) return void root.times.splice(0);
    let start;
    root.times = [];
    root.addEventListener('keydown', event => start = event.timeStamp, true);
    root.addEventListener('keyup', event => event.key == ' ' && (start = event.timeStamp), true);
    root.addEventListener('hog-drawn', () => {
        const since = start;
        requestAnimationFrame(() => root.times.push(performance.now() - since));
    });
}"""

ANSWERED = """async root => {
    do await new Promise(requestAnimationFrame); while (root.ariaBusy === 'true');
    await new Promise(done => setTimeout(done, 17 * Math.random()));  // out of step with frames
}"""

FRAMES_A_SECOND = """root => new Promise(done => {
    let frames = 0;
    root.addEventListener('hog-drawn', () => frames++);
    setTimeout(() => done(frames / 2), 2000);
})"""


def film_a_face(path):
    """Write a second of 640×480 video in which the astronaut drifts, so no two frames are alike."""
    photo = Image.fromarray(load_sample("astronaut")).resize((700, 700)).convert("YCbCr")
    with path.open("wb") as video:
        video.write(b"YUV4MPEG2 W640 H480 F30:1 Ip A1:1 C420jpeg\n")
        for left in range(0, 60, 2):
            y, u, v = np.array(photo.crop((left, 0, left + 640, 480))).transpose(2, 0, 1)
            video.write(b"FRAME\n" + y.tobytes() + u[::2, ::2].tobytes() + v[::2, ::2].tobytes())


def step_milliseconds(page, explorer, control):
    """Work one control to and fro from the keyboard, and time each step."""
    is_box = control.get_attribute("type") == "checkbox"
    arrows = [f"Arrow{way}" for way in ("Right", "Right", "Left", "Left", "Left", "Right")]
    control.focus()
    explorer.evaluate(WATCH)
    for key in ["Space"] * 4 if is_box else arrows:
        page.keyboard.press(key)
        explorer.evaluate(ANSWERED)
    return explorer.evaluate("root => root.times")


def camera_rate(explorer):
    """The fake camera gives 30 frames a second, so that is the most."""
    camera = explorer.get_by_role("button", name="Camera")
    camera.click()
    explorer.get_by_text("Picture: your own").wait_for()
    rate = explorer.evaluate(FRAMES_A_SECOND)
    camera.click()
    settle(explorer)
    return f"{rate:.0f}"


def time_explorer(explorer, key):
    explorer.evaluate("root => root.scrollIntoView({block: 'center'})")
    explorer.locator("canvas").first.wait_for()
    controls = explorer.locator("[type=range], [type=checkbox], label > select, canvas[tabindex]")
    steps = (step_milliseconds(explorer.page, explorer, control) for control in controls.all())
    times = list(filter(None, steps))
    if not times:  # it has only buttons
        return
    print_row(
        f"{explorer.get_attribute('aria-label')} (`{key.split('.')[0]}`)",
        f"{statistics.median(time for each in times for time in each):.0f}",
        f"{max(map(statistics.median, times)):.0f}",
        camera_rate(explorer) if key.endswith(FILMED) else "",
        f"{explorer.bounding_box()['height']:.0f}",
    )


def main(scratch):
    keys = [key for key in EXPLORERS if any(part in key for part in sys.argv[1:] or [""])]
    film_a_face(scratch / "face.y4m")
    camera = [*FAKE_CAMERA, f"--use-file-for-fake-video-capture={scratch / 'face.y4m'}"]
    with lab_server(scratch) as server, browser_page(arguments=camera) as page:
        write_notebook(scratch, "all.ipynb", map(cell_for, keys))
        run_lesson(page, server, "all.ipynb")
        print_head(
            "Explorer", "Median, ms", "Slowest control, ms", "Camera, frames/s", "Height, px"
        )
        for explorer, key in zip(page.locator(".hog-explorer").all(), keys, strict=True):
            time_explorer(explorer, key)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
