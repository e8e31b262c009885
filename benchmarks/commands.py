"""Each command from start to finish: with nothing compiled yet, and then again."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image
from timing import print_head, print_row

from hogcourse.datasets.practice_flowers import practice_flowers
from hogcourse.datasets.samples import load_sample

COMMANDS = {
    "`--help`": "--help",
    "`detect`, 1.2 megapixels": "detect usual.jpg",
    "`detect`, 12 megapixels": "detect large.jpg",
    "`detect`, ten photos of 1.2": "detect" + " usual.jpg" * 10,
    "`classify`, 1.2 megapixels": "classify usual.jpg",
    "`classify`, 12 megapixels": "classify large.jpg",
    "`classify`, ten photos of 1.2": "classify" + " usual.jpg" * 10,
    "`train`, 192 pictures": "train classes --out model.npz --force",
    "`figures` 1 to 9, 1.2 megapixels": "figures --out figures --only steps --photo usual.jpg",
    "`figures` 1 to 9, 12 megapixels": "figures --out figures --only steps --photo large.jpg",
    "`assignments`": "assignments course",
}


def write_inputs(folder):
    photo = Image.fromarray(load_sample("temple"))
    photo.resize((1265, 949)).save(folder / "usual.jpg")
    photo.resize((4000, 3000)).save(folder / "large.jpg")
    drawn = practice_flowers()
    for index, picture in enumerate(drawn.pictures):
        home = folder / "classes" / drawn.name_of(index)
        home.mkdir(parents=True, exist_ok=True)
        Image.fromarray(picture).save(home / f"{index}.jpg")


def seconds(arguments, folder, compiled):
    command, start = [sys.executable, "-m", "hogcourse", *arguments.split()], time.perf_counter()
    environment = os.environ | {"NUMBA_CACHE_DIR": compiled, "HOGCOURSE_CACHE": compiled}
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    return f"{time.perf_counter() - start:.1f}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        write_inputs(Path(scratch))
        print_head("`hogcourse`", "First ever, s", "Later, s")
        for name, arguments in COMMANDS.items():
            with tempfile.TemporaryDirectory() as compiled:
                print_row(name, *(seconds(arguments, scratch, compiled) for _ in range(2)))
