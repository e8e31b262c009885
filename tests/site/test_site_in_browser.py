"""The built site in Chromium, served under a sub-path."""

import base64
import io
import json
import re
from pathlib import Path

import nbformat
import numpy as np
import pytest
from builder.live import is_exercise, request_for, solved
from in_browser.session import answer
from jupyterlab_driver import CHROMIUM, FAKE_CAMERA, browser_page, drag, drag_across, settle
from PIL import Image
from playwright.sync_api import expect
from site_driver import served

from hogcourse import FaceDetector
from hogcourse.datasets.samples import load_sample

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not CHROMIUM, reason="needs Chromium or Chrome on the PATH"),
]

AXE = Path(__file__).parents[2] / "docs/site/node_modules/axe-core/axe.min.js"
CELLS = "notebooks/04_cell_histograms.html"
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=120_000)
    with browser_page(arguments=FAKE_CAMERA) as page:
        yield page.context.browser


@pytest.fixture
def server(site):
    with served(site) as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Open a page as a new reader. Afterwards, check that all that it did was to fetch files."""
    contexts, faults = [], []

    def notice(request):
        if request.method != "GET" or not request.url.startswith((server.home, "blob:")):
            faults.append(f"{request.method} {request.url}")

    def open_page(path, device=DESKTOP, **options):
        contexts.append(browser.new_context(**device, **options))
        contexts[-1].set_default_timeout(120_000)
        contexts[-1].on("request", notice)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda m: "Security Policy" in m.text and faults.append(m.text))
        page.goto(server.home + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


def explorer_of(page, name):
    explorer = page.locator(f"[data-name={name}] .hog-explorer")
    settle(explorer)
    return explorer


def picture_of(explorer, panel=-1):
    return explorer.locator("canvas").nth(panel).evaluate("canvas => canvas.toDataURL()")


def upload(explorer, pixels, name="mine.png", **options):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "jpeg" if name.endswith("jpg") else "png", **options)
    payload = {"name": name, "mimeType": "", "buffer": file.getvalue()}
    explorer.locator("input[type=file]").set_input_files(payload)
    expect(explorer.get_by_label("Picture", exact=True)).to_have_value(name)
    settle(explorer)


def write(exercise, code):
    exercise.get_by_role("textbox").click()
    exercise.page.keyboard.press("ControlOrMeta+A")
    exercise.page.keyboard.insert_text(code)


def serious_faults(page):
    page.evaluate(AXE.read_text("utf-8"))
    violations = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    return [
        (each["id"], each["nodes"][0]["html"][:200])
        for each in violations
        if each["impact"] in ("serious", "critical")
    ]


def test_the_front_page_is_live_with_every_source_and_the_next_page_fetches_little(visit, server):
    page = visit("")
    explorer = page.locator(".hog-explorer")
    settle(explorer)
    assert sum(size for _, size in server.sent) < 25e6
    expect(page.get_by_role("link", name="Start lesson 00")).to_be_in_viewport()
    expect(explorer).to_be_in_viewport(ratio=0.8)
    expect(page.locator(".still")).to_be_hidden()

    seen = [picture_of(explorer)]
    drag(page, explorer, "Cell size", 1)
    seen.append(picture_of(explorer))
    explorer.get_by_role("slider", name="Bins", exact=True).press("Home")
    settle(explorer)
    seen.append(picture_of(explorer))
    explorer.get_by_label("Picture", exact=True).select_option("cat")
    expect(explorer).to_contain_text("Stéfan van der Walt")
    seen.append(picture_of(explorer))
    upload(explorer, load_sample("rocket"))
    seen.append(picture_of(explorer))
    explorer.get_by_role("button", name="Sketch").click()
    expect(explorer.get_by_role("button", name="Clear")).to_be_visible()
    blank = picture_of(explorer)
    drag_across(explorer.locator("canvas").first, (0.3, 0.3), (0.7, 0.6))
    settle(explorer)
    seen += [blank, picture_of(explorer)]
    explorer.get_by_role("button", name="Camera").click()
    expect(explorer.get_by_label("Picture", exact=True)).to_have_value("camera")
    seen.append(picture_of(explorer))
    explorer.get_by_role("button", name="Stop camera").click()
    assert len(set(seen)) == len(seen)

    server.sent.clear()
    page.get_by_role("link", name="Start lesson 00").click()
    expect(page.locator("h1")).to_contain_text("00")
    settle(page.locator(".hog-explorer").first)
    assert [sent for sent in server.sent if sent[1] > 500_000] == []


ASK = """async requests => {
    window.worker ??= new Worker("assets/worker.js", {type: "module"});
    const replies = [];
    for (const message of requests) {
        const {port1, port2} = new MessageChannel();
        worker.postMessage({message}, [port2]);
        const {data} = await new Promise(done => port1.onmessage = done);
        replies.push([data.message ?? data.failure, data.buffers?.map(bytes => bytes.toBase64())]);
    }
    return JSON.stringify(replies);
}"""


def assert_alike(ours, theirs, where):
    """The same structure and words, and the same numbers but for rounding."""
    if isinstance(theirs, dict):
        assert ours.keys() == theirs.keys(), where
        for key in theirs.keys() - {"key", "keys", "sources"}:  # digests of pixels; the daffodil
            assert_alike(ours[key], theirs[key], f"{where}, {key}")
    elif isinstance(theirs, list):
        assert len(ours) == len(theirs), where
        for pair in zip(ours, theirs, strict=True):
            assert_alike(*pair, where)
    elif isinstance(theirs, float):
        assert abs(ours - theirs) <= 1e-4 * max(1, abs(theirs)), where
    else:
        assert ours == theirs, where


def test_every_explorer_gives_cpythons_numbers_and_every_solution_passes(visit, site, pages):
    page, compared = visit("search.html"), 0
    for path in sorted(site.glob("notebooks/*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        sections = pages[f"notebooks/{path.stem}.html"].select("[data-cell]")
        live = {section["data-cell"]: section for section in sections}
        for cell in notebook.cells:
            if cell.id not in live:
                continue
            requests, where = [request_for(path.name, notebook, cell)], f"{path.name}, {cell.id}"
            if is_exercise(cell):
                [(result, _)] = json.loads(page.evaluate(ASK, requests))
                assert result.get("status") == "right", (where, result)
                continue
            first = json.loads(answer(json.dumps(requests[0]))[0])
            # The still came from the whole lesson, run in order.
            if live[cell.id].img and not first["uses_answers"]:
                assert " ".join(first["note"].split()) in live[cell.id].img["alt"], where
            requests.append({"explorer": cell.id, "message": {}})
            controls = json.loads(answer(json.dumps(requests[1]))[0])["controls"]
            moves = [
                {
                    "type": "set",
                    "name": control["name"],
                    "value": control["value"] + control["step"],
                }
                for control in controls
                if control["kind"] == "slider" and not control["options"]
            ]
            requests.append({"explorer": cell.id, "message": {"events": moves}})
            replies = json.loads(page.evaluate(ASK, requests))
            for request, (reply, buffers) in zip(requests, replies, strict=True):
                expected, pixels = answer(json.dumps(request))
                assert_alike(reply, json.loads(expected), where)
                for ours, theirs in zip(map(base64.b64decode, buffers), pixels, strict=True):
                    gap = np.frombuffer(ours, np.uint8).astype(int) - np.frombuffer(
                        theirs, np.uint8
                    )
                    assert np.mean(abs(gap) > 1) < 0.001, where
            compared += 1
    assert compared >= 25


def test_the_shipped_detector_finds_the_faces_in_a_photo_turned_by_its_camera(visit):
    explorer = explorer_of(visit("notebooks/15_harder_negatives.html"), "explore_two_stages")
    photo = np.tile(load_sample("astronaut")[:256, 110:330], (2, 3, 1))
    assert len(FaceDetector.pretrained().detect(photo)[0]) == 6
    exif = Image.Exif()
    exif[0x0112] = 6
    upload(explorer, np.rot90(photo), "six.jpg", exif=exif, quality=95)
    expect(explorer).to_contain_text(re.compile(r"verifier keeps 6(?!\d)"))


def test_an_exercise_from_a_wrong_answer_and_an_endless_loop_to_a_downloaded_notebook(visit):
    page = visit(CELLS)
    exercise = page.locator("section.exercise").first
    editor, outputs = exercise.get_by_role("textbox"), exercise.locator(".outputs")
    name = exercise.get_attribute("data-name")
    right = solved(Path(CELLS).name, f"# Größe <b>\ncheck(4, {name})")

    exercise.get_by_text("Hint 1").click()
    write(
        exercise, f"def {name}(*arguments):\n    print('<b>hello')\n    return 1\ncheck(4, {name})"
    )
    page.keyboard.press("Shift+Enter")
    expect(outputs).to_contain_text("Not yet.")
    expect(outputs).to_contain_text("<b>hello")
    expect(exercise.get_by_text("Hint 2")).to_be_visible()

    write(exercise, "while True:\n    pass")
    exercise.get_by_role("button", name="Run and check").click()
    expect(exercise.get_by_role("status")).to_have_text("Running your code…")
    explorer = explorer_of(page, "explore_votes")
    before = picture_of(explorer)
    drag(page, explorer, "Bins", 1)
    assert picture_of(explorer) != before
    exercise.get_by_role("button", name="Stop").click()
    expect(exercise.get_by_role("status")).to_contain_text("Stopped")
    expect(editor).to_contain_text("while True:")

    write(exercise, right)
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(exercise.get_by_role("button", name="Run and check")).to_be_focused()
    page.keyboard.press("Enter")
    expect(outputs).to_contain_text("Correct.")

    page.reload()
    expect(editor).to_contain_text("# Größe <b>")
    expect(exercise.get_by_role("status")).to_contain_text("You have passed")
    expect(outputs.get_by_text("Not answered yet")).to_be_hidden()
    expect(page.locator("[aria-current] .progress")).to_contain_text("1/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as a notebook").click()
    assert download.value.suggested_filename == "04_cell_histograms.ipynb"
    notebook = nbformat.read(download.value.path(), as_version=4)
    nbformat.validate(notebook)
    assert right in [cell.source for cell in notebook.cells]

    page.get_by_role("link", name="hogcourse", exact=True).first.click()
    expect(page.get_by_role("link", name="Continue with 04")).to_be_visible()


def test_project_1_ends_in_an_explorer_that_runs_the_readers_code(visit):
    page = visit("notebooks/project_1_hog.html")
    expect(page.locator(".cm-editor")).to_have_count(page.locator("section.exercise").count())
    for exercise in page.locator("section.exercise").all():
        stub = "\n".join(exercise.locator(".cm-line").all_text_contents())
        write(exercise, solved("project_1_hog.ipynb", stub))
        page.keyboard.press("Shift+Enter")
        expect(exercise.locator(".outputs")).to_contain_text("Correct.")
    expect(page.locator("[aria-current] .progress")).to_have_text("✓")
    reward = page.locator("[data-uses-answers]").last
    reward.get_by_role("button", name="Run with my code").click()
    settle(reward.locator(".hog-explorer"))
    expect(reward.locator(".hog-title")).to_have_text("Your HOG at work")
    expect(reward.locator(".hog-note")).to_contain_text("8,100 of them agree")
    expect(reward.locator(".hog-problem")).to_have_count(0)
    reward.get_by_role("button", name="Stop", exact=True).click()
    expect(reward.locator("img")).to_be_visible()


def test_without_javascript_the_text_stills_formulas_hints_and_contents_are_there(visit):
    page = visit(CELLS, PHONE, java_script_enabled=False)
    still = page.locator("[data-name=explore_cells] img")
    still.scroll_into_view_if_needed()
    expect(still).to_be_visible()
    expect(page.locator(".katex-html").first).to_be_visible()
    expect(page.get_by_role("button", name="Run and check")).to_have_count(0)
    exercise = page.locator("section.exercise").first
    for summary in exercise.locator("summary").all():
        summary.tap()
    expect(exercise.locator("details pre")).to_be_visible()
    page.get_by_role("button", name="Contents").tap()
    page.locator("nav").get_by_role("link", name="Gradients").tap()
    expect(page.locator("h1")).to_contain_text("Gradients")


@pytest.mark.parametrize("missing", ["pyodide.asm.wasm", "numpy.zip", "worker.js", "flower.npz"])
def test_a_failed_load_says_so_leaves_the_still_and_can_be_tried_again(visit, server, missing):
    server.missing.append(missing)
    page = visit("")
    expect(page.locator(".status")).to_contain_text("could not load")
    expect(page.locator(".still img")).to_be_visible()
    if missing == "numpy.zip":
        server.missing.clear()
        page.get_by_role("button", name="Try again").click()
        settle(page.locator(".hog-explorer"))


def test_on_a_phone_a_tap_picks_a_cell_and_closes_the_contents(visit):
    page = visit(CELLS, PHONE, color_scheme="dark")
    explorer = explorer_of(page, "explore_cells")
    expect(explorer).to_have_attribute("data-theme", "dark")
    before = picture_of(explorer)
    explorer.locator("canvas").first.tap()
    settle(explorer)
    assert picture_of(explorer) != before

    page.get_by_role("button", name="Contents").tap()
    page.locator("nav").get_by_role("link", name="Quiz").tap()
    expect(page.locator("nav")).to_be_hidden()
    expect(page.get_by_role("heading", name="Quiz")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert serious_faults(page) == []

    page.get_by_role("button", name="Dark theme").tap()
    expect(explorer).to_have_attribute("data-theme", "light")
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_no_page_scrolls_sideways_on_a_phone(visit, server, pages):
    server.missing.append("worker.js")  # Python takes seconds to start, and is tested above
    page, too_wide = visit("search.html", PHONE), []
    listings = [path for path in pages if path.endswith(".py.html")]  # which are all alike
    for path in sorted(pages.keys() - listings[3:]):
        page.goto(server.home + path)
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        if page.evaluate("document.documentElement.scrollWidth") > 390:
            too_wide.append(path)
    assert too_wide == []


@pytest.mark.parametrize(("device", "theme"), [(DESKTOP, "light"), (PHONE, "dark")])
def test_axe_finds_nothing_serious(visit, server, device, theme):
    page = visit("notebooks/11_bags_of_words.html", device, color_scheme=theme)
    explorer_of(page, "explore_k_means")
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert serious_faults(page) == []
    server.missing.append("worker.js")
    for path in ["", "install.html", "api/hogcourse.html", "search.html?q=cell"]:
        page.goto(server.home + path)
        assert serious_faults(page) == [], path


def test_search_finds_numbers_and_words_and_quotes_only_the_text(visit):
    page = visit("search.html?q=94.6")
    results = page.locator(".results")
    expect(results.get_by_role("link").first).to_contain_text("Is 94.6% real?")
    for query in ("sqrt", "theta", "Harder negatives", "aliasing"):
        page.get_by_role("searchbox").fill(query)
        expect(page).to_have_url(re.compile(query.split()[0]))
        expect(results.and_(page.locator("[aria-busy=false]"))).to_be_attached()
        for excerpt in results.locator("div").all_inner_texts():
            assert not re.search(r"\\(sqrt|theta|frac)|Skip to|Sliding windows\W+15", excerpt)
    results.get_by_role("link", name="Pictures as numbers").click()
    expect(page.locator("h1")).to_contain_text("Pictures as numbers")
