"""``hogcourse figures``."""

import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence
from sample_files import sample_path

from hogcourse.figures.catalogue import NAMES, drawer
from hogcourse.figures.inputs import Inputs
from hogcourse.figures.writing import write_figures

pytestmark = pytest.mark.slow

PHOTO = sample_path("coffee")


def figures(*arguments, **environment):
    command = [sys.executable, "-m", "hogcourse", "figures", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def manifest(folder):
    return json.loads((folder / "manifest.json").read_text())


def test_without_data_the_photos_figures_are_written_and_the_rest_are_named(tmp_path):
    results = [
        figures(
            "--out", tmp_path / run, "--photo", PHOTO, "--dpi", 60, HOGCOURSE_DATA=str(tmp_path)
        )
        for run in "ab"
    ]
    assert results[0].returncode == 1
    assert all(word in results[0].stderr for word in [*NAMES[9:], "hogcourse data"])
    written = contents(tmp_path / "a")
    assert written == contents(tmp_path / "b")
    listed = manifest(tmp_path / "a")
    assert [figure["name"] for figure in listed["figures"]] == NAMES[:9]
    assert list(listed["missing"]) == NAMES[9:]
    for figure in listed["figures"]:
        for name, digest in figure["files"].items():
            assert hashlib.sha256(written[name]).hexdigest() == digest
            assert f'<img src="{name}" alt="'.encode() in written["index.html"]
    assert str(tmp_path).encode() not in written["index.html"] + written["manifest.json"]
    for name in ("06-cell-histogram.gif", "08-block.gif"):
        with Image.open(tmp_path / "a" / name) as animation:
            assert len({frame.tobytes() for frame in ImageSequence.Iterator(animation)}) > 10


@pytest.mark.parametrize(("suffix", "start"), [("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_vector_formats_repeat_exactly_and_hold_no_date(tmp_path, suffix, start):
    for run in "ab":
        write_figures(tmp_path / run, Inputs(PHOTO), ["cell-grid"], file_format=suffix, dpi=50)
    assert contents(tmp_path / "a") == contents(tmp_path / "b")
    file = contents(tmp_path / "a")[f"05-cell-grid.{suffix}"]
    assert file.startswith(start)
    assert b"CreationDate" not in file
    assert b"dc:date" not in file


def test_options_reach_the_picture_and_earlier_figures_stay_listed(tmp_path):
    write_figures(tmp_path, Inputs(PHOTO), ["photo"], dpi=50)
    options = ["--cell-size", 32, "--bins", 4, "--style", "dark", "--dpi", 100]
    assert figures("--out", tmp_path, "--photo", PHOTO, "--only", 5, *options).returncode == 0
    light, dark = (
        np.asarray(Image.open(path).convert("L")) for path in sorted(tmp_path.glob("*.png"))
    )
    assert light[0, 0] > 250 > 40 > dark[0, 0]
    write_figures(tmp_path / "coarse", Inputs(PHOTO), ["cell-grid"], dpi=50)
    with Image.open(tmp_path / "coarse" / "05-cell-grid.png") as coarse:
        assert dark.shape[1] == pytest.approx(2 * coarse.width, rel=0.1)
    first, second = manifest(tmp_path)["figures"]
    assert (first["settings"]["style"], second["settings"]["style"]) == ("light", "dark")
    assert "8 × 8 cells" in second["caption"]
    assert second["inputs"]["hog"]["bins"] == 4


@pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")
@pytest.mark.parametrize(("size", "cell_size", "bins"), [((1, 1), 128, 1), ((900, 9), 2, 72)])
def test_blank_and_odd_photos_at_the_ends_of_the_options(tmp_path, size, cell_size, bins):
    Image.new("L", size).save(tmp_path / "blank.png")
    inputs = Inputs(tmp_path / "blank.png", cell_size=cell_size, bins=bins)
    for name in NAMES[:9]:
        drawer(name)(inputs).figure.draw_without_rendering()


def test_a_photos_name_stays_text(tmp_path):
    photo = tmp_path / "a&b's.png"
    photo.write_bytes(PHOTO.read_bytes())
    write_figures(tmp_path, Inputs(photo), ["photo"], dpi=30)
    assert "a&amp;b&#x27;s.png" in (tmp_path / "index.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--only", "glyph"], "no figure 'glyph'"),
        (["--photo", "absent.jpg"], "absent.jpg"),
        (["--photo", __file__], "not a picture"),
        (["--cell-size", 500], "--cell-size"),
        (["--photo", PHOTO], "index.html is not ours"),
    ],
)
def test_a_mistake_is_one_line_and_touches_nothing(tmp_path, options, cause):
    if "index" in cause:
        (tmp_path / "index.html").write_text("my own page")
    before, result = contents(tmp_path), figures("--out", tmp_path, *options)
    assert result.returncode
    assert cause in result.stderr
    assert result.stderr.count("\n") == 1
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", ["01-photo.png", "06-cell-histogram.gif"])
@pytest.mark.parametrize("drawn_before", [False, True])
def test_a_file_of_the_users_under_a_figures_name_is_kept(tmp_path, name, drawn_before):
    if drawn_before:
        write_figures(tmp_path, Inputs(PHOTO), ["photo"], dpi=30)
    (tmp_path / name).write_bytes(PHOTO.read_bytes())
    before = contents(tmp_path)
    with pytest.raises(ValueError, match=f"{name} is not ours"):
        write_figures(tmp_path, Inputs(PHOTO), NAMES[:9], dpi=30)
    assert contents(tmp_path) == before


def test_a_figure_never_replaces_its_own_input(tmp_path):
    write_figures(tmp_path, Inputs(PHOTO), ["photo"], dpi=30)
    before = contents(tmp_path)
    with pytest.raises(ValueError, match="its own input"):
        write_figures(tmp_path, Inputs(tmp_path / "01-photo.png"), ["photo"], dpi=30)
    assert contents(tmp_path) == before


def test_the_index_stays_true_over_several_runs(tmp_path, monkeypatch):
    monkeypatch.setenv("HOGCOURSE_DATA", str(tmp_path / "none"))
    write_figures(tmp_path, Inputs(PHOTO), ["photo", "resized"], dpi=30)
    for suffix in ("svg", "png"):
        write_figures(tmp_path, Inputs(sample_path("cat")), ["resized"], file_format=suffix, dpi=30)
    assert list(write_figures(tmp_path, Inputs(), ["photo"], dpi=30)) == ["photo"]
    _, first, second = (tmp_path / "index.html").read_text("utf-8").split("<figure>")
    assert "Drawn from coffee.png" in first and "Drawn from cat.png" in second
    assert "Not drawn" not in second


def test_the_real_flower_figures(tmp_path, real_flowers):
    assert not write_figures(tmp_path, Inputs(), ["photo", *NAMES[13:]], dpi=50)
    photo, leak, *others = manifest(tmp_path)["figures"]
    assert photo["inputs"]["photo"]["name"] == "image_0006.jpg"
    assert "884" in leak["caption"]
    assert len(others) == 2


def test_the_real_face_figures(tmp_path, real_faces):
    assert not write_figures(tmp_path, Inputs(), NAMES[9:13], dpi=50)
    assert "130 test scenes" in manifest(tmp_path)["figures"][1]["caption"]
    assert len(list(tmp_path.glob("*.png"))) == 4


def test_the_readmes_pictures_are_small():
    sizes = [path.stat().st_size for path in Path(__file__).parents[2].glob("docs/images/*")]
    assert 0 < sum(sizes) < 2e6
