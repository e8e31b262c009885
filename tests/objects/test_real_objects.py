"""The figures in docs/detectors.md. AP does not depend on the threshold, so none is chosen."""

import json

import pytest
from typer.testing import CliRunner

from hogcourse import Detector
from hogcourse.cli import app
from hogcourse.datasets.blood_cells import load_blood_cells
from hogcourse.datasets.labels.reading import read_labels
from hogcourse.datasets.pedestrians import load_pedestrians
from hogcourse.detection.objects.assessment import assess, only_new_photos

pytestmark = pytest.mark.slow


def test_people(real_pedestrians):
    train, test = load_pedestrians("Penn"), load_pedestrians("Fudan")
    assert (len(train.boxes), len(test.boxes)) == (263, 160)
    assert assess(Detector.train(train, hold_out=False), test).average_precision >= 0.86


@pytest.mark.parametrize(("label", "least"), [("WBC", 0.94), ("Platelets", 0.80)])
def test_blood_cells(real_blood_cells, label, least):
    detector = Detector.train(load_blood_cells(label, "train", 20), hold_out=False)
    assert assess(detector, load_blood_cells(label, "test")).average_precision >= least


def test_the_shipped_people_detector(real_pedestrians):
    marks = assess(Detector.load("people"), load_pedestrians("Fudan"))
    assert marks.average_precision >= 0.86 and min(marks.precision, marks.recall) >= 0.8
    photo = marks.photos[0]
    command = ["detect", str(photo.picture), "--model", "people", "--json"]
    (result,) = json.loads(CliRunner().invoke(app, command).stdout)
    assert (result["name"], len(result["objects"])) == ("person", len(photo.boxes))


def test_the_shipped_people_detector_knows_its_training_photos(real_pedestrians):
    with pytest.raises(ValueError, match="learned from 96 of these photos"):
        only_new_photos(load_pedestrians("Penn"), Detector.load("people").learnt)


def test_the_blood_cells_own_label_files(real_blood_cells):
    with pytest.raises(ValueError, match=r"Platelets \(361\), RBC \(4,155\), WBC \(372\)"):
        read_labels(real_blood_cells)
    assert "no area" in read_labels(real_blood_cells, "RBC").notes[0]
