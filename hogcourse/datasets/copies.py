"""Finding the same photo twice, whatever its file is called and whichever way up it is."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from .._support.batches import map_batches
from .._support.caching import cached
from .._support.progress import progress
from ..descriptors.preprocessing import resize
from ..images import ImageSource, load_image
from .collection import with_paths

THUMBNAIL = 32

TOLERANCE = 0.15
"""How far two thumbnails of one photo may differ, as a share of their contrast."""

SAME_SCENE = 0.5
"""A picture this close to one of another class shows the same scene, as from a fixed camera."""

NEIGHBOURS = 16
"""Each thumbnail is compared in full with only this many others."""

Signature = tuple[str, np.ndarray]


class Copies(NamedTuple):
    """Two numbers for each picture.

    Attributes
    ----------
    same : (pictures,) ndarray of int
        Shared by pictures with exactly the same pixels.
    alike : (pictures,) ndarray of int
        Shared also by twins: copies that were resized, compressed again, mirrored or given a
        quarter turn. A cropped or recoloured photo counts as a new one.
    """

    same: np.ndarray
    alike: np.ndarray


def find_copies(pictures: Sequence[ImageSource], labels: np.ndarray | None = None) -> Copies:
    """Number the pictures, so that the copies of one photo share a number.

    Given `labels`, pictures of different classes are never taken for twins.
    """
    return _find_copies(with_paths(pictures), labels)


@cached
def _find_copies(pictures: Sequence[ImageSource], labels: np.ndarray | None) -> Copies:
    return match_signatures(list(map_batches(signature, pictures, "Comparing")), labels)


def signature(picture: ImageSource) -> Signature:
    """A digest of the pixels, and a thumbnail, in which saving again leaves little trace."""
    pixels = np.ascontiguousarray(load_image(picture))
    return f"{pixels.shape}{hashlib.sha256(pixels.data).hexdigest()}", resize(pixels, THUMBNAIL)


def match_signatures(signatures: Sequence[Signature], labels: np.ndarray | None = None) -> Copies:
    """Find the copies among pictures, given the :func:`signature` of each.

    Examples
    --------
    >>> match_signatures([signature(p) for p in (np.tri(9), np.eye(9), np.tri(9).T * 0.99)]).alike
    array([0, 1, 0], dtype=int32)
    """
    digests = [digest for digest, _ in signatures]
    _, first, same = np.unique(digests, return_index=True, return_inverse=True)
    thumbnails = np.array([signatures[index][1] for index in first])
    classes = np.zeros(len(first)) if labels is None else np.asarray(labels)[first]
    links = list(enumerate(first[same]))
    with progress("Looking for copies", len(first), "picture") as bar:
        for index, others in enumerate(_likely_twins(thumbnails)):
            same_class = classes[others] == classes[index]
            twins = others[_are_twins(thumbnails[index], thumbnails[others], same_class)]
            links += [(first[index], twin) for twin in first[twins]]
            bar.update()
    graph = coo_array((np.ones(len(links)), np.transpose(links)), shape=(len(same), len(same)))
    return Copies(same, connected_components(graph, directed=False)[1])


def _eight_poses(square: np.ndarray) -> np.ndarray:
    """The four quarter turns of an array, and those of its mirror image."""
    flips = [square, square[::-1], square[:, ::-1], square[::-1, ::-1]]
    return np.array(flips + [each.swapaxes(0, 1) for each in flips])


def _likely_twins(thumbnails: np.ndarray) -> np.ndarray:
    """Each thumbnail's nearest `NEIGHBOURS`, itself included, by a rough and quick comparison."""
    side = THUMBNAIL // 4
    rough = thumbnails.reshape(-1, side, 4, side, 4, 3).sum(2, np.uint16).sum(3, np.float32)
    # Turning and mirroring only shuffle each pixel among eight places, so sorting undoes them.
    places = _eight_poses(np.arange(side * side).reshape(side, side)).reshape(8, -1)
    places = np.unique(np.sort(places, axis=0), axis=1)
    rows = np.sort(rough.reshape(len(rough), -1, 3)[:, places], axis=1).reshape(len(rough), -1)
    rows = rows.astype(float)
    energy, count = np.sum(rows**2, axis=1), min(NEIGHBOURS, len(rows))
    nearest = np.empty((len(rows), count), int)
    for start in range(0, len(rows), 256):
        distance = energy - 2 * rows[start : start + 256] @ rows.T
        nearest[start : start + 256] = np.argpartition(distance, count - 1)[:, :count]
    return nearest


def _are_twins(thumbnail: np.ndarray, others: np.ndarray, same_class: np.ndarray) -> np.ndarray:
    """Which of the `others` are copies of a thumbnail, in any of its eight poses."""
    # The numbers stay whole, so equal pictures lie at a distance of exactly 0, even flat ones.
    poses = _eight_poses(thumbnail).reshape(8, -1).astype(float)
    rows = others.reshape(len(others), -1).astype(float)
    squares = poses[0] @ poses[0] + np.vecdot(rows, rows) - 2 * (rows @ poses.T).max(axis=1)
    distance = np.sqrt(squares / rows.shape[1])
    contrast = np.sqrt(np.ascontiguousarray(poses[0].reshape(-1, 3).T).var(axis=1).mean())
    allowed = TOLERANCE * contrast
    if np.any(distance[~same_class] < SAME_SCENE * contrast):
        # All shots of one scene look alike, so a copy must be much closer than the others are.
        allowed = min(allowed, np.median(distance) / 2)
    return same_class & (distance <= allowed)
