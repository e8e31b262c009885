"""The site, built by its documented command and read in Chromium. This also runs every lesson
on the practice sets, whatever data the machine has."""

import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from jupyterlab_driver import CHROMIUM, browser_page
from notebook_tools import LESSONS
from playwright.sync_api import expect

pytest.importorskip("myst_nb", reason="needs the site extra")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    subprocess.run(
        [sys.executable, Path(__file__).parents[2] / "docs/site/build.py", folder], check=True
    )
    return folder


def test_every_lesson_has_its_pictures_and_later_ones_say_which_data(site):
    for lesson in LESSONS:
        page = (site / "notebooks" / f"{lesson.stem}.html").read_text("utf-8")
        assert "_images/" in page
        assert "Not answered yet" in page
        assert "widget-view" not in page
        assert "output stderr" not in page
        assert "no-data" not in page
        assert (lesson.name > "08") == ("PRACTICE SET" in page)


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium or Chrome on the PATH")
def test_stills_maths_solutions_and_search_work_without_the_internet(site):
    expect.set_options(timeout=60_000)
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, browser_page() as page:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        home, outside = f"http://127.0.0.1:{server.server_port}/", []
        page.route(
            lambda url: not url.startswith(home),
            lambda r: (outside.append(r.request.url), r.abort()),
        )

        page.goto(f"{home}notebooks/04_cell_histograms.html")
        expect(page.locator("mjx-container").first).to_be_visible()
        still = page.locator(".cell", has_text="explore_cells()").locator("img")
        assert still.evaluate("image => image.naturalWidth") > 800
        exercise = page.locator(".cell", has_text="check(4, hard_votes)")
        solution = exercise.locator("details pre")
        expect(solution).to_be_hidden()
        for summary in exercise.locator("summary").all():
            summary.click()
        expect(solution).to_be_visible()

        page.goto(f"{home}search.html?q=aliasing")
        expect(page.locator("#search-results")).to_contain_text("Pictures as numbers")
        page.goto(f"{home}api/hogcourse.html")
        expect(page.locator("article")).to_contain_text("Histogram of Oriented Gradients")
        server.shutdown()
    assert not outside
