"""The explorer for lesson 12: what each description takes to be alike."""

from collections.abc import Mapping
from functools import partial

import numpy as np
from sklearn.metrics.pairwise import cosine_similarity

from .._support.batches import map_batches
from ..datasets.collection import PictureSet
from ..datasets.copies import find_copies
from ..plots.flowers import square, square_reader
from . import Explorer, Picture, View, choice, gallery, slider


def explore_neighbours(flowers: PictureSet, tables: Mapping[str, np.ndarray]) -> Explorer:
    """A test picture beside its four nearest training pictures, in each `tables`' features."""
    train, _, test = flowers.splits[0]
    photo, tile = find_copies(flowers.pictures).alike, square_reader(flowers)
    nearest = {}
    for name, table in tables.items():
        centred = table - table[train].mean(axis=0)
        likeness = cosine_similarity(centred[test], centred[train])
        likeness[photo[test, None] == photo[train]] = -2  # a copy of the photo is no neighbour
        nearest[name] = train[np.argsort(-likeness, axis=1)[:, :4]]
    # Reading a dozen photos at each step would make the slider lag.
    shown = np.unique(list(nearest.values()))
    read = map_batches(partial(square, side=104), flowers.take(shown)[0], "Reading the neighbours")
    small = dict(zip(shown, read, strict=True))
    shares = "; ".join(
        f"{name} {np.mean(flowers.labels[found] == flowers.labels[test, None]):.1%}"
        for name, found in nearest.items()
    )

    def draw(kind: int, number: int) -> View:
        row = np.flatnonzero(flowers.labels[test] == kind)[number - 1]
        panels = [Picture(f"A test picture: {flowers.class_names[kind]}", tile(test[row]))]
        for name, found in nearest.items():
            right = flowers.labels[found[row]] == kind
            captions = [
                f"{'✓' if same else '✗'} {flowers.name_of(index)}"
                for index, same in zip(found[row], right, strict=True)
            ]
            tiles = [small[index] for index in found[row]]
            panels.append(gallery(f"{name}: {right.sum()} of 4", tiles, captions, columns=2))
        return View(
            panels, f"Neighbours of the right kind, over all {len(test)} test pictures:\n{shares}."
        )

    controls = {
        "kind": choice("Kind", {name: k for k, name in enumerate(flowers.class_names)}),
        "number": slider("Test picture", 1, int(np.bincount(flowers.labels[test]).min()), 1),
    }
    return Explorer("Nearest neighbours", draw, controls, credit=f"Pictures: {flowers.name}")
