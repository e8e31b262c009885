"""What ``train-detector`` prints for sets with related photos, beside its score on fresh ones.

python benchmarks/true_scores.py

Each set is made from Penn's street photos, five times over. The fresh photos are 56 others
from Penn, and Fudan's, which show another campus and are harder.
"""

import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from timing import print_head, print_row

from hogcourse import Detector, load_image
from hogcourse.datasets.pedestrians import load_pedestrians
from hogcourse.detection.objects.assessment import assess
from hogcourse.detection.objects.training import as_labels

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from drawn_objects import brightened, mirrored, panned, write_labels

DRAWS = 5


def numbered(pairs):
    return {f"{number:03}.jpg": pair for number, pair in enumerate(pairs)}


def clips(pairs):
    return {"": numbered(frame for pair in pairs[:4] for frame in panned(*pair))}


def mirrors(pairs):
    return {"": numbered([*pairs[:8], *(mirrored(*pair) for pair in pairs[:8])])}


def export(pairs):
    copies = {
        f"{number}_jpg.rf.{number:030x}{light}.jpg": brightened(*pair, light / 20)
        for number, pair in enumerate(pairs[:20])
        for light in (15, 20, 25)
    }
    return {"": copies}


def ready_made(pairs):
    parts = {"train": pairs[:20], "valid": pairs[20:28], "test": pairs[28:40]}
    return {name: numbered(own) for name, own in parts.items()}


SETS = {
    "Four clips of eight frames": clips,
    "Eight photos, each also mirrored": mirrors,
    "Twenty photos at three brightnesses, with Roboflow's names": export,
    "Folders `train`, `valid` and `test`, of 20, 8 and 12 photos": ready_made,
    "Four photos": lambda pairs: {"": numbered(pairs[:4])},
}


def measure(folders, others, fudan):
    """The printed AP, the AP on both fresh sets, and the recall on Fudan."""
    with TemporaryDirectory() as root:
        for name, photos in folders.items():
            write_labels(Path(root, name), "voc", photos, "person")
        detector = Detector.train(root)
    marks = [detector.held_out, assess(detector, as_labels(others)), assess(detector, fudan)]
    return [*(each.average_precision for each in marks), marks[-1].recall]


if __name__ == "__main__":
    penn, fudan = (load_pedestrians(campus) for campus in ("Penn", "Fudan"))
    fudan = replace(fudan, photos=[replace(p, picture=load_image(p.picture)) for p in fudan.photos])
    pairs = [(load_image(photo.picture), photo.boxes) for photo in penn.photos]
    orders = [np.random.default_rng(seed).permutation(len(pairs)) for seed in range(DRAWS)]
    draws = [[pairs[index] for index in order] for order in orders]
    print_head("Set", "Printed AP", "AP on Penn's others", "AP on Fudan", "Recall on Fudan")
    for title, make in SETS.items():
        *scores, recall = np.transpose([measure(make(own), own[40:], fudan) for own in draws])
        spread = f"{recall.min():.2f} to {recall.max():.2f}"
        print_row(title, *(f"{each.mean():.2f}" for each in scores), spread)
