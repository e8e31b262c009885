"""Finding the same photo twice, whatever its file is called."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack
from scipy.sparse.csgraph import connected_components

from .._support.batches import map_batches
from .._support.caching import cached
from ..descriptors.preprocessing import resize
from ..images import ImageSource, load_image
from .collection import with_paths

THUMBNAIL = 32

TOLERANCE = 0.15
"""How far two thumbnails of one photo may differ, as a share of their contrast."""

Signature = tuple[str, np.ndarray]


class Copies(NamedTuple):
    """Two numbers for each picture.

    Attributes
    ----------
    same : (pictures,) ndarray of int
        Shared by pictures with exactly the same pixels.
    alike : (pictures,) ndarray of int
        Shared also by copies that were resized or compressed again. A cropped, mirrored or
        recoloured photo counts as a new one.
    """

    same: np.ndarray
    alike: np.ndarray


def find_copies(pictures: Sequence[ImageSource]) -> Copies:
    """Number the pictures, so that the copies of one photo share a number."""
    return _find_copies(with_paths(pictures))


@cached
def _find_copies(pictures: Sequence[ImageSource]) -> Copies:
    return match_signatures(list(map_batches(signature, pictures, "Comparing")))


def signature(picture: ImageSource) -> Signature:
    """A digest of the pixels, and a thumbnail, in which saving again leaves little trace."""
    pixels = np.ascontiguousarray(load_image(picture))
    return f"{pixels.shape}{hashlib.sha256(pixels.data).hexdigest()}", resize(pixels, THUMBNAIL)


def match_signatures(signatures: Sequence[Signature]) -> Copies:
    """Find the copies among pictures, given the :func:`signature` of each.

    Examples
    --------
    >>> match_signatures([signature(p) for p in (np.eye(9), np.tri(9), np.eye(9) * 0.99)]).alike
    array([0, 1, 0], dtype=int32)
    """
    digests, thumbnails = zip(*signatures, strict=True)
    # Whole numbers, so that equal pictures lie at a distance of exactly 0, even flat ones.
    pixels = np.array(thumbnails, dtype=float).reshape(len(thumbnails), -1)
    energy = np.einsum("ij,ij->i", pixels, pixels)
    contrast = np.array([each.var(axis=(0, 1)).mean() for each in thumbnails])
    allowed = TOLERANCE**2 * contrast * pixels.shape[1]
    matches = []
    for start in range(0, len(pixels), 512):
        rows = slice(start, start + 512)
        squared_distance = energy[rows, None] + energy - 2 * (pixels[rows] @ pixels.T)
        matches.append(csr_array(squared_distance <= allowed[rows, None]))
    same = np.unique(digests, return_inverse=True)[1]
    return Copies(same, connected_components(vstack(matches), directed=False)[1])
