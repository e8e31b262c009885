"""``hogcourse detect`` and ``hogcourse evaluate faces``."""

import json
import shutil
import subprocess
import sys

import numpy as np
import pytest
import typer
from PIL import Image
from sample_files import sample_path
from typer.testing import CliRunner

from hogcourse import FaceDetector, load_image
from hogcourse.cli.detect import detect
from hogcourse.cli.evaluate_faces import faces
from hogcourse.datasets.practice_faces import practice_faces
from hogcourse.detection.experiments import classic_detector

ASTRONAUT, ROCKET = sample_path("astronaut"), sample_path("rocket")


def run(command, *arguments):
    app = typer.Typer()
    app.command()(command)
    return CliRunner().invoke(app, list(map(str, arguments)))


def test_text_counts_the_faces():
    result = run(detect, ASTRONAUT, ROCKET)
    assert result.exit_code == 0
    assert "astronaut.png: 1 face\n" in result.stdout and "rocket.jpg: 0 faces" in result.stdout


def test_bad_files_do_not_lose_the_good_one(tmp_path):
    (tmp_path / "text.jpg").write_text("no picture")
    result = run(detect, tmp_path / "text.jpg", ASTRONAUT, tmp_path / "gone.jpg", "--json")
    text, astronaut, gone = json.loads(result.stdout)
    assert result.exit_code == 1 and len(result.stderr.splitlines()) == 2
    assert "text.jpg" in text["error"] and "gone.jpg" in gone["error"]
    expected = FaceDetector.pretrained().detect(ASTRONAUT).boxes.tolist()
    assert [face["box"] for face in astronaut["faces"]] == expected


def test_copies_show_the_box_and_overwrite_nothing(tmp_path):
    photo = shutil.copy(ASTRONAUT, tmp_path / "a.png")
    (tmp_path / "a-faces.png").write_text("mine")
    results = json.loads(run(detect, photo, photo, "--out", tmp_path, "--json").stdout)
    assert (tmp_path / "a-faces.png").read_text() == "mine"
    assert len({result["copy"] for result in results}) == 2
    ys, xs = np.nonzero((load_image(results[0]["copy"]) != load_image(photo)).any(axis=2))
    drawn = [xs.min(), ys.min(), xs.max(), ys.max()]
    np.testing.assert_allclose(drawn, results[0]["faces"][0]["box"], atol=1)


def test_threshold_and_model_are_used(tmp_path):
    assert "0 faces" in run(detect, ASTRONAUT, "--threshold", 10_000).stdout
    detector = classic_detector(practice_faces())
    detector.save(tmp_path / "own.npz")
    result = run(detect, ROCKET, "--model", tmp_path / "own.npz", "--threshold", -1, "--json")
    scores = [face["score"] for face in json.loads(result.stdout)[0]["faces"]]
    assert scores and scores == pytest.approx(detector.detect(ROCKET, -1).scores, abs=1e-3)


@pytest.mark.parametrize(("options", "words"), [({}, "objects"), ({"name": "seven"}, "× seven")])
def test_a_detector_of_something_else_never_says_faces(tmp_path, options, words):
    practice, model = practice_faces(), tmp_path / "own.npz"
    crops = [np.tri(36, k=k) for k in range(-3, 4)]
    FaceDetector.train(crops, practice.backgrounds[:2], mining_rounds=0, **options).save(model)
    arguments = ROCKET, "--model", model, "--threshold", -2, "--out", tmp_path
    text, as_json = run(detect, *arguments).stdout, run(detect, *arguments, "--json").stdout
    assert f" {words}\n" in text
    assert "face" not in (text + as_json).replace(str(tmp_path), "")
    assert json.loads(as_json)[0]["name"] == options.get("name", "object")


def test_evaluate_never_substitutes_the_practice_set(tmp_path, monkeypatch):
    monkeypatch.setenv("HOGCOURSE_DATA", str(tmp_path))
    assert "hogcourse data" in str(run(faces).exception)


@pytest.mark.slow
def test_evaluate_prints_the_same_figures_both_ways(real_faces):
    (row,) = json.loads(run(faces, "--json").stdout)
    assert row["ap"] >= 0.95 and row["ap_iou_0.5"] < row["ap"]
    assert f"{row['ap']:.3f}" in run(faces).stdout


def test_a_picture_past_the_limit_gets_one_line(tmp_path):
    Image.new("1", (12_000, 12_000)).save(tmp_path / "huge.png")
    command = [sys.executable, "-m", "hogcourse", "detect", tmp_path / "huge.png"]
    (line,) = subprocess.run(command, capture_output=True, text=True).stderr.splitlines()
    assert "huge.png" in line and "80 megapixels" in line
