"""Real JupyterLab, started by ``hogcourse lab``, in headless Chromium."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat
from playwright.sync_api import sync_playwright

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
FAKE_CAMERA = ["--use-fake-device-for-media-stream=fps=30", "--use-fake-ui-for-media-stream"]


@contextmanager
def browser_page(width=1280, height=720, arguments=(), **options):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[*QUIET, *arguments])
        page = browser.new_page(viewport={"width": width, "height": height}, **options)
        page.set_default_timeout(120_000)
        yield page
        browser.close()


@contextmanager
def lab_server(scratch, theme="JupyterLab Light"):
    """Yield the address and token of a server whose every file lies under `scratch`."""
    settings = scratch / "config/lab/user-settings/@jupyterlab"
    for name, values in {
        "apputils-extension/themes": {"theme": theme},
        "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    }.items():
        path = settings / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    folders = {"JUPYTER_CONFIG_DIR": scratch / "config", "JUPYTER_RUNTIME_DIR": scratch / "runtime"}
    command = [sys.executable, "-m", "hogcourse", "lab", scratch / "lessons", "--no-browser"]
    command += ["--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser"]
    command += ["--LabApp.extension_manager=readonly", "--LabApp.news_url=None"]
    with (scratch / "server.log").open("w") as log:
        server = subprocess.Popen(command, env=os.environ | folders, stdout=log, stderr=log)
    try:
        deadline = time.monotonic() + 120
        # The page that Jupyter would open in a browser is the last file that it writes.
        while not list(scratch.glob("runtime/jpserver-*-open.html")):
            alive = server.poll() is None and time.monotonic() < deadline
            assert alive, (scratch / "server.log").read_text()
            time.sleep(0.2)
        info = json.loads(next(scratch.glob("runtime/jpserver-*.json")).read_text())
        yield info["url"], info["token"]
    finally:
        server.terminate()
        server.wait(60)


def write_notebook(scratch, name, sources):
    """Put a notebook of code cells beside the lessons of the server under `scratch`."""
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata=kernel), scratch / "lessons" / name
    )


def run_lesson(page, server, name):
    """Open a notebook, run all its cells, and wait until its explorers are live."""
    url, token = server
    page.goto(f"{url}lab/tree/{name}?reset&token={token}")
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
    )
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    page.wait_for_function(
        "document.querySelectorAll('.hog-explorer').length"
        " == document.querySelectorAll('.hog-still').length"
    )


def settle(explorer):
    """Wait until an explorer has drawn its answer to everything that was done to it."""
    explorer.and_(explorer.page.locator("[aria-busy=false]")).wait_for()


def drag(page, explorer, label, fraction, steps=12):
    """Drag a slider with the mouse, from its middle to a `fraction` of its track."""
    drag_across(
        explorer.get_by_role("slider", name=label, exact=True), (0.5, 0.5), (fraction, 0.5), steps
    )
    settle(explorer)


def drag_across(element, start, end, steps=6):
    """Drag the mouse between two places, given as fractions of an element's width and height."""
    element.scroll_into_view_if_needed()
    box, mouse = element.bounding_box(), element.page.mouse
    mouse.move(box["x"] + start[0] * box["width"], box["y"] + start[1] * box["height"])
    mouse.down()
    mouse.move(box["x"] + end[0] * box["width"], box["y"] + end[1] * box["height"], steps=steps)
    mouse.up()
