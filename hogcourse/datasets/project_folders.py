"""Project 2's two untidy folders, which last until Python ends."""

import shutil
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

from .practice_flowers import practice_flowers


def practice_folder() -> Path:
    """A folder of drawn flowers with a subfolder for each kind, some copies, and some litter."""
    return Path(_flowers().name)


def noise_folder() -> Path:
    """A folder of four kinds of pure noise, in which every picture stands three times."""
    return Path(_noise().name)


@cache
def _flowers() -> TemporaryDirectory[str]:
    home = TemporaryDirectory(prefix="hogcourse-flowers-")
    flowers = practice_flowers(per_class=15, seed=2)
    for index, (picture, label) in enumerate(zip(flowers.pictures, flowers.labels, strict=True)):
        ending = "JPG" if index % 7 == 2 else "jpg"
        path = Path(home.name, flowers.class_names[label], f"flower_{index:03}.{ending}")
        _save(np.asarray(picture), path)
        if index % 5 == 0:
            shutil.copy(path, path.with_stem(f"copy of {path.stem}"))
        if index % 15 == 0:
            path.with_name(f"._{path.name}").write_bytes(b"not a picture")
            path.with_name("notes.txt").write_text("Drawn, not photographed.")
    return home


@cache
def _noise() -> TemporaryDirectory[str]:
    home, rng = TemporaryDirectory(prefix="hogcourse-noise-"), np.random.default_rng(0)
    for index in range(40):
        picture = rng.integers(0, 256, (12, 12, 3), dtype=np.uint8)
        for copy in "abc":
            _save(picture, Path(home.name, f"kind {index % 4}", f"{index:02}{copy}.png"))
    return home


def _save(picture: np.ndarray, path: Path) -> None:
    path.parent.mkdir(exist_ok=True)
    Image.fromarray(picture).save(path, quality=92)
