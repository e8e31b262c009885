"""The explorer for lesson 11: a vocabulary that you can look at."""

from typing import Any

import numpy as np

from .._support.batches import map_batches
from ..classification.vocabulary import closeness, find_words, main_directions
from ..datasets.collection import PictureSet
from ..descriptors.dense import KINDS, Level, cut_blocks, dense_levels
from ..images import ImageSource
from ..plots.flowers import block_patch, paint_blocks
from . import Explorer, Picture, View, choice, counted, gallery, slider, stops

SIZES = (4, 16, 64)
_SCALE, _BLOCKS_EACH = (180, 1), 100


def explore_words(flowers: PictureSet) -> Explorer:
    """Small vocabularies from training pictures: each word's patches, and where it occurs."""
    train = flowers.splits[0].train
    chosen = [train[flowers.labels[train] == k][:4] for k in range(len(flowers.class_names))]
    levels = list(map_batches(_one_level, flowers.take(np.concatenate(chosen))[0], "Cutting"))
    rng = np.random.default_rng(0)
    drawn = [rng.choice(len(level.corners), _BLOCKS_EACH, replace=False) for level in levels]
    shown = dict(zip(flowers.class_names, np.cumsum([0, *map(len, chosen[:-1])]), strict=True))
    assigned = {}
    for name, kind in KINDS.items():
        blocks = [cut_blocks(level, kind) for level in levels]
        sample = np.concatenate([each[rows] for each, rows in zip(blocks, drawn, strict=True)])
        mean, directions = main_directions(sample, 40)
        short = [(each - mean) @ directions for each in blocks]
        for size in SIZES:
            words = find_words((sample - mean) @ directions, size)
            words = words[np.argsort(-np.linalg.norm(words, axis=1))]
            assigned[name, size] = [_word_and_lead(each, words) for each in short]

    def draw(kind: str, size: int, word: int, flower: str) -> View:
        turns, photo = KINDS[kind].turns, shown[flower]
        # Each picture's best example, so that no single picture can fill the sheet.
        clearness = [np.where(own == word - 1, lead, -1) for own, lead in assigned[kind, size]]
        best = [
            k for k in np.argsort([-c.max() for c in clearness])[:16] if clearness[k].max() >= 0
        ]
        patches = [block_patch(levels[k], clearness[k].argmax(), turns=turns) for k in best]
        here = clearness[photo] >= 0
        return View(
            [
                gallery(f"Word {word}, in {counted(len(patches), 'picture')}", patches, rows=4),
                Picture(f"Where it occurs: {flower}", paint_blocks(levels[photo], here)),
            ],
            f"Word {word} is the nearest for {here.sum()} of this picture's {len(here)} blocks."
            f"\nEach patch is 24 pixels a side, and is shown {'turned' if turns else 'mirrored'} "
            "into its standard pose.",
        )

    controls: dict[str, Any] = {
        "kind": choice("Blocks of", list(KINDS)),
        "flower": choice("Picture", list(shown)),
        "size": stops("Vocabulary", SIZES, 64),
        "word": lambda values: slider("Word", 1, values["size"], 1),
    }
    return Explorer("Visual words", draw, controls, credit=f"Pictures: {flowers.name}")


def _word_and_lead(blocks: np.ndarray, centres: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each block's nearest word, and how much nearer that is than the runner-up.

    The blocks closest to a centre would be poor examples: an average is bland, and so are they.
    """
    table = closeness(blocks, centres)
    runner_up, best = np.sort(table, axis=1)[:, -2:].T
    return table.argmax(axis=1), best - runner_up


def _one_level(picture: ImageSource) -> Level:
    return dense_levels(picture, [_SCALE])[0]
