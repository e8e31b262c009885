"""From the article's recipe to the bag of visual words, one change at a time."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from .._support.batches import map_batches
from .._support.caching import cached
from ..datasets.collection import PictureSet
from ..descriptors.dense import BLOCK, KINDS, Kind, Level, cut_blocks, dense_levels
from .encoders import BagOfWords
from .fitting import feature_table
from .protocol import run_protocol
from .recipes import article_features, make_classifier
from .results import Result
from .transformers import root_shares
from .vocabulary import find_words, main_directions, nearest_words

ONE_SIZE = ((128, 1),)
"""The middle steps cut their blocks from this one of the five sizes."""

SAMPLE = 30
"""How many of each training picture's blocks their vocabularies are learnt from."""


def steps_to_the_bag(dataset: PictureSet) -> list[Result]:
    """Examine each classifier on the way, on the first split. Each keeps the earlier changes."""
    first, last = (run_protocol(recipe, dataset) for recipe in ("article", "words"))
    first, last = first.only(first.split == 0), last.only(last.split == 0)
    answers = _middle_steps(dataset) | {"Five sizes": last.predicted}
    return [first, *(replace(first, title=t, predicted=given) for t, given in answers.items())]


@cached
def _middle_steps(dataset: PictureSet) -> dict[str, np.ndarray]:
    train, _, test = dataset.splits[0]
    used = np.concatenate([train, test])
    hog, colour = np.hsplit(feature_table(article_features(), dataset.pictures)[used], [8100])
    cut = partial(dense_levels, scales=ONE_SIZE)
    posed = [level for (level,) in map_batches(cut, dataset.take(used)[0], "Cutting blocks")]
    weighted = [level._replace(poses=0 * level.poses) for level in posed]
    plain = [_every_block(level) for level in posed]

    def bags(job: tuple[list[Level], Kind]) -> np.ndarray:
        levels, kind = job
        blocks = [cut_blocks(level, kind) for level in levels]
        return _fill_bags(blocks, [level.weights for level in levels], len(train))

    kinds = list(KINDS.values())  # the first is "brightness edges"
    jobs = [(plain, kinds[0]), *((levels, kind) for levels in (weighted, posed) for kind in kinds)]
    tables = list(map_batches(bags, jobs, "Filling bags", batch_size=1, unit="vocabulary"))
    old_blocks = hog.reshape(len(used), 15 * 15, 36)
    steps = {
        "Balanced parts, ridge": [hog, colour],
        "Count words": [_fill_bags(old_blocks, np.ones(old_blocks.shape[:2]), len(train)), colour],
        "Small, dense blocks": [tables[0], colour],
        "Weights for the subject": [tables[1], colour],
        "Colour in the blocks": tables[1:5],
        "Standard poses": tables[5:],
    }
    return {title: _predict(parts, dataset.labels[train]) for title, parts in steps.items()}


def _every_block(level: Level) -> Level:
    """The level with all its blocks, as they lie and with equal weights."""
    corners = np.argwhere(np.ones(np.subtract(level.cells.shape[:2], BLOCK - 1)))
    count = len(corners)
    return level._replace(corners=corners, poses=np.zeros(count, int), weights=np.ones(count))


def _fill_bags(
    blocks: Sequence[np.ndarray] | np.ndarray,
    weights: Sequence[np.ndarray] | np.ndarray,
    training: int,
) -> np.ndarray:
    """Each picture's bag, in words that are learnt from the first `training` pictures."""
    rng, sizes = np.random.default_rng(0), BagOfWords()
    drawn = zip(blocks[:training], weights, strict=False)
    sample = np.concatenate([rng.choice(each, SAMPLE, p=w / w.sum()) for each, w in drawn])
    mean, directions = main_directions(sample, sizes.dimensions)
    words = find_words((sample - mean) @ directions, sizes.words)
    nearest = (nearest_words((each - mean) @ directions, words) for each in blocks)
    return np.array([np.bincount(n, w, len(words)) for n, w in zip(nearest, weights, strict=True)])


def _predict(parts: Sequence[np.ndarray], labels: np.ndarray) -> np.ndarray:
    """Balance the tables, fit the bag's classifier on the labelled rows, and name the others."""
    table = np.hstack([[root_shares(row) for row in part] for part in parts]) / len(parts) ** 0.5
    ridge = make_classifier("words")[-1].fit(table[: len(labels)], labels)
    return ridge.predict(table[len(labels) :])
