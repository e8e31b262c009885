"""Small labelled sets, unlike the flowers, for the tests and benchmarks of `hogcourse train`.

Each function returns a list of ``(class, picture)``.
"""

import shutil

import numpy as np
import skimage.data
from PIL import Image, ImageDraw
from sklearn.datasets import load_digits

from hogcourse import load_image
from hogcourse.datasets.practice_flowers import draw_flower

PAPER = (225, 222, 210)
ARROW = np.array([[-1, -1], [0, -1], [0, -3], [4, 0], [0, 3], [0, 1], [-1, 1], [-4, 1], [-4, -1]])


def arrows(count, seed=0):
    """Arrows of any colour that point in four directions."""
    rng, drawn = np.random.default_rng(seed), []
    for number in range(count):
        angle = number % 4 * np.pi / 2 + rng.uniform(-0.2, 0.2)
        turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
        corners = ARROW @ turn * rng.uniform(6, 9) + rng.uniform(40, 56, 2)
        paper = Image.new("RGB", (96, 96), tuple(rng.integers(190, 256, 3).tolist()))
        ink = tuple(rng.integers(0, 130, 3).tolist())
        ImageDraw.Draw(paper).polygon(corners.ravel().tolist(), ink)
        drawn.append((("right", "down", "left", "up")[number % 4], _noisy(paper, rng)))
    return drawn


def letters(count, seed=0):
    """A, B and C in dark ink on one sheet of paper, a little moved, sized and turned."""
    rng, drawn = np.random.default_rng(seed), []
    for number in range(count):
        sheet, letter = Image.new("RGB", (96, 96), PAPER), "ABC"[number % 3]
        place, size = rng.uniform(42, 54, 2).tolist(), rng.uniform(55, 75)
        ImageDraw.Draw(sheet).text(place, letter, (30, 30, 60), anchor="mm", font_size=size)
        sheet = sheet.rotate(rng.uniform(-8, 8), Image.Resampling.BILINEAR, fillcolor=PAPER)
        drawn.append((letter, _noisy(sheet, rng)))
    return drawn


def digits(count, start=0):
    """scikit-learn's handwritten digits, of 8 × 8 pixels."""
    found = load_digits()
    pixels = np.rint(found.images * 255 / 16).astype(np.uint8)
    return [(str(found.target[k]), pixels[k]) for k in range(start, start + count)]


def textures(count, seed=0):
    """Patches of three textures, turned, shifted and lit at random."""
    rng, patches = np.random.default_rng(seed), []
    sheets = {name: getattr(skimage.data, name)() for name in ("brick", "grass", "gravel")}
    for number in range(count):
        name = list(sheets)[number % 3]
        top, left = rng.integers(0, 512 - 140, 2)
        patch = Image.fromarray(sheets[name][top : top + 140, left : left + 140])
        patch = patch.rotate(rng.uniform(0, 360), Image.Resampling.BILINEAR).crop(
            (22, 22, 118, 118)
        )
        patches.append((name, _noisy(np.asarray(patch) * rng.uniform(0.6, 1.1), rng)))
    return patches


def fixed_camera(count, seed=0):
    """One scene in three lightings, with or without a small disc."""
    rng, shots = np.random.default_rng(seed), []
    scene = Image.fromarray(skimage.data.coffee()).resize((240, 160))
    for number in range(count):
        shot = scene.copy()
        if number % 2:
            ImageDraw.Draw(shot).circle(rng.uniform(40, 120, 2).tolist(), 7, (60, 90, 160))
        lit = np.asarray(shot) * (0.6, 0.8, 1)[number // 2 % 3]
        shots.append((("absent", "present")[number % 2], _noisy(lit, rng)))
    return shots


def drawn_flowers(count, seed=1):
    """Blue stars and pink rosettes."""
    rng = np.random.default_rng(seed)
    kinds = [("blue stars", "star", "blue"), ("rosé", "rosette", "pink")] * (count // 2)
    return [(name, draw_flower(shape, colour, rng)) for name, shape, colour in kinds]


def relit(picture, brightness):
    """The picture as a camera would take it in more or less light."""
    return np.rint(load_image(picture) * brightness).clip(0, 255).astype(np.uint8)


def blanks():
    """Plain pictures of several shades, colours and sizes; some have a camera's grain."""
    rng = np.random.default_rng(0)
    colours = [(255,) * 3, (0,) * 3, (128,) * 3, PAPER, (40, 110, 40), (230, 200, 40)]
    plain = [np.full((100 + 60 * k, 200, 3), colour, np.uint8) for k, colour in enumerate(colours)]
    return plain + [_noisy(picture, rng) for picture in plain]


def save_folder(folder, labelled):
    """Write one subfolder for each class. Arrays become PNG files, and files are copied."""
    for number, (name, picture) in enumerate(labelled):
        (folder / name).mkdir(parents=True, exist_ok=True)
        if isinstance(picture, np.ndarray):
            Image.fromarray(picture).save(folder / name / f"{number:04}.png", compress_level=1)
        else:
            shutil.copyfile(picture, folder / name / picture.name)
    return folder


def _noisy(picture, rng):
    pixels = np.asarray(picture)
    return (pixels + rng.normal(0, 3, pixels.shape)).clip(0, 255).astype(np.uint8)
