"""The learner's folder, the command line, and what an import costs."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from hogcourse._support.storage import notebooks_folder
from hogcourse._support.workspace import copy_lessons, saved_notebooks
from hogcourse.cli.lab import split_arguments


def notebook(text, **extra):
    return json.dumps({"cells": [{"source": text, **extra}]})


@pytest.fixture
def course(tmp_path):
    source, folder = tmp_path / "course", tmp_path / "my léssons"
    source.mkdir()
    for name in ("00_a", "01_b"):
        (source / f"{name}.ipynb").write_text(notebook(name))
    assert copy_lessons(folder, source) == (
        {0: folder / "00_a.ipynb", 1: folder / "01_b.ipynb"},
        [],
    )
    return source, folder


def test_every_lesson_is_copied_and_no_assignment(tmp_path):
    copy_lessons(tmp_path)
    copied = sorted(path.name for path in tmp_path.rglob("*.ipynb"))
    assert copied == sorted(path.name for path in notebooks_folder().glob("*.ipynb"))
    assert {"11b_fisher_vectors.ipynb", "project_1_hog.ipynb", "glossary.ipynb"} <= set(copied)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "folder", "options"),
    [
        ("mine --no-browser", "mine", "--no-browser"),
        ("--no-browser mine", "mine", "--no-browser"),
        ("--port 8890 mine --allow-root", "mine", "--port 8890 --allow-root"),
        ("--port=8890 -y mine", "mine", "--port=8890 -y"),
        ("--no-browser --port 8890", "~/hogcourse-lessons", "--no-browser --port 8890"),
        ("--ServerApp.ip localhost a=b", "a=b", "--ServerApp.ip localhost"),
        ("--notebook-dir=~/mine", "~/mine", ""),
        ("--notebook-dir mine --debug", "mine", "--debug"),
    ],
)
def test_the_folder_is_found_among_the_options(line, folder, options):
    assert split_arguments(line.split()) == (Path(folder).expanduser().absolute(), options.split())


def test_two_folders_are_refused():
    with pytest.raises(ValueError, match="'my' and 'lessons'"):
        split_arguments(["my", "lessons"])


@pytest.mark.slow
def test_jupyter_starts_beside_a_file_that_is_named_like_a_module(tmp_path):
    (tmp_path / "random.py").write_text("print('my first program')")
    command = [sys.executable, "-m", "hogcourse", "lab", "--no-browser", "mine", "--version"]
    result = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, timeout=120)
    assert result.returncode == 0, result.stderr
    assert "my first program" not in result.stdout
    assert "Opening 00_start_here.ipynb" in result.stdout
    assert (tmp_path / "mine" / "00_start_here.ipynb").exists()


def test_edits_are_kept_and_a_deleted_lesson_returns(course):
    source, folder = course
    (folder / "00_a.ipynb").write_text("my work, even if it is damaged")
    (folder / "01_b.ipynb").unlink()
    assert copy_lessons(folder, source)[1] == []
    assert (folder / "00_a.ipynb").read_text() == "my work, even if it is damaged"
    assert (folder / "01_b.ipynb").read_text() == notebook("01_b")


def test_an_upgrade_keeps_edits_and_says_once_what_changed(course):
    source, folder = course
    (folder / "00_a.ipynb").write_text(notebook("my answer"))
    for lesson in source.iterdir():
        lesson.write_text(notebook(f"better {lesson.stem}"))
    edited, untouched = copy_lessons(folder, source)[1]
    (beside,) = folder.glob("00_a_new_*.ipynb")
    assert (folder / "00_a.ipynb").read_text() == notebook("my answer")
    assert beside.read_text() == notebook("better 00_a")
    assert beside.name in edited
    assert (folder / "01_b.ipynb").read_text() == notebook("better 01_b")
    assert "01_b.ipynb has been updated" in untouched
    assert copy_lessons(folder, source)[1] == []


def test_an_upgrade_names_a_new_lesson_once(course):
    source, folder = course
    (source / "01b_c.ipynb").write_text(notebook("split off"))
    assert copy_lessons(folder, source)[1] == ["01b_c.ipynb is new."]
    assert copy_lessons(folder, source)[1] == []


def test_an_upgrade_replaces_a_lesson_that_was_only_opened_but_not_one_that_was_run(course):
    source, folder = course
    (folder / "00_a.ipynb").write_text(notebook(["00", "_a"], outputs=[], id="autosaved"))
    (folder / "01_b.ipynb").write_text(notebook("01_b", outputs=[{"text": "a result"}]))
    assert saved_notebooks(folder) == [folder / "01_b.ipynb"]
    for lesson in source.iterdir():
        lesson.write_text(notebook(f"better {lesson.stem}"))
    copy_lessons(folder, source)
    assert (folder / "00_a.ipynb").read_text() == notebook("better 00_a")
    assert "a result" in (folder / "01_b.ipynb").read_text()


def test_a_lesson_that_was_only_run_is_not_reported_as_changed(course, tmp_path):
    source, _ = course
    (tmp_path / "00_a.ipynb").write_text(notebook("00_a", outputs=[1]))
    assert copy_lessons(tmp_path, source)[1] == []


def test_an_unusable_folder_is_one_line_of_error(tmp_path):
    (tmp_path / "file").touch()
    command = [sys.executable, "-m", "hogcourse", "lab", tmp_path / "file"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1
    assert str(tmp_path / "file") in result.stderr


def loaded_by(code):
    script = f"import sys; {code}; print(*{{name.split('.')[0] for name in sys.modules}})"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


def test_importing_the_package_or_the_commands_loads_nothing_heavy():
    heavy = {"numpy", "numba", "scipy", "sklearn", "skimage", "matplotlib", "PIL", "ipywidgets"}
    assert not heavy & loaded_by("import hogcourse, hogcourse.cli")


def test_computation_loads_no_plotting():
    code = "from hogcourse import *; HOGExtractor(); FaceDetector.pretrained()"
    assert not {"matplotlib", "ipywidgets", "torch"} & loaded_by(code)
