"""The explorers in real JupyterLab: clicked, dragged, typed in and given photos."""

import base64
import io
import re

import numpy as np
import pytest
from course_explorers import EXPLORERS, cell_for
from jupyterlab_driver import (
    CHROMIUM,
    FAKE_CAMERA,
    browser_page,
    drag,
    drag_across,
    lab_server,
    run_lesson,
    settle,
    write_notebook,
)
from PIL import Image
from playwright.sync_api import expect

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not CHROMIUM, reason="needs Chromium or Chrome on the PATH"),
]

PROBE = """
import time
import numpy as np
from hogcourse.explorers import *

drawn = []

def draw(picture, slow, boxes):
    if slow:
        drawn.append(slow)
        time.sleep(1 if len(drawn) == 1 else 0)
    edit = EditBoxes("boxes", hint="Draw a box")
    panel = Picture("<b>Mine</b>", picture, [Boxes(boxes)], size=(100, 100), gesture=edit)
    return View([panel], f"Drawn: {drawn}. Boxes: {np.round(boxes, -1).astype(int).tolist()}.")

controls = {"slow": slider("Slow", 0, 100, 0), "boxes": state(np.empty((0, 4)))}
Explorer("Probe", draw, controls, picture="cat")
"""

PROGRESS = """
from hogcourse._support.progress import progress

with progress("Counting " + "sheep", 2) as bar:
    time.sleep(2)
    bar.update(2)
print("The result", 6 * 7)
"""

EXERCISE = """
from hogcourse.exercises import check

def arrows(gx, gy):
    return gx, gy

check("project_1", arrows)
"""

# This scrolls to each explorer, moves its sliders to an end if one is named, and lists its faults.
INSPECT = """async ([tallest, theme, end]) => {
    const frame = () => new Promise(requestAnimationFrame), found = {};
    const faultsOf = root => {
        const box = root.getBoundingClientRect(), all = css => [...root.querySelectorAll(css)];
        const note = all('.hog-note')[0].getBoundingClientRect();
        const sides = css => all(css).map(each => each.getBoundingClientRect());
        const isBlank = canvas => !canvas.getContext('2d')
            .getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
        return Object.entries({
            'has the wrong theme': root.dataset.theme !== theme,
            [`is ${box.height} pixels high`]: box.height > tallest,
            'is too wide': box.right > innerWidth
                || sides('canvas, input, select, button').some(each => each.right > box.right),
            'has a panel over its sentence': sides('canvas').some(each => each.bottom > note.top),
            'has a tiny panel': sides('canvas').some(each => each.height < 90),
            'is blank': all('canvas').every(isBlank),
            'raised': /^\\w+Error/.test(all('.hog-note')[0].textContent),
        }).flatMap(([fault, isThere]) => isThere ? [fault] : []);
    };
    for (const root of document.querySelectorAll('.hog-explorer')) {
        root.scrollIntoView({block: 'center'});
        root.querySelector('canvas[tabindex]')?.focus();  // this shows the help for the keys
        for (const track of end ? root.querySelectorAll('[type=range]') : []) {
            track.value = track[end];
            track.dispatchEvent(new Event('input'));
        }
        // A new width or theme takes a few frames to settle.
        let faults, patience = 30;
        do await frame().then(frame);
        while (root.ariaBusy === 'true' || ((faults = faultsOf(root)).length && patience--));
        if (faults.length) found[root.ariaLabel] = faults;
    }
    return found;
}"""

MEAN_COLOUR = """canvas => {
    const {data} = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    const sums = [0, 0, 0, 0];
    data.forEach((value, index) => sums[index % 4] += value);
    return sums.slice(0, 3).map(sum => sum * 4 / data.length);
}"""

DROP_FILE = """(root, [name, text]) => {
    const data = new DataTransfer();
    data.items.add(new File([Uint8Array.from(atob(text), c => c.charCodeAt(0))], name));
    root.dispatchEvent(new DragEvent('drop', {dataTransfer: data, bubbles: true}));
}"""

