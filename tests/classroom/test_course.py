"""`hogcourse assignments`, and the archives that must not give the answers away."""

import re
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest
from classroom.answers import MISTAKES, PUBLIC
from typer.testing import CliRunner

from hogcourse._support.workspace import copy_lessons
from hogcourse.classroom.course import set_up_course
from hogcourse.cli import app

NAMES = list(MISTAKES)
CHECKOUT = Path(__file__).parents[2]


def set_up(folder, *options):
    result = CliRunner().invoke(app, ["assignments", str(folder), *options], catch_exceptions=False)
    assert result.exit_code == 0
    return result.stdout


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_each_course_has_a_secret_seed_which_makes_it_again(tmp_path):
    news = set_up(tmp_path / "a")
    set_up(tmp_path / "b")
    seed = (tmp_path / "a/seed.txt").read_text().strip()
    set_up(tmp_path / "again", "--seed", seed)
    a, b, again = (contents(tmp_path / name) for name in ("a", "b", "again"))
    assert a == again and all(a[path] != b[path] for path in a if path.suffix == ".ipynb")
    assert seed not in news and [path.name for path in a if seed.encode() in a[path]] == [
        "seed.txt"
    ]


def test_the_command_adds_what_is_missing_and_keeps_edits(tmp_path):
    assert set_up(tmp_path).count("Added") == 6
    edited, deleted = (tmp_path / "source" / name / f"{name}.ipynb" for name in NAMES[:2])
    edited.write_text("my version")
    (tmp_path / "nbgrader_config.py").write_text("c = get_config()")
    before = contents(tmp_path)
    deleted.unlink()
    news = set_up(tmp_path)
    assert contents(tmp_path) == before and news.count("Added") == 1 and "configure(c)" in news
    with pytest.raises(ValueError, match="another seed"):
        set_up(tmp_path, "--seed", "5")
    assert contents(tmp_path) == before


def test_a_folder_from_before_there_were_seeds_is_not_changed(tmp_path):
    set_up(tmp_path)
    (tmp_path / "seed.txt").unlink()
    (tmp_path / "source" / NAMES[0] / f"{NAMES[0]}.ipynb").unlink()
    (tmp_path / "release" / NAMES[0]).mkdir(parents=True)
    before = contents(tmp_path)
    assert "Left out" in set_up(tmp_path) and contents(tmp_path) == before


def test_wrong_sources_are_refused_before_anything_is_made(tmp_path):
    with pytest.raises(ValueError, match="--sources CHECKOUT/notebooks/assignments"):
        set_up_course(tmp_path / "course", sources=tmp_path)
    assert not any(tmp_path.iterdir())


def test_the_learners_folder_gets_no_solutions(tmp_path):
    copy_lessons(tmp_path)
    copied = contents(tmp_path).values()
    assert copied and not any(b"BEGIN SOLUTION" in content for content in copied)


@pytest.mark.slow
def test_the_wheel_and_the_source_archive_hold_no_answers(tmp_path):
    pytest.importorskip("hatchling", reason="needs the dev extra")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-d", tmp_path], cwd=CHECKOUT, check=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        files = {f"wheel/{name}": wheel.read(name) for name in wheel.namelist()}
        wheel.extractall(tmp_path / "installed")
    with tarfile.open(next(tmp_path.glob("*.tar.gz"))) as archive:
        files |= {each.name: archive.extractfile(each).read() for each in archive if each.isfile()}
    assert sum(name.endswith(("00_start_here.ipynb", "feedback.html")) for name in files) == 4
    tasks = re.findall(r"^def \w+\(.*\)", "".join(PUBLIC.values()), re.M)
    secrets = [text.encode() for text in [*tasks, "def hidden_tests", "**Marking:**"]]
    assert [name for name, data in files.items() if any(text in data for text in secrets)] == []

    def installed(*options):
        command = [sys.executable, "-c", "from hogcourse.cli import main; main()", "assignments"]
        return subprocess.run(
            [*command, tmp_path / "course", *options],
            cwd=tmp_path / "installed",
            capture_output=True,
        )

    refused = installed()
    assert refused.returncode == 1 and b"--sources" in refused.stderr
    assert installed("--sources", CHECKOUT / "notebooks/assignments").stdout.count(b"Added") == 6
