"""The HTML page that reports on a trained model."""

import base64
import io
from html.parser import HTMLParser

import numpy as np
import pytest
from PIL import Image

from hogcourse._support.report import Report, bullets, gallery, heading, paragraph, table, thumbnail


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data)


def page_about(name):
    picture = gallery([thumbnail(np.zeros((30, 60, 3), np.uint8), name)])
    numbers = table([name], [[name, name]], np.ones((1, 1)))
    return Report(name, [heading(name), paragraph(name), bullets([name]), numbers, picture])


def test_names_stay_text_and_pictures_are_inside_the_file(tmp_path):
    name = '<b>Tom & "Jerry"</b> l\'été.jpg'
    page = Page(page_about(name).save(tmp_path / "r.html").read_text(encoding="utf-8"))
    assert page.texts.count(name) == 9
    assert "b" not in dict(page.tags)
    picture = dict(page.tags)["img"]
    assert picture["alt"] == name
    jpeg = base64.b64decode(picture["src"].removeprefix("data:image/jpeg;base64,"))
    assert Image.open(io.BytesIO(jpeg)).size == (160, 80)


def test_a_name_in_no_encoding_can_be_written(tmp_path):
    assert "caf?.jpg" in page_about("caf\udce9.jpg").save(tmp_path / "r.html").read_text()


def test_a_report_replaces_an_earlier_one(tmp_path):
    assert page_about("first").save(tmp_path / "r.html") == tmp_path / "r.html"
    assert "second" in page_about("second").save(tmp_path / "r.html").read_text()
    assert [path.name for path in tmp_path.iterdir()] == ["r.html"]


@pytest.mark.parametrize("theirs", ["their own page", "", "an edited report"])
def test_any_other_file_is_left_alone(tmp_path, theirs):
    path = tmp_path / "r.html"
    if "edited" in theirs:
        theirs = page_about("first").save(path).read_text().replace("first", "My notes")
    path.write_text(theirs)
    (tmp_path / "r-2.html").mkdir()
    for _ in range(2):
        assert page_about("second").save(path) == tmp_path / "r-3.html"
    assert path.read_text() == theirs


def test_a_file_in_place_of_the_folder_is_an_error(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(OSError, match="file"):
        page_about("first").save(tmp_path / "file" / "r.html")
