"""Finding related pictures, and keeping them on one side of a split."""

import numpy as np
import pytest
import skimage.data
from drawn_objects import arrow_photo, draw_arrow, panned
from hypothesis import given, settings
from hypothesis import strategies as st
from picture_folders import arrows, digits, drawn_flowers, fixed_camera
from PIL import Image, ImageDraw

from hogcourse.datasets.copies import Album, find_copies, group_relatives, signature
from hogcourse.datasets.splitting import deal_folds, fair_parts
from hogcourse.datasets.subfolders import TEST, TRAIN, VALIDATION

PHOTOS = [
    Image.fromarray(getattr(skimage.data, name)()).resize((200, 160))
    for name in ("astronaut", "coffee", "chelsea", "camera")
]
CHANGES = {
    "resized": lambda photo: photo.resize((90, 90)),
    "mirrored": lambda photo: photo.transpose(Image.Transpose.TRANSVERSE),
    "tilted": lambda photo: photo.rotate(4),
    "brightened": lambda photo: photo.point(lambda value: 1.4 * value),
    "gamma": lambda photo: photo.point(lambda value: 255 * (value / 255) ** 0.6),
    "cropped": lambda photo: photo.crop((12, 4, 195, 150)),
    "grey": lambda photo: photo.convert("L"),
}


def groups_of(pictures, labels=None, names=()):
    return group_relatives([signature(picture) for picture in pictures], labels, names).tolist()


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_an_altered_copy_is_a_relative(change):
    assert groups_of([*PHOTOS, *map(change, PHOTOS)]) == [0, 1, 2, 3] * 2
    album = Album.of([signature(photo) for photo in PHOTOS[:2]])
    assert [album.has_relative(signature(change(p))) for p in PHOTOS] == [True, True, False, False]


def test_a_brightened_or_cropped_copy_is_no_twin():
    copies = [CHANGES[name](PHOTOS[0]) for name in ("resized", "mirrored", "brightened", "cropped")]
    assert find_copies([PHOTOS[0], *copies]).alike.tolist() == [0, 0, 0, 1, 2]


@settings(max_examples=10)
@given(st.integers(0, 3), st.booleans(), st.integers(48, 200))
def test_a_turned_mirrored_and_resized_copy_on_a_plain_ground(turns, mirrored, width):
    pictures = [pixels[:100] for _, pixels in drawn_flowers(4)]
    copy = np.rot90(np.asarray(Image.fromarray(pictures[1]).resize((width, 64))), turns)
    assert groups_of([*pictures, copy[:, ::-1] if mirrored else copy]) == [0, 1, 2, 3, 1]


def test_many_copies_of_a_photo_are_one_group():
    photos = [Image.fromarray(pixels) for _, pixels in drawn_flowers(2)]
    copies = [photo.resize((side, side)) for photo in photos for side in range(60, 100)]
    assert groups_of(copies) == [0] * 40 + [1] * 40


def test_a_long_clip_is_one_group():
    frames = [frame for seed in range(2) for frame in panned(*arrow_photo(seed), 30, 2)]
    assert group_relatives([signature(*frame) for frame in frames]).tolist() == [0] * 30 + [1] * 30


def test_roboflows_names_join_copies_within_a_class():
    names = ["a/1_jpg.rf.0af.jpg", "b/1_jpg.rf.77c.jpg", "2_jpg.rf.0af.jpg", "1_jpg.rf.9d1.jpg"]
    assert groups_of(PHOTOS, [0, 0, 0, 1], names) == [0, 0, 1, 2]


@pytest.mark.parametrize("labelled", [digits(200), arrows(80), drawn_flowers(40)])
def test_simple_pictures_of_one_class_stay_separate(labelled):
    names, pictures = zip(*labelled, strict=True)
    assert len(set(groups_of(pictures, names))) >= 0.97 * len(pictures)


def test_swatches_of_flat_colour_stay_separate():
    swatches = [np.full((40, 40, 3), (red, 30, 90), np.uint8) for red in range(0, 250, 50)]
    assert groups_of(swatches) == [0, 1, 2, 3, 4]


def test_a_fixed_cameras_shots_are_not_copies_but_their_copies_are():
    names, shots = zip(*fixed_camera(90), strict=True)
    groups = groups_of([*shots, shots[1][:, ::-1]], [*names, names[1]])
    assert len(set(groups)) > 75 and groups[-1] == groups[1]
    assert not set(groups[:90:2]) & set(groups[1:90:2])


def arrow_on_a_table(x, y):
    scene, box = PHOTOS[1].copy(), [x, y, x + 32, y + 24]
    draw_arrow(ImageDraw.Draw(scene), box, "cyan")
    return signature(scene, np.array([box]))


def test_in_a_fixed_view_the_boxes_tell_shots_from_frames():
    shots = [arrow_on_a_table(x, y) for x in range(5, 165, 40) for y in range(5, 130, 40)]
    assert len(set(group_relatives(shots))) == len(shots)
    assert not any(map(Album.of(shots[::2]).has_relative, shots[1::2]))
    frames = [arrow_on_a_table(20 + 3 * step, y) for y in (10, 60, 110) for step in range(8)]
    assert group_relatives(frames).tolist() == [0] * 8 + [1] * 8 + [2] * 8


@given(st.lists(st.integers(0, 19), min_size=1), st.integers(0, 9))
def test_folds_keep_groups_whole_and_every_class_in_training(groups, seed):
    groups = np.array(groups)
    labels = groups % 3
    folds = deal_folds(labels, groups, 4, seed)
    assert len(set(zip(groups, folds, strict=True))) == len(set(groups))
    assert set(labels[folds != 0]) == set(labels)
    assert set(labels[folds == 0]) == {k for k in labels if len(set(groups[labels == k])) >= 3}


@pytest.mark.parametrize(
    ("given", "groups", "wanted", "moved"),
    [
        ([TRAIN, VALIDATION, TEST], [0, 1, 2], [TRAIN, VALIDATION, TEST], 0),
        ([TRAIN, VALIDATION, VALIDATION], [0, 1, 0], [TRAIN, TEST, TRAIN], 1),
        ([VALIDATION, TEST, TEST], [0, 0, 1], [VALIDATION, TRAIN, TEST], 1),
        ([TEST, TEST, TEST], [0, 1, 2], [TRAIN, TRAIN, TRAIN], 0),
    ],
)
def test_a_ready_made_split_is_mended(given, groups, wanted, moved):
    notes = []
    assert fair_parts(given, np.array(groups), list("abc"), notes).tolist() == wanted
    assert len(notes) == moved
