"""Small labelled sets that need no download: coins, drawn people and drawn blood cells."""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from ..images import load_image
from .blood_cells import load_blood_cells
from .download import DataUnavailableError
from .labels.photos import LabelledPhoto, Labels
from .pedestrians import load_pedestrians
from .walkers import draw_walkers

_PRACTICE = "This run uses drawn pictures, so its numbers say nothing about real photos."


def coin_photos() -> Labels:
    """scikit-image's coins (Brooklyn Museum), cut into six photos of four coins each.

    The boxes come from that library's watershed segmentation. Cut coins are marked as ignored.

    Examples
    --------
    >>> coin_photos()
    coin: 24 boxes in 6 photos
    """
    from scipy import ndimage
    from skimage import data, filters, segmentation

    grey = data.coins()
    seeds = (grey < 30) + 2 * (grey > 150)
    is_coin = ndimage.binary_fill_holes(segmentation.watershed(filters.sobel(grey), seeds) == 2)
    spans = ndimage.find_objects(ndimage.label(ndimage.binary_opening(is_coin))[0])
    boxes = np.array([[x.start, y.start, x.stop, y.stop] for y, x in spans], float)
    boxes = boxes[(boxes[:, 2:] - boxes[:, :2]).min(axis=1) > 20]
    # The lowest row of coins is out of step with the others, so some coins there are cut in two.
    tiles = [(0, 0, 128, 150), (128, 0, 243, 150), (243, 0, 384, 150)]
    tiles += [(0, 150, 135, 303), (130, 150, 272, 303), (248, 150, 384, 303)]
    photos = []
    for number, (x0, y0, x1, y1) in enumerate(tiles, 1):
        inside = (boxes - (x0, y0, x0, y0)).clip(0, (x1 - x0, y1 - y0) * 2)
        shown = (inside[:, 2:] - inside[:, :2]).prod(1) / (boxes[:, 2:] - boxes[:, :2]).prod(1)
        whole, cut = inside[shown > 0.9], inside[(shown > 0) & (shown <= 0.9)]
        pixels = load_image(grey[y0:y1, x0:x1])
        photos.append(LabelledPhoto(f"coins_{number}.png", pixels, whole, cut))
    return Labels("coin", photos)


def practice_people(count: int, seed: int) -> Labels:
    """Photos of 384×256 pixels, each a patchwork of six scenes, three with a drawn figure."""
    scenes, has_walker = draw_walkers(6 * count, seed)
    order = np.random.default_rng(seed).permuted(np.arange(6 * count).reshape(count, 6), axis=1)
    places = 128 * np.array([(x, y, x, y) for y in range(2) for x in range(3)], float)
    photos = []
    for number, own in enumerate(order, 1):
        pixels = load_image(np.block([list(row) for row in scenes[own].reshape(2, 3, 128, 128)]))
        boxes = places[has_walker[own]] + (46, 16, 82, 112)
        photos.append(LabelledPhoto(f"street_{number}.png", pixels, boxes))
    return Labels("person", photos)


def practice_platelets(count: int, seed: int) -> Labels:
    """Drawn smears of 320×240 pixels: pale red cells, specks of stain, and boxed platelets."""
    rng, photos = np.random.default_rng(seed), []
    for number in range(1, count + 1):
        picture = Image.new("RGB", (320, 240), (205, 203, 198))
        pen, boxes = ImageDraw.Draw(picture), []
        for x, y in rng.random((14, 2)) * (280, 200) - 15:
            pen.ellipse((x, y, x + 70, y + 66), (196, 172, 174), (184, 150, 156), 14)
        for index, place in enumerate(rng.permutation(12)[:5]):
            corner = 80 * np.array(divmod(place, 3)) + rng.uniform(4, 40, 2)
            is_platelet = index < 2
            box = [*corner, *corner + rng.uniform(22, 34, 2) * (1 if is_platelet else 0.8)]
            stain = np.array((165, 150, 195) if is_platelet else (170, 158, 180))
            pen.ellipse(box, tuple((stain + rng.normal(0, 8, 3)).astype(int).tolist()))
            if is_platelet:
                boxes.append(box)
        blurred = np.asarray(picture.filter(ImageFilter.GaussianBlur(2)))
        pixels = (blurred + rng.normal(0, 3, blurred.shape)).clip(0, 255).astype(np.uint8)
        photos.append(LabelledPhoto(f"smear_{number}.png", pixels, np.array(boxes)))
    return Labels("Platelets", photos)


class LessonPhotos(NamedTuple):
    """Photos to train on, others to score on, the set's name, and a notice for the learner."""

    train: Labels
    held_out: Labels
    name: str
    notice: str


def people_for_a_lesson() -> LessonPhotos:
    """The Penn and Fudan photos, or drawn ones if those cannot be had."""
    try:
        real = load_pedestrians("Penn"), load_pedestrians("Fudan")
    except DataUnavailableError as error:
        drawn = practice_people(24, 0), practice_people(16, 1)
        return LessonPhotos(*drawn, "drawn people", f"{_PRACTICE} {error}")
    notice = "This run uses the Penn-Fudan street photos (Wang, Shi, Song and Shen, 2007)."
    return LessonPhotos(*real, "Penn-Fudan", notice)


def platelets_for_a_lesson() -> LessonPhotos:
    """Sixteen of BCCD's training photos and its validation photos, or else drawn ones."""
    try:
        real = load_blood_cells("Platelets", "train", 16), load_blood_cells("Platelets", "val")
    except DataUnavailableError as error:
        drawn = practice_platelets(16, 0), practice_platelets(24, 1)
        return LessonPhotos(*drawn, "drawn blood cells", f"{_PRACTICE} {error}")
    return LessonPhotos(*real, "BCCD", "This run uses the BCCD microscope photos (MIT licence).")
