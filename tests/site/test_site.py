"""The built site, read as files."""

import json
import posixpath
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from hogcourse._support.storage import data_folder, notebooks_folder
from hogcourse._support.syllabus import course_notebooks

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
NOTEBOOKS = course_notebooks(notebooks_folder())
# Beyond lessons 00 to 07: the toys, the shipped face detector, and HOG turned back into a picture.
ALSO_LIVE = {
    8: ["explore_forest"],
    9: ["explore_luck"],
    10: ["explore_margin"],
    "10b": ["explore_overfitting", "explore_folds"],
    11: ["explore_pca", "explore_k_means"],
    "11b": ["explore_fisher"],
    13: ["explore_hinge"],
    14: ["explore_overlap"],
    15: ["explore_xor", "explore_two_stages", "explore_limits"],
    16: ["explore_block_vote"],
    18: ["explore_inversion"],
}


def lesson(pages, key):
    return pages[f"notebooks/{NOTEBOOKS[key].stem}.html"]


def code_cells(key):
    cells = json.loads(NOTEBOOKS[key].read_text("utf-8"))["cells"]
    return [cell for cell in cells if cell["cell_type"] == "code"]


@pytest.mark.parametrize("key", NOTEBOOKS)
def test_the_explorers_that_need_only_numpy_are_live_and_the_rest_say_how_to_run(pages, key):
    page = lesson(pages, key)
    live = [section["data-name"] for section in page.select("section.explorer")]
    calls = [c for c in code_cells(key) if re.search(r"^explore_", "".join(c["source"]), re.M)]
    still = [note for note in page.select(".aside") if "it is shown still" in note.get_text()]
    assert len(live) + len(still) >= len(calls)
    assert set(ALSO_LIVE.get(key, [])) <= set(live)
    if key in [*range(8), "project_1"]:
        assert live
        assert not still
    if not page.select(".not-run"):
        assert all(section.select(".outputs img") for section in page.select("section.explorer"))


@pytest.mark.parametrize("key", [key for key in NOTEBOOKS if key not in ("project_2", "project_3")])
def test_every_exercise_has_an_editor_and_its_hints(pages, key):
    tagged = [c["id"] for c in code_cells(key) if "exercise" in c["metadata"].get("tags", [])]
    sections = lesson(pages, key).select("section.exercise")
    assert [section["data-cell"] for section in sections] == tagged
    assert len({section["data-key"] for section in sections}) == len(tagged) > 0
    if not lesson(pages, key).select(".not-run"):
        assert all("Hint 1" in section.get_text() for section in sections)


@pytest.mark.parametrize(
    ("key", "plain", "heavy"),
    [("project_2", "deal_folds", "make_model"), ("project_3", "keep_best", "train_template")],
)
def test_a_stage_has_an_editor_only_if_its_solution_needs_nothing_but_numpy(
    pages, key, plain, heavy
):
    page = lesson(pages, key)
    live = [section["data-name"] for section in page.select("section.exercise")]
    assert plain in live
    assert heavy not in live
    assert "To have your answer checked" in page.get_text()


def test_later_lessons_show_the_real_results_and_explain_what_is_withheld(
    pages, real_flowers, real_faces, real_pedestrians, real_blood_cells
):
    for key, printed, credit in [
        (11, "real photos of Oxford 17", "Nilsback and Zisserman"),
        (13, "6,713 face crops", "James Hays"),
        (16, "Penn", "Wang"),
    ]:
        page = lesson(pages, key)
        assert any(printed in output.get_text() for output in page.select(".outputs"))
        assert any(credit in note.get_text() for note in page.select(".withheld"))
    assert "Permission is hereby granted" in lesson(pages, 17).footer.get_text()
    assert not any(lesson(pages, key).select(".withheld") for key in [*range(8), "project_1"])


def test_lesson_00_explains_the_site_and_leaves_jupyterlab_to_the_notebook(site, pages):
    text = lesson(pages, 0).main.get_text()
    assert "How these pages work" in text
    assert "Run All" not in text
    assert "Run All" in (site / "notebooks" / NOTEBOOKS[0].name).read_text("utf-8")


def test_every_picture_is_described_in_words(pages):
    texts = [image["alt"] for page in pages.values() for image in page.main.select("img")]
    assert len(texts) > 20
    assert [text for text in texts if len(text.split()) < 2] == []
    assert [text for text in texts if re.search(r"[0-9a-f]{12}|^The figure for", text)] == []


def test_every_link_and_file_is_inside_the_site_and_exists(site, pages):
    anchors = {path: {tag["id"] for tag in page.select("[id]")} for path, page in pages.items()}
    for path, page in pages.items():
        for tag in page.select("[href], [src]"):
            link = urlsplit(tag.get("href") or tag["src"])
            if link.scheme:
                assert tag.name == "a", f"{path} loads {link.geturl()}"
                continue
            assert not link.path.startswith("/"), f"{path}: {link.path} ignores the sub-path"
            joined = posixpath.join(posixpath.dirname(path), link.path) if link.path else path
            target = posixpath.normpath(joined)
            assert (site / target).is_file(), f"{path}: {link.geturl()}"
            assert not link.fragment or link.fragment in anchors[target], f"{path}: {link.geturl()}"


def test_no_page_shows_raw_tex_or_a_folder_of_the_building_machine(pages):
    for path, page in pages.items():
        text = page.main.get_text()
        for folder in (ROOT, data_folder(), Path(sys.prefix)):
            assert f"{folder}/" not in text, path
        assert all(formula.select(".katex") for formula in page.select("[data-tex]"))
    assert lesson(pages, 4).select("[data-tex] math")
    assert "Histogram of Oriented Gradients" in pages["api/hogcourse.html"].get_text()
    detection = pages["api/hogcourse.detection.html"].get_text()
    assert "score_detections(" in detection and "is internal" in detection
    assert "run_cascade(" not in detection


def test_the_assignments_solutions_stay_out(site):
    assert not list(site.rglob("*assignments*/*"))


def test_what_is_fetched_is_pinned_by_digest_and_names_no_registry():
    lock = json.loads((ROOT / "docs/site/package-lock.json").read_text("utf-8"))
    for name, package in lock["packages"].items():
        assert "resolved" not in package
        assert not name or package["integrity"].startswith("sha512-")
    wheels = (ROOT / "docs/site/wheels.txt").read_text("utf-8")
    assert re.search(r"^numpy==[\d.]+ --hash=sha256:[0-9a-f]{64}$", wheels, re.M)


def test_a_folder_of_other_files_is_not_built_over(tmp_path):
    pytest.importorskip("griffe", reason="needs the site extra")
    (tmp_path / "index.html").write_text("mine")
    command = [sys.executable, ROOT / "docs/site/build.py", tmp_path]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode
    assert "holds" in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
