"""The descriptor, the drawn labels and the explorers of lessons 16 and 17."""

import numpy as np
import pytest
from course_explorers import build
from explorer_tools import send, work_every_control
from PIL import Image
from skimage.feature import hog

from hogcourse.datasets.labels.drawn import DrawnLabels
from hogcourse.datasets.labels.reading import read_labels
from hogcourse.datasets.practice_objects import coin_photos
from hogcourse.datasets.samples import load_sample
from hogcourse.descriptors.dalal_triggs import dalal_triggs
from hogcourse.explorers.lesson17 import explore_collecting, explore_labelling
from hogcourse.explorers.toy_votes import explore_block_vote

slow = pytest.mark.slow


@pytest.fixture(scope="module")
def window():
    return load_sample("astronaut")[::4, 100:356:4].copy()


@pytest.fixture(scope="module")
def coins():
    return coin_photos()


def test_without_its_refinements_the_descriptor_is_scikit_images(window):
    plain = hog(np.sqrt(window[..., 0], dtype=float), 9, (8, 8), (2, 2), feature_vector=False)
    ours = dalal_triggs(window[..., 0], sigma=None, interpolate=False)
    assert np.mean(np.abs(ours - plain) < 1e-4) > 0.99  # Rounding moves a few votes on bin edges.


@slow
def test_the_descriptor_and_the_lessons_table_match_opencv(window):
    cv2 = pytest.importorskip("cv2", reason="needs the bench extra")
    sizes = (64, 128), (16, 16), (8, 8), (8, 8)
    default, sized = cv2.HOGDescriptor(), cv2.HOGDescriptor(*sizes, 9)
    assert (default.getWinSigma(), default.gammaCorrection, sized.gammaCorrection) == (4, 1, 0)
    assert default.getDefaultPeopleDetector().size == 3781
    papers = cv2.HOGDescriptor(*sizes, 9, _winSigma=8, _gammaCorrection=True)
    ours = dalal_triggs(window).transpose(1, 0, 3, 2, 4).ravel()
    assert np.corrcoef(ours, papers.compute(window).ravel())[0, 1] > 0.995


def test_a_corner_pixel_loses_most_of_its_vote_and_a_middle_one_nothing():
    assert "add up to 13%" in explore_block_vote().click(0, 0.5, 0.5).view.note
    assert "add up to 100%" in explore_block_vote().click(0, 7.5, 7.5).view.note


@slow
@pytest.mark.parametrize(
    "key",
    [
        "toy_votes.explore_block_vote",
        "lesson16.explore_person_score",
        "lesson16.explore_ablation",
        "lesson16.explore_detector",
        "lesson17.explore_mistakes",
    ],
)
def test_every_control_works(key):
    work_every_control(build(key))


def open_coins(folder, coins):
    return explore_labelling(DrawnLabels(folder, "coin", coins))


def test_drawn_boxes_survive_a_restart_and_looking_writes_nothing(tmp_path, coins):
    explorer = open_coins(tmp_path / "coins", coins).press("next")
    assert not list(tmp_path.iterdir())
    explorer.drag(0, (10, 20), (50, 70)).press("next").move(is_empty=True)
    again = open_coins(tmp_path / "coins", coins)
    assert again.move(photo="coins_2.png").values["boxes"].tolist() == [[10, 20, 50, 70]]
    assert again.press("next").values["is_empty"]
    assert repr(read_labels(tmp_path / "coins")) == "coin: 1 box in 2 photos"


def test_deleting_the_last_box_does_not_make_the_photo_background(tmp_path, coins):
    open_coins(tmp_path, coins).drag(0, (10, 20), (50, 70)).key(0, "Delete")
    assert DrawnLabels(tmp_path, "coin").counts() == {}


def test_two_open_explorers_keep_each_others_photos(tmp_path, coins):
    one, other = open_coins(tmp_path, coins), open_coins(tmp_path, coins)
    one.drag(0, (10, 20), (50, 70))
    other.press("next").drag(0, (10, 20), (50, 70))
    assert DrawnLabels(tmp_path, "coin").counts() == {"coins_1.png": 1, "coins_2.png": 1}


def test_a_damaged_label_file_is_named_and_never_overwritten(tmp_path, coins):
    explorer = open_coins(tmp_path, coins)
    for contents in ("{half", '{"mine": 1}'):
        (tmp_path / "coin.coco.json").write_text(contents)
        with pytest.raises(ValueError, match=r"coin\.coco\.json"):
            explorer.key(0, "Enter")
        assert (tmp_path / "coin.coco.json").read_text() == contents


@pytest.mark.parametrize(("name", "words"), [("train", "no box yet"), ("accept", "no detector")])
def test_a_button_pressed_too_soon_says_what_to_do(tmp_path, coins, name, words):
    assert words in send(open_coins(tmp_path, coins), {"type": "press", "name": name})["refusal"]


@slow
def test_label_train_see_the_misses_and_label_more(tmp_path, coins):
    explorer = open_coins(tmp_path, coins).move(boxes=coins.photos[0].boxes)
    explorer.start("train")
    assert "training on coin: 4 boxes in 1 photo" in explorer.view.note
    while explorer.playing:
        explorer.advance()
    assert "20 of 20 found" in explorer.view.note
    explorer.press("next").press("accept").press("accept")
    assert DrawnLabels(tmp_path, "coin").counts() == {"coins_1.png": 4, "coins_2.png": 4}
    careless = open_coins(tmp_path / "careless", coins).move(boxes=coins.photos[0].boxes[:2])
    assert "20 of 20 found" not in careless.press("train").view.note
    assert careless.click(1, 0.5, 0.5).values["photo"] != "coins_1.png"


@slow
def test_own_photos_from_an_empty_folder_past_a_broken_file(tmp_path, coins):
    drawn = DrawnLabels(tmp_path / "mine", "coin")
    explorer, collector = explore_labelling(drawn), explore_collecting(drawn)
    assert "Put photos in" in explorer.view.note
    for photo in coins.photos[:2]:
        collector.show_frame(photo.picture, "camera").press("keep")
    (drawn.folder / "torn.jpg").write_text("no picture")
    explorer.press("next").move(boxes=coins.photos[0].boxes).press("train").move(threshold=0.8)
    assert explorer.click(1, 0.5, 0.5).values["photo"] == "photo_002.jpg"
    assert "torn.jpg" in explorer.press("next").view.note
    assert explorer.press("next").values["photo"] == "photo_001.jpg"


def test_boxes_on_a_large_phone_photo_are_in_its_upright_pixels(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (1600, 1200)).save(tmp_path / "a.jpg", exif=exif)
    explore_labelling(DrawnLabels(tmp_path, "mug")).drag(0, (100, 1300), (500, 1550))
    assert read_labels(tmp_path).boxes.tolist() == [[100, 1300, 500, 1550]]
