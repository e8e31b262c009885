"""Transformers that learn a vocabulary of dense blocks, and describe pictures in its words."""

from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np
from sklearn.utils.validation import check_is_fitted

from .._support.batches import map_batches
from .._support.validation import positive_int
from ..descriptors.dense import KINDS, Kind, Level, cut_blocks, dense_levels
from ..images import ImageSource
from .transformers import PictureFeatures, as_pictures, root_shares
from .vocabulary import (
    Mixture,
    even_out,
    find_words,
    fisher_vector,
    fit_mixture,
    main_directions,
    nearest_words,
)

SAMPLE_PICTURES, SAMPLE_BLOCKS = 255, 200
"""A vocabulary is learnt from at most this many pictures, and this many blocks of each."""


class Vocabulary(NamedTuple):
    """For one kind of block: how to shorten a block, and the words (centres, or a `Mixture`)."""

    mean: np.ndarray
    directions: np.ndarray
    words: Any

    def shorten(self, levels: list[Level], kind: Kind) -> np.ndarray:
        """All of a picture's blocks of this kind, as ``(blocks, dimensions)``."""
        short = np.concatenate([cut_blocks(level, kind) @ self.directions for level in levels])
        return short - self.mean @ self.directions


def sample_blocks(image: ImageSource, seed: int = 0) -> list[np.ndarray]:
    """Draw some of a picture's blocks, favouring its subject; one table for each kind."""
    rng = np.random.default_rng(seed)
    levels = []
    for level in dense_levels(image):
        share = level.weights.sum(dtype=float)
        drawn = rng.choice(
            len(level.weights), round(SAMPLE_BLOCKS * share), p=level.weights / share
        )
        levels.append(level._replace(corners=level.corners[drawn], poses=level.poses[drawn]))
    return [
        np.concatenate([cut_blocks(level, kind) for level in levels]) for kind in KINDS.values()
    ]


class _Encoder(PictureFeatures):
    """What both encoders share: one vocabulary for each kind of block."""

    words: int
    dimensions: int
    random_state: int

    def fit(self, X: Any, y: Any = None) -> Self:
        """Learn the vocabularies from a sample of these pictures' blocks. Labels are not used."""
        positive_int(self.words, "words")
        positive_int(self.dimensions, "dimensions")
        pictures, rng = as_pictures(X), np.random.default_rng(self.random_state)
        chosen = [pictures[index] for index in rng.permutation(len(pictures))[:SAMPLE_PICTURES]]
        sample = partial(sample_blocks, seed=self.random_state)
        by_kind = list(zip(*map_batches(sample, chosen, "Sampling blocks"), strict=True))
        learnt = map_batches(self._learn, by_kind, "Learning words", batch_size=1, unit="kind")
        self.vocabularies_ = list(learnt)
        return self

    def describe(self, image: ImageSource) -> np.ndarray:
        """Turn one picture into one vector of length 1, in which each kind has an equal part."""
        check_is_fitted(self)
        levels = dense_levels(image)
        weights = np.concatenate([level.weights for level in levels])
        parts = [
            self._sum_up(vocabulary.shorten(levels, kind), weights, vocabulary.words)
            for vocabulary, kind in zip(self.vocabularies_, KINDS.values(), strict=True)
        ]
        return np.concatenate(parts, dtype=np.float32) / len(parts) ** 0.5

    def _learn(self, samples: tuple[np.ndarray, ...]) -> Vocabulary:
        blocks = np.concatenate(samples)
        mean, directions = main_directions(blocks, self.dimensions)
        return Vocabulary(mean, directions, self._find_words((blocks - mean) @ directions))

    def _find_words(self, blocks: np.ndarray) -> Any:
        raise NotImplementedError

    def _sum_up(self, blocks: np.ndarray, weights: np.ndarray, words: Any) -> np.ndarray:
        raise NotImplementedError

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = True
        return tags


class BagOfWords(_Encoder):
    """How much of a picture lies nearest to each visual word (Csurka et al., 2004).

    Parameters
    ----------
    words : int
        For each of the four kinds of block.
    dimensions : int
        How many numbers PCA leaves of a block.
    random_state : int
    """

    def __init__(self, words: int = 256, dimensions: int = 40, random_state: int = 0) -> None:
        self.words = words
        self.dimensions = dimensions
        self.random_state = random_state

    def _find_words(self, blocks: np.ndarray) -> np.ndarray:
        return find_words(blocks, self.words, self.random_state)

    def _sum_up(self, blocks: np.ndarray, weights: np.ndarray, words: np.ndarray) -> np.ndarray:
        return root_shares(np.bincount(nearest_words(blocks, words), weights, len(words)))


class FisherFeatures(_Encoder):
    """How a picture's blocks differ from each visual word (Perronnin, Sánchez and Mensink, 2010).

    The parameters are those of :class:`BagOfWords`. A vector has 4 × 2 × `words` × `dimensions`
    numbers.
    """

    def __init__(self, words: int = 64, dimensions: int = 80, random_state: int = 0) -> None:
        self.words = words
        self.dimensions = dimensions
        self.random_state = random_state

    def _find_words(self, blocks: np.ndarray) -> Mixture:
        return fit_mixture(blocks, self.words, self.random_state)

    def _sum_up(self, blocks: np.ndarray, weights: np.ndarray, words: Mixture) -> np.ndarray:
        return even_out(*fisher_vector(blocks, weights, words))
