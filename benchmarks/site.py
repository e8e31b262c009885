"""How soon the site is live, what it fetches, and how quickly it answers, in Chromium.

Needs the ``dev`` extra, Chromium, and a built site: ``python benchmarks/site.py [FOLDER]``.
"""

import io
import statistics
import sys
import time
from pathlib import Path

from browser import step_milliseconds
from PIL import Image
from timing import print_head, print_row

from hogcourse.datasets.samples import load_sample

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from jupyterlab_driver import browser_page, settle
from site_driver import read_pages, served

LIVE = "section.explorer:not([data-uses-answers])"


def time_visit(page, server, path, name):
    """From asking for a page to its first explorer's first drawing."""
    server.sent.clear()
    start = time.perf_counter()
    page.goto(server.home + path)
    settle(page.locator(".hog-explorer").first)
    seconds = time.perf_counter() - start
    wait_for_all(page)
    print_row(name, f"{seconds:.1f}", f"{sum(size for _, size in server.sent) / 1e6:.1f}")


def wait_for_all(page):
    for section in page.locator(LIVE).all():
        settle(section.locator(".hog-explorer"))


def time_faces(page, server):
    """From choosing a JPEG file to the drawing of its faces. The first photo counts too."""
    page.goto(server.home + "notebooks/15_harder_negatives.html")
    wait_for_all(page)
    explorer = page.locator("#explore_two_stages .hog-explorer")
    for name in ("astronaut", "coffee", "temple"):
        file = io.BytesIO()
        Image.fromarray(load_sample(name)).resize((640, 480)).save(file, "jpeg", quality=90)
        photo = {"name": f"{name}.jpg", "mimeType": "image/jpeg", "buffer": file.getvalue()}
        explorer.evaluate(
            """explorer => { window.drawn = new Promise(done => explorer.addEventListener(
                'hog-drawn', () => done(performance.now()), {once: true})); }"""
        )
        start = page.evaluate("performance.now()")
        explorer.locator("input[type=file]").set_input_files(photo)
        print_row(name, f"{(page.evaluate('window.drawn') - start) / 1000:.2f}")
        assert explorer.get_by_label("Picture", exact=True).input_value() == photo["name"]


def time_sliders(page, server, path):
    """From a key press on a slider to new pixels. Return each slider's median."""
    page.goto(server.home + path)
    wait_for_all(page)
    medians = []
    for explorer in page.locator(f"{LIVE} .hog-explorer").all():
        sliders = explorer.locator("[type=range]").all()
        if times := [each for s in sliders if (each := step_milliseconds(page, explorer, s))]:
            own = [statistics.median(each) for each in times]
            name = f"{Path(path).name.split('_')[0]} {explorer.get_attribute('aria-label')}"
            print_row(name, f"{statistics.median(own):.0f}", f"{max(own):.0f}")
            medians += own
    return medians


if __name__ == "__main__":
    folder = Path(sys.argv[1] if sys.argv[1:] else Path(__file__).parents[1] / "_build/site")
    if not (folder / "index.html").is_file():
        sys.exit(f"{folder} holds no site. Build it with: python docs/site/build.py")
    with served(folder) as server:
        print_head("Visit", "Live after, s", "Fetched, MB")
        with browser_page() as page:
            time_visit(page, server, "notebooks/04_cell_histograms.html", "Lesson 04, cold")
        with browser_page() as page:
            time_visit(page, server, "", "The front page, cold")
            time_visit(page, server, "notebooks/00_start_here.html", "Then lesson 00")
            time_visit(page, server, "notebooks/01_pictures_as_numbers.html", "Then lesson 01")
            print_head("Faces in a 640×480 photo", "Seconds")
            time_faces(page, server)
            print_head("Explorer", "Median slider, ms", "Slowest slider, ms")
            medians = [
                median
                for path, parsed in read_pages(folder).items()
                if path.startswith("notebooks/") and parsed.select(LIVE)
                for median in time_sliders(page, server, path)
            ]
            middle = statistics.median(medians)
            print_row(f"All {len(medians)} sliders", f"{middle:.0f}", f"{max(medians):.0f}")
