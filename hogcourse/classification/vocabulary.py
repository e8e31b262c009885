"""Visual words, and two ways to sum a picture up in them: a count, and a Fisher vector.

Blocks are rows. Words come first in `memberships`, because NumPy sums down columns fastest.
"""

from typing import NamedTuple

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA

SOFTNESS = 2.0
"""Sharing a block more widely than the mixture itself would makes for steadier vectors."""


class Mixture(NamedTuple):
    """Words as bell curves: ``(words,)`` shares, and ``(words, dimensions)`` of the others."""

    shares: np.ndarray
    means: np.ndarray
    variances: np.ndarray


def main_directions(blocks: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The blocks' mean, and the `count` directions in which they vary most, as columns (PCA)."""
    with np.errstate(invalid="ignore"):  # flat pictures have no variance to apportion
        pca = PCA(min(count, *blocks.shape), svd_solver="covariance_eigh").fit(blocks)
    return pca.mean_, np.ascontiguousarray(pca.components_.T)


def find_words(blocks: np.ndarray, words: int, seed: int = 0, rounds: int = 10) -> np.ndarray:
    """Cluster the blocks with k-means, and return the ``(words, dimensions)`` centres."""
    if words > len(blocks):
        raise ValueError(f"words is {words}, but there are only {len(blocks)} blocks; use fewer.")
    # A trace of noise tells equal blocks apart, such as those of a plain background.
    noise = np.random.default_rng(seed).standard_normal(blocks.shape, np.float32) / 1000
    means = KMeans(words, init="random", n_init=1, max_iter=rounds, random_state=seed)
    return means.fit(blocks + noise).cluster_centers_


def closeness(rows: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """``(rows, centres)``: larger for a nearer centre, and quicker to find than the distances."""
    # |row − centre|² = |row|² − 2 × (row·centre − |centre|² / 2), and this is the bracket.
    products = rows @ centres.T
    products -= np.sum(centres**2, axis=1) / 2
    return products


def nearest_words(blocks: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """The number of the nearest centre to each block.

    Examples
    --------
    >>> nearest_words(np.array([[0.0], [9.0], [6.0]]), np.array([[1.0], [8.0]]))
    array([0, 1, 1])
    """
    return closeness(blocks, centres).argmax(axis=1)


def memberships(blocks: np.ndarray, mixture: Mixture, softness: float = 1.0) -> np.ndarray:
    """How much each block belongs to each word, as ``(words, blocks)``. Columns sum to 1."""
    shares, means, variances = mixture
    # The log of each bell curve, with its square multiplied out into two matrix products.
    fit = (means / variances) @ blocks.T
    fit -= (0.5 / variances) @ (blocks**2).T
    fit += (np.log(shares) - 0.5 * np.sum(means**2 / variances + np.log(variances), 1))[:, None]
    fit -= fit.max(axis=0)
    fit /= softness
    belonging = np.exp(np.maximum(fit, -30, out=fit), out=fit)  # tinier numbers are very slow
    belonging /= belonging.sum(axis=0)
    return belonging


def fit_mixture(blocks: np.ndarray, words: int, seed: int = 0, rounds: int = 12) -> Mixture:
    """Fit bell curves to the blocks by turns: share the blocks out, then measure each word.

    This is expectation-maximisation. scikit-learn's ``GaussianMixture`` takes about twice as long.
    """
    spread = blocks.var(axis=0) + 1e-6
    centres = find_words(blocks[: max(20_000, words)], words, seed, rounds=5)
    mixture = Mixture(
        np.full(words, 1 / words, blocks.dtype), centres, np.tile(spread / 2, (words, 1))
    )
    for _ in range(rounds):
        belonging = memberships(blocks, mixture)
        counts = belonging.sum(axis=1, keepdims=True) + 1e-3
        means = belonging @ blocks / counts
        variances = np.maximum(belonging @ blocks**2 / counts - means**2, 0) + spread / 100
        mixture = Mixture(counts[:, 0] / counts.sum(), means, variances)
    return mixture


def fisher_vector(
    blocks: np.ndarray, weights: np.ndarray, mixture: Mixture, softness: float = SOFTNESS
) -> tuple[np.ndarray, np.ndarray]:
    """Say how a picture's blocks differ from each word: to which side, and how widely.

    Parameters
    ----------
    blocks : (blocks, dimensions) ndarray
    weights : (blocks,) ndarray, which sums to 1
    mixture : Mixture
    softness : float

    Returns
    -------
    differences : (words, 2 × dimensions) ndarray
    use : (words,) ndarray
        How much the picture uses each word; 1 is usual.
    """
    shares, means, variances = mixture
    belonging = memberships(blocks, mixture, softness) * weights
    counts = belonging.sum(axis=1, keepdims=True)
    sums, sums_of_squares = belonging @ blocks, belonging @ blocks**2
    shift = (sums - counts * means) / np.sqrt(variances)
    spread = (sums_of_squares - 2 * means * sums + counts * means**2) / variances - counts
    differences = np.hstack([shift, spread / 2**0.5]) / np.sqrt(shares)[:, None]
    return differences, counts[:, 0] / shares


def even_out(differences: np.ndarray, use: np.ndarray) -> np.ndarray:
    """Keep a much-repeated word, such as grass, from drowning the rest; give a length of 1."""
    damped = (differences / np.sqrt(use + 0.02)[:, None]).ravel()
    rooted = np.sign(damped) * np.sqrt(np.abs(damped))
    return rooted / (np.linalg.norm(rooted) or 1)
