"""The explorer for lesson 11: a vocabulary that you can look at."""

import numpy as np

from ..batches import map_batches
from ..classification.vocabulary import find_words, main_directions, nearest_words
from ..datasets.collection import PictureSet
from ..descriptors.dense import KINDS, Level, cut_blocks, dense_levels
from ..images import ImageSource
from ..plots.flowers import block_patch, contact_sheet, paint_blocks
from ..plots.raster import enlarge
from .controls import choice, slider, stops
from .explorer import Explorer, View

SIZES = (4, 16, 64)
_LEVEL, _BLOCKS_EACH = 2, 100


def explore_words(flowers: PictureSet) -> Explorer:
    """Small vocabularies from training pictures: each word's patches, and where it occurs."""
    train = flowers.splits[0].train
    chosen = [train[flowers.labels[train] == k][:4] for k in range(len(flowers.class_names))]
    levels = list(map_batches(_one_level, flowers.take(np.concatenate(chosen))[0], "Cutting"))
    rng = np.random.default_rng(0)
    drawn = [rng.choice(len(level.corners), _BLOCKS_EACH, replace=False) for level in levels]
    shown = dict(zip(flowers.class_names, np.cumsum([0, *map(len, chosen[:-1])]), strict=True))
    short, vocabularies = {}, {}
    for name, kind in KINDS.items():
        blocks = [cut_blocks(level, kind) for level in levels]
        sample = np.concatenate([each[rows] for each, rows in zip(blocks, drawn, strict=True)])
        mean, directions = main_directions(sample, 40)
        short[name] = [(each - mean) @ directions for each in blocks]
        for size in SIZES:
            vocabularies[name, size] = find_words((sample - mean) @ directions, size)

    def draw(kind: str, size: int, word: int, flower: str) -> View:
        centres, turns, photo = vocabularies[kind, size], KINDS[kind].turns, shown[flower]
        if word > size:
            raise ValueError(f"This vocabulary has only {size} words; choose a lower word.")
        # Each picture's best example, so that no single picture can fill the sheet.
        distances = [np.sum((each - centres[word - 1]) ** 2, axis=1) for each in short[kind]]
        closest = np.argsort([each.min() for each in distances])[:25]
        patches = [block_patch(levels[k], distances[k].argmin(), turns=turns) for k in closest]
        here = nearest_words(short[kind][photo], centres) == word - 1
        return View(
            {
                f"Word {word}, in {len(patches)} different pictures": contact_sheet(patches),
                f"Where it occurs in a picture of: {flower}": enlarge(
                    paint_blocks(levels[photo], here), smooth=True
                ),
            },
            f"{here.sum()} of this picture's {len(here)} blocks are nearest to word {word}."
            f"\nEach patch is 24 pixels a side, and is shown {'turned' if turns else 'mirrored'} "
            "into its standard pose.",
        )

    controls = {
        "kind": choice("Blocks of", list(KINDS), "all edges"),
        "flower": choice("Picture", list(shown)),
        "size": stops("Vocabulary", SIZES, 16),
        "word": slider("Word", 1, max(SIZES), 1),
    }
    explorer = Explorer("Visual words", draw, controls, credit=f"Pictures: {flowers.name}")
    controls["word"].max = controls["size"].value
    controls["size"].observe(
        lambda change: setattr(controls["word"], "max", change["new"]), "value"
    )
    return explorer


def _one_level(picture: ImageSource) -> Level:
    return dense_levels(picture)[_LEVEL]
