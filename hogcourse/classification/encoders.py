"""Transformers that learn a vocabulary of dense blocks, and describe pictures in its words."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np
from sklearn.utils.validation import check_is_fitted

from .._support.batches import map_batches
from .._support.validation import positive_int
from ..descriptors.dense import KINDS, cut_blocks, dense_levels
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

    def shorten(self, tables: Sequence[np.ndarray]) -> np.ndarray:
        """Join tables of blocks into one of ``(blocks, dimensions)``."""
        short = np.concatenate([blocks @ self.directions for blocks in tables])
        short -= self.mean @ self.directions
        return short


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
    vocabularies_: list[Vocabulary]

    def fit(self, X: Any, y: Any = None) -> Self:
        """Learn the vocabularies from a sample of these pictures' blocks. Labels are not used."""
        fit_together([self], X)
        return self

    def describe(self, image: ImageSource) -> np.ndarray:
        """Turn one picture into one vector of length 1, in which each kind has an equal part."""
        check_is_fitted(self)
        return describe_together([self], image)[0]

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


def fit_together(encoders: Sequence[_Encoder], X: Any) -> None:
    """Fit encoders on one sample of blocks, which is drawn with the first one's seed."""
    for encoder in encoders:
        positive_int(encoder.words, "words")
        positive_int(encoder.dimensions, "dimensions")
    pictures, seed = as_pictures(X), encoders[0].random_state
    order = np.random.default_rng(seed).permutation(len(pictures))
    chosen = [pictures[index] for index in order[:SAMPLE_PICTURES]]
    samples = map_batches(partial(sample_blocks, seed=seed), chosen, "Sampling blocks")
    by_kind = list(zip(*samples, strict=True))
    for encoder in encoders:
        learnt = map_batches(encoder._learn, by_kind, "Learning words", batch_size=1, unit="kind")
        encoder.vocabularies_ = list(learnt)


def describe_together(encoders: Sequence[_Encoder], image: ImageSource) -> list[np.ndarray]:
    """Each fitted encoder's vector for a picture, whose blocks are cut only once."""
    levels = dense_levels(image)
    weights = np.concatenate([level.weights for level in levels])
    vectors: list[list[np.ndarray]] = [[] for _ in encoders]
    for number, kind in enumerate(KINDS.values()):
        blocks = [cut_blocks(level, kind) for level in levels]
        for encoder, parts in zip(encoders, vectors, strict=True):
            vocabulary = encoder.vocabularies_[number]
            parts.append(encoder._sum_up(vocabulary.shorten(blocks), weights, vocabulary.words))
    return [np.concatenate(parts, dtype=np.float32) / len(parts) ** 0.5 for parts in vectors]
