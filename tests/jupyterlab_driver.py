"""Real JupyterLab, started by ``hogcourse lab``, in headless Chromium."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]


@contextmanager
def browser_page(width=1280, height=900):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page = browser.new_page(viewport={"width": width, "height": height})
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
        "notebook-extension/tracker": {"windowingMode": "none"},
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


def run_lesson(page, server, name):
    """Open a lesson, run all its cells, and wait for the last."""
    url, token = server
    page.goto(f"{url}lab/tree/{name}?reset&token={token}")
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
    )
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    page.wait_for_selector(
        ".hog-explorer img, [data-mime-type$='stderr'], [data-mime-type$='error']"
    )


def drag(page, explorer, label, fraction, steps=12):
    """Drag a slider's handle with the mouse to a `fraction` of its track."""
    slider = explorer.locator(".widget-slider", has=page.get_by_text(label, exact=True))
    slider.locator(".noUi-handle").hover()
    track = slider.locator(".noUi-base").bounding_box()
    page.mouse.down()
    page.mouse.move(track["x"] + fraction * track["width"], track["y"], steps=steps)
    page.mouse.up()
