"""`hogcourse train` beside two fixed recipes: python benchmarks/own_pictures.py [SET...]

All three learn from one folder, and are scored on other pictures of the same sort. The sets are
arrows, digits, textures, camera and flowers; "scale" times `train` on 200 and 2,000 pictures.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import skimage.feature
from PIL import Image
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import LinearSVC
from timing import print_head, print_row

from hogcourse import make_classifier
from hogcourse.classification.models import load_classifier
from hogcourse.datasets.download import dataset_folder
from hogcourse.datasets.flowers import load_flowers

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from picture_folders import arrows, digits, drawn_flowers, fixed_camera, save_folder, textures


def flowers():
    oxford = load_flowers()
    train, _, test = oxford.splits[0]
    return [[(oxford.name_of(k), oxford.pictures[k]) for k in part] for part in (train, test)]


SETS = {
    "arrows": lambda: (arrows(160), arrows(200, seed=1)),
    "digits": lambda: (digits(600), digits(400, start=600)),
    "textures": lambda: (textures(90), textures(150, seed=1)),
    "camera": lambda: (fixed_camera(90), fixed_camera(120, seed=1)),
    "flowers": flowers,
}


def library_hogs(paths):
    small = (Image.open(path).convert("L").resize((64, 64)) for path in paths)
    return [skimage.feature.hog(np.asarray(each), 9, (8, 8), (2, 2)) for each in small]


def files_in(folder):
    paths = sorted(folder.glob("*/*"))
    return paths, [path.parent.name for path in paths]


def run_train(folder, *options):
    """The model, the seconds on the clock and of CPU time, and the peak memory in gigabytes."""
    out, start = folder.with_suffix(".npz"), time.perf_counter()
    command = [sys.executable, "-m", "hogcourse", "train", folder, "--out", out, "--force"]
    with subprocess.Popen([*command, *options], stdout=subprocess.DEVNULL) as process:
        usage = os.wait4(process.pid, 0)[2]
    wall, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    gigabytes = usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)
    return load_classifier(out), f"{wall:.1f}", f"{cpu:.1f}", f"{gigabytes:.2f}"


def compare(name, scratch):
    parts = zip(("learnt", "fresh"), SETS[name](), strict=True)
    learnt, fresh = (save_folder(scratch / name / part, labelled) for part, labelled in parts)
    model, wall, cpu, _ = run_train(learnt)
    paths, names = files_in(fresh)
    table = model[0].transform(paths)
    streets = sorted((dataset_folder("pedestrians") / "PNGImages").glob("*.png"))[::4]
    named = [model[-1].is_known(rows).mean() for rows in (table, model[0].transform(streets))]
    baseline = make_pipeline(FunctionTransformer(library_hogs), LinearSVC())
    scores = [
        fixed.fit(*files_in(learnt)).score(paths, names)
        for fixed in (baseline, make_classifier("fisher"))
    ]
    shares = [*scores, model[-1].score(table, names), *named]
    chosen = type(model[0]).__name__.removesuffix("Features").lower()
    print_row(name, *(f"{share:.1%}" for share in shares), chosen, wall, cpu)


def scale(scratch):
    print_head("Recipe", "Pictures", "Seconds", "CPU seconds", "Peak memory (GB)")
    for count in (200, 2000):
        folder = save_folder(scratch / str(count), drawn_flowers(count))
        for recipe in ("layout", "fisher"):
            print_row(recipe, count, *run_train(folder, "--recipe", recipe)[1:])


if __name__ == "__main__":
    wanted = sys.argv[1:] or [*SETS, "scale"]
    with tempfile.TemporaryDirectory() as temporary:
        if "scale" in wanted:  # first, because a child's peak memory starts from its parent's
            scale(Path(temporary))
        columns = ["HOG + LinearSVC", "`fisher`", "`train`", "Fresh named", "Streets named"]
        print_head("Set", *columns, "Choice", "Seconds", "CPU seconds")
        for name in filter(SETS.__contains__, wanted):
            compare(name, Path(temporary))
