"""How often the shipped model names a picture: python benchmarks/none_of_these.py [FOLDER...]

It needs all four data sets. Each FOLDER adds a row for its JPEG and PNG files.
"""

import sys
from pathlib import Path

import numpy as np
from sklearn.base import clone
from timing import print_head, print_row

from hogcourse.classification.models import load_classifier
from hogcourse.datasets.download import dataset_folder
from hogcourse.datasets.flowers import load_flowers

sys.path.append(str(Path(__file__).parents[1] / "data_scripts"))
from clutter import CLUTTER, clutter

NO_FLOWERS = {
    "Penn-Fudan streets": ("pedestrians", "PNGImages"),
    "CMU+MIT scenes": ("faces", "test_scenes/test_jpg"),
    "Blood cells": ("blood_cells", "JPEGImages"),
}


def pictures_in(folder):
    return sorted(path for path in folder.iterdir() if path.suffix.lower() in (".jpg", ".png"))


def print_named(title, known):
    print_row(title, len(known), known.sum(), f"{known.mean():.1%}")


def leave_each_kind_out(model, flowers, asked):
    """Fit the ridge without one kind, and ask about that kind. The vocabulary stays as it is."""
    train, _, test = flowers.splits[0]
    table, labels = model[0].transform(flowers.take(train)[0]), flowers.labels[train]
    scenes = pictures_in(dataset_folder("faces") / "train_non_face_scenes")
    background = model[0].transform([*scenes, *map(clutter, range(CLUTTER))])
    print_head("Kind left out", "Its test pictures declined", "Other test pictures named")
    shares = []
    for kind, name in enumerate(flowers.class_names):
        learnt, unseen = labels != kind, flowers.labels[test] == kind
        ridge = clone(model[-1]).fit(table[learnt], labels[learnt], background=background)
        known = ridge.is_known(asked)
        shares.append([1 - known[unseen].mean(), known[~unseen].mean()])
        print_row(name, *(f"{share:.0%}" for share in shares[-1]))
    print_row("Mean", *(f"{share:.1%}" for share in np.mean(shares, axis=0)))


if __name__ == "__main__":
    shipped, oxford = load_classifier(), load_flowers()
    test_table = shipped[0].transform(oxford.take(oxford.splits[0].test)[0])
    print_head("Source", "Pictures", "Named", "Share")
    print_named("Split 1's test flowers", shipped[-1].is_known(test_table))
    folders = {title: dataset_folder(name) / part for title, (name, part) in NO_FLOWERS.items()}
    for title, folder in (folders | {name: Path(name) for name in sys.argv[1:]}).items():
        print_named(title, shipped[-1].is_known(shipped[0].transform(pictures_in(folder))))
    leave_each_kind_out(shipped, oxford, test_table)