COPY_PICTURE = """text => navigator.clipboard.write([new ClipboardItem({
    'image/png': new Blob([Uint8Array.from(atob(text), c => c.charCodeAt(0))], {type: 'image/png'})
})])"""

WATCH_CAMERA = """() => {
    const ask = MediaDevices.prototype.getUserMedia.bind(navigator.mediaDevices);
    window.tracks = [];
    navigator.mediaDevices.getUserMedia = async wish => {
        if (window.refusal) throw new DOMException('', window.refusal);
        const stream = await ask(wish);
        tracks.push(...stream.getTracks());
        return stream;
    };
}"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    expect.set_options(timeout=60_000)
    scratch = tmp_path_factory.mktemp("lab")
    with (
        lab_server(scratch) as server,
        browser_page(arguments=FAKE_CAMERA, has_touch=True) as page,
    ):
        first = [cell_for(key) for key in EXPLORERS if key < "lesson08"]
        write_notebook(scratch, "first.ipynb", [*first, PROBE, PROGRESS, EXERCISE])
        write_notebook(scratch, "all.ipynb", map(cell_for, EXPLORERS))
        run_lesson(page, server, "first.ipynb")
        yield page, server


@pytest.fixture(scope="module")
def course(lab):
    """A second page, with every explorer of the course."""
    page = lab[0].context.browser.new_page(has_touch=True)
    page.set_default_timeout(300_000)
    run_lesson(page, lab[1], "all.ipynb")
    expect(page.locator(".hog-explorer")).to_have_count(len(EXPLORERS))
    yield page
    page.close()


@pytest.fixture
def page(lab):
    page, errors = lab[0], []

    def note_error(error):
        errors.append(error)

    page.on("pageerror", note_error)
    yield page
    page.remove_listener("pageerror", note_error)
    assert not [error for error in errors if "blob:" in error.stack], "the front end raised"
    assert not page.locator("[data-mime-type$='stderr'], [data-mime-type$='error']").count()


def find(page, title):
    explorer = page.get_by_role("group", name=title, exact=True)
    explorer.evaluate("root => root.scrollIntoView({block: 'center'})")
    return explorer, explorer.locator(".hog-note")


def canvas(explorer, index=0):
    return explorer.locator("canvas").nth(index)


def look(explorer, index=0):
    settle(explorer)
    return canvas(explorer, index).evaluate(MEAN_COLOUR)


def has_orange(element):
    pixels = np.array(Image.open(io.BytesIO(element.screenshot())), dtype=int)
    return (pixels[..., 0] - pixels[..., 2]).max() > 40


def place(element, across, down):
    box = element.bounding_box()
    return {"x": across * box["width"], "y": down * box["height"]}


def press(explorer, label):
    explorer.get_by_role("button", name=label, exact=True).click()


def type_in(explorer, label, text):
    box = explorer.get_by_role("textbox", name=label)
    box.fill(text)
    box.press("Enter")
    settle(explorer)
    return box


def png(colour):
    buffer = io.BytesIO()
    Image.new("RGB", (40, 30), colour).save(buffer, "png")
    return base64.b64encode(buffer.getvalue()).decode()


def test_the_server_keeps_its_token_and_opens_on_the_first_lesson(lab):
    page, (url, token) = lab
    other = page.context.browser.new_page()
    assert token
    assert other.request.get(f"{url}api/contents").status == 403
    other.goto(f"{url}?token={token}")
    expect(other.get_by_role("heading", name="00 · Start here")).to_be_visible()
    other.close()


def test_sliders_redraw_and_the_page_stays_still(page):
    explorer, note = find(page, "Cells and bins")
    expect(note).to_contain_text("16 × 16 cells × 9 bins")
    seen, height = [look(explorer, 1)], explorer.bounding_box()["height"]
    for label, end, text in [
        ("Cell size", 0, "64 × 64 cells × 9 bins"),
        ("Cell size", 1, "4 × 4 cells × 9 bins = 144"),
        ("Bins", 0, "4 × 4 cells × 2 bins"),
    ]:
        drag(page, explorer, label, end)
        expect(note).to_contain_text(text)
        assert look(explorer, 1) not in seen
        seen.append(look(explorer, 1))
        assert explorer.bounding_box()["height"] == pytest.approx(height, abs=1)


def test_a_fast_drag_draws_its_last_value_and_no_stale_ones(page):
    explorer, note = find(page, "Probe")
    explorer.get_by_role("slider").evaluate("""track => {
        for (let value = 1; value <= 100; value++) {
            track.value = value;
            track.dispatchEvent(new Event('input'));
        }
    }""")
    expect(note).to_contain_text("Drawn: [1, 100].")
    expect(explorer.get_by_role("slider")).to_have_value("100")
    expect(explorer.locator(".hog-caption")).to_have_text("<b>Mine</b>")


def test_a_cell_is_clicked_and_a_bar_lights_its_voters(page):
    explorer, note = find(page, "Cells and bins")
    type_in(explorer, "Cell size", "32")
    type_in(explorer, "Bins", "9")
    canvas(explorer).click(position=place(canvas(explorer), 0.3, 0.55))
    expect(explorer).to_contain_text("row 4, column 2")
    page.keyboard.press("ArrowRight")
    expect(explorer).to_contain_text("row 4, column 3")
    assert not has_orange(canvas(explorer, 2))
    canvas(explorer, 3).hover(position=place(canvas(explorer, 3), 0.57, 0.5))
    expect(note).to_contain_text("voted for 80° to 100°")
    assert has_orange(canvas(explorer, 2))
    note.hover()
    expect(note).not_to_contain_text("voted")


def test_pointing_and_dragging_move_the_sliders_too(page):
    explorer, _ = find(page, "A kernel at work")
    column = explorer.get_by_role("slider", name="Column")
    canvas(explorer).hover(position=place(canvas(explorer), 0.75, 0.5))
    expect(column).to_have_value(re.compile("^19[1-3]$"))
    explorer.locator(".hog-title").hover()
    expect(column).to_have_value("36")

    explorer, note = find(page, "A turning edge")
    drag_across(canvas(explorer), (0.9, 0.5), (0.5, 0.1))  # a quarter turn back from 30°
    expect(note).to_contain_text("orientation 300°")
    expect(explorer.get_by_role("slider", name="Turn")).to_have_value("300")

    explorer, _ = find(page, "Shift, turn and zoom")
    drag_across(canvas(explorer), (0.5, 0.5), (0.5, 0.625))
    expect(explorer.get_by_role("slider", name="Shift down")).to_have_value(re.compile("^3[1-3]$"))

    explorer, note = find(page, "The sliding block")
    drag_across(canvas(explorer), (0.2, 0.3), (1.2, 1.05))
    expect(note).to_contain_text("225 × 36 = 8,100")
    type_in(explorer, "Cell size", "64")
    canvas(explorer).click(position=place(canvas(explorer), 0.1, 0.1))
    expect(explorer).to_contain_text("Block 1 of 9")
    press(explorer, "Slide")
    expect(explorer).to_contain_text("Block 9 of 9")
    expect(explorer.get_by_role("button", name="Slide")).to_be_visible()


def test_boxes_are_drawn_and_deleted(page):
    explorer, note = find(page, "Probe")
    drag_across(canvas(explorer), (0.6, 0.7), (0.2, 0.3))
    expect(note).to_contain_text("Boxes: [[20, 30, 60, 70]]")
    page.keyboard.press("Delete")
    expect(note).to_contain_text("Boxes: []")


def test_keys_go_to_the_menu_and_typed_numbers_are_drawn(page):
    explorer, note = find(page, "Colour and shape")
    cells = page.locator(".jp-CodeCell").count()
    menu = explorer.get_by_role("combobox", name="Swap")
    menu.focus()
    for key in ["ArrowDown", "r", "x"]:
        page.keyboard.press(key)
    expect(menu).to_have_value("red ↔ green")
    expect(note).to_contain_text("B 100%")
    expect(note).not_to_contain_text("R 100%")
    assert page.locator(".jp-CodeCell").count() == cells
    expect(type_in(explorer, "Colour bins", "4")).to_have_value("4")
    expect(note).to_contain_text("3 × 4 = 12 numbers")
    expect(type_in(explorer, "Colour bins", "many")).to_have_value("4")
    expect(note).to_contain_text("Colour bins cannot be 'many'")
    expect(type_in(explorer, "Colour bins", "100")).to_have_value("128")
    expect(note).to_contain_text("3 × 128")


def test_a_photo_is_uploaded_dropped_or_pasted(page, tmp_path):
    explorer, note = find(page, "Fewer numbers")
    menu = explorer.get_by_role("combobox", name="Picture")
    # Uncompressed, this is past the 10 MB at which Jupyter drops a message by default.
    Image.new("RGB", (2400, 2000), "blue").save(tmp_path / "mine.bmp")
    with page.expect_file_chooser() as chooser:
        press(explorer, "Upload")
    chooser.value.set_files(tmp_path / "mine.bmp")
    expect(menu).to_have_value("mine.bmp")
    assert look(explorer) == pytest.approx([0, 0, 255], abs=3)
    explorer.evaluate(DROP_FILE, ["drop.png", png("red")])
    expect(menu).to_have_value("drop.png")
    assert look(explorer) == pytest.approx([255, 0, 0], abs=3)
    explorer.locator(".hog-title").click()
    page.evaluate(COPY_PICTURE, png("lime"))
    page.keyboard.press("ControlOrMeta+v")
    expect(menu).to_have_value("image.png")
    assert look(explorer) == pytest.approx([0, 255, 0], abs=3)
    explorer.evaluate(DROP_FILE, ["<i>empty</i>.jpg", ""])
    expect(note).to_contain_text("Cannot read <i>empty</i>.jpg")
    other, _ = find(page, "Gamma")
    other.get_by_role("combobox", name="Picture").focus()
    expect(other.get_by_role("option", name="drop.png")).to_be_attached()


def test_a_sketch_becomes_glyphs(page):
    explorer, _ = find(page, "A photo and its HOG")
    type_in(explorer, "Photo", "0")
    press(explorer, "Sketch")
    pad = explorer.locator(".hog-pad")
    expect(pad).to_be_visible()
    assert look(explorer, 2) == pytest.approx([0, 0, 0], abs=0.1)
    drag_across(pad, (0.2, 0.2), (0.8, 0.7))
    assert look(explorer, 2)[0] > 0.3
    assert explorer.bounding_box()["height"] <= 560
    press(explorer, "Clear")
    assert look(explorer, 2) == pytest.approx([0, 0, 0], abs=0.1)
    explorer.get_by_role("combobox", name="Picture").select_option("flower")
    expect(pad).to_have_count(0)


def test_the_camera_is_on_only_between_two_clicks(page):
    explorer, note = find(page, "A photo and its HOG")
    page.evaluate(WATCH_CAMERA)
    menu, before = explorer.get_by_role("combobox", name="Picture"), look(explorer)
    for refusal, sentence in {
        "NotAllowedError": "not allowed",
        "NotFoundError": "No camera",
    }.items():
        page.evaluate("name => window.refusal = name", refusal)
        press(explorer, "Camera")
        expect(note).to_contain_text(sentence)
    page.evaluate("window.refusal = ''")
    for stop in (lambda: press(explorer, "Stop camera"), lambda: find(page, "Probe")):
        press(explorer, "Camera")
        expect(menu).to_have_value("camera")
        red, green, blue = canvas(explorer).evaluate(MEAN_COLOUR)
        assert green > red + blue  # Chromium's fake camera shows a green dial
        assert page.evaluate("tracks.at(-1).readyState") == "live"
        stop()
        expect(menu).to_have_value("flower")
        assert page.evaluate("tracks.every(track => track.readyState === 'ended')")
        assert look(explorer) == pytest.approx(before, abs=1)


def test_full_screen_enlarges_the_pictures(page):
    explorer, note = find(page, "Changing the light")
    width = canvas(explorer).bounding_box()["width"]
    wider = "([canvas, width]) => canvas.clientWidth > 1.3 * width"
    press(explorer, "Full screen")
    page.wait_for_function(wider, arg=[canvas(explorer).element_handle(), width])
    expect(note).to_be_in_viewport(ratio=1)
    press(explorer, "Leave full screen")
    expect(canvas(explorer)).to_have_css("width", f"{width:g}px")


def test_an_open_hint_stays_open_at_the_next_check(page):
    cell = page.locator(".jp-CodeCell", has_text="def arrows")
    hint = cell.locator("details").first
    hint.locator("summary").first.click()
    expect(hint).to_have_attribute("open", "")
    old = hint.element_handle()
    cell.locator(".cm-content").press("Control+Enter")
    page.wait_for_function("old => !old.isConnected", arg=old)
    expect(hint).to_have_attribute("open", "")


def test_a_reload_gives_the_explorer_while_the_kernel_lives_and_then_its_still(page):
    cell = page.locator(".jp-CodeCell", has_text="lesson00")
    live, still = cell.locator(".hog-explorer"), cell.get_by_alt_text("A photo and its HOG")
    # The still is hidden by a class of its own, which needs nothing of JupyterLab's.
    expect(cell.locator(".hog-still")).to_have_css("display", "none")
    page.evaluate("jupyterapp.commands.execute('docmanager:save').then(() => null)")
    page.reload()
    cell.scroll_into_view_if_needed()
    expect(live).to_be_visible()
    expect(still).to_be_hidden()
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(still).to_be_visible()
    expect(live).to_have_count(0)
    page.reload()
    cell.scroll_into_view_if_needed()
    expect(cell).to_contain_text("model not found")
    expect(still).to_be_visible()
    assert still.bounding_box()["height"] > 200
    expect(page.get_by_text("model not found").filter(visible=True)).to_have_count(0)
    counted = page.locator(".jp-CodeCell", has_text="sheep")
    counted.scroll_into_view_if_needed()
    expect(counted.locator(".jp-OutputArea")).to_have_text("The result 42")


@pytest.mark.parametrize(
    ("theme", "width", "end"),
    [("Light", 1280, ""), ("Light", 390, ""), ("Dark", 390, "min"), ("Dark", 1280, "max")],
)
def test_every_explorer_fits_and_works_in_both_themes_and_at_both_widths(course, theme, width, end):
    course.evaluate(
        f"jupyterapp.commands.execute('apputils:change-theme', {{theme: 'JupyterLab {theme}'}})"
    )
    course.evaluate(f"jupyterapp.shell.{'collapse' if width == 390 else 'expand'}Left()")
    course.set_viewport_size({"width": width, "height": 720})
    explorer, _ = find(course, "Cells and bins")
    expect(explorer).to_have_attribute("data-theme", theme.lower())
    expect(course.locator("#jupyterlab-splash")).to_have_count(0)
    assert course.evaluate(INSPECT, [560 if width == 1280 else 900, theme.lower(), end]) == {}

    find(course, "Cells and bins")
    type_in(explorer, "Cell size", "64")
    row = ["Light", "Dark"].index(theme)
    canvas(explorer).tap(position=place(canvas(explorer), 0.9, 0.1 + row / 4))
    expect(explorer).to_contain_text(f"row {row}, column 3")
    chart = Image.open(io.BytesIO(canvas(explorer, 3).screenshot())).convert("L")
    assert (max(chart.getcolors())[1] > 128) == (theme == "Light")
    expect(explorer.get_by_role("combobox").first).to_have_css("color-scheme", theme.lower())
    explorer.evaluate(DROP_FILE, [f"{theme}{width}.png", png("red")])
    expect(explorer.get_by_role("combobox").first).to_have_value(f"{theme}{width}.png")


def test_an_explorer_says_when_its_kernel_has_been_shut_down(course):
    explorer, note = find(course, "Gamma")
    course.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    explorer.get_by_role("slider").press("ArrowLeft")
    expect(note).to_contain_text("The kernel has stopped")
