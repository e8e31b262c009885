"""A learner's first minutes, in real JupyterLab."""

import pytest
from jupyterlab_driver import CHROMIUM, browser_page, drag, lab_server, run_lesson
from PIL import Image
from playwright.sync_api import expect

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium or Chrome on the PATH")

PIXELS = """image => {
    const context = new OffscreenCanvas(8, 8).getContext('2d');
    context.drawImage(image, 0, 0, 8, 8);
    return [...context.getImageData(0, 0, 8, 8).data];
}"""


def test_lesson_04_follows_its_sliders_and_an_upload_then_leaves_a_still(tmp_path):
    expect.set_options(timeout=60_000)
    # Uncompressed, this is past the 10 MB at which Jupyter drops an upload by default.
    Image.new("RGB", (2400, 2000), "blue").save(tmp_path / "mine.bmp")
    with lab_server(tmp_path) as server, browser_page() as page:
        assert server[1], "the token must stay on"
        assert page.request.get(f"{server[0]}api/contents").status == 403
        page.goto(f"{server[0]}?token={server[1]}")
        expect(page.get_by_role("heading", name="00 · Start here")).to_be_visible()

        run_lesson(page, server, "04_cell_histograms.ipynb")
        explorer = page.locator(".hog-explorer", has_text="Cells and bins")
        note, glyphs = explorer.locator(".hog-note"), explorer.locator("img").first

        def look():
            glyphs.evaluate("image => image.decode()")
            return glyphs.evaluate(PIXELS)

        expect(note).to_contain_text("16 × 16 cells × 9 bins")
        seen, height = [look()], explorer.bounding_box()["height"]
        for label, end, text in [
            ("Cell size", 0, "64 × 64 cells × 9 bins"),
            ("Cell size", 1, "4 × 4 cells × 9 bins = 144"),
            ("Bins", 0, "4 × 4 cells × 2 bins"),
        ]:
            drag(page, explorer, label, end, steps=40)
            expect(note).to_contain_text(text)
            assert look() not in seen
            seen.append(look())
            assert explorer.bounding_box()["height"] == pytest.approx(height, abs=1)

        address = glyphs.get_attribute("src")
        with page.expect_file_chooser() as chooser:
            explorer.locator(".widget-upload").click()
        chooser.value.set_files(tmp_path / "mine.bmp")
        expect(glyphs).not_to_have_attribute("src", address)
        red, green, blue = look()[-4:-1]
        assert blue > 100 > red + green
        assert explorer.locator("img").count() == 3
        assert not page.locator("[data-mime-type$='stderr'], [data-mime-type$='error']").count()

        still = page.locator(".jp-CodeCell", has_text="explore_cells()").locator(
            ".jp-RenderedImage"
        )
        expect(still).to_be_hidden()
        page.evaluate("jupyterapp.commands.execute('docmanager:save').then(() => null)")
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        page.reload()
        page.locator(".jp-CodeCell", has_text="explore_cells()").scroll_into_view_if_needed()
        expect(still).to_be_visible()
        assert still.bounding_box()["height"] > 200
