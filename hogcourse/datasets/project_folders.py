"""Project 2's folders: two untidy ones that last until Python ends, and a report on any."""

import shutil
from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

from .._support.wording import counted
from .practice_flowers import practice_flowers


def practice_folder() -> Path:
    """A folder of drawn flowers with a subfolder for each kind, some copies, and some litter."""
    return Path(_flowers().name)


def noise_folder() -> Path:
    """A folder of four kinds of pure noise, in which every picture stands three times."""
    return Path(_noise().name)


def folder_report(folder: Path, label_files: Callable[[list[str]], tuple]) -> str:
    """Say how many pictures `label_files` keeps from each subfolder, and which files it skips."""
    paths = [path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file()]
    kept = set(label_files([path.as_posix() for path in paths])[0])
    read: Counter[str] = Counter()
    skipped: dict[str, Counter[str]] = {}
    for path in paths:
        if not any(part.startswith(".") for part in path.parts):
            place = path.parts[0] if len(path.parts) > 1 else "(in no subfolder)"
            endings = skipped.setdefault(place, Counter())
            if path.as_posix() in kept:
                read[place] += 1
            else:
                endings[path.suffix or "other"] += 1
    lines = [f"{counted(read.total(), 'picture')} in {counted(len(read), 'class', 'classes')}:"]
    for place, endings in skipped.items():
        notes = [f", skipped {counted(n, f'{ending} file')}" for ending, n in endings.items()]
        lines.append(f"  {place}: {counted(read[place], 'picture')}{''.join(notes)}")
    return "\n".join(lines)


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
