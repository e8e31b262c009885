"""How alike two descriptors are."""

import numpy as np


def cosine_similarity(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Compare vectors along the last axis: 1 if they point the same way, 0 at right angles.

    Two vectors of zeros count as alike.

    Examples
    --------
    >>> cosine_similarity(np.array([[3, 4], [0, 2]]), np.array([[6, 8], [5, 0]]))
    array([1., 0.])
    """
    length_a, length_b = np.linalg.norm(a, axis=-1), np.linalg.norm(b, axis=-1)
    lengths = length_a * length_b
    cosine = np.vecdot(a, b, dtype=float) / np.where(lengths > 0, lengths, 1)
    return cosine + (length_a + length_b == 0)
