"""Finding the pictures that come from one photo, or from one moment of a video.

*Twins* are copies that were resized, compressed again, mirrored or given a quarter turn.
*Relatives* may also be brightened, tilted or slightly cropped, or be consecutive frames.
"""

import hashlib
import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.cluster.hierarchy import DisjointSet

from .._support.batches import map_batches
from .._support.caching import cached
from .._support.progress import progress
from ..descriptors.preprocessing import resize
from ..images import ImageSource, load_image
from .collection import with_paths
from .sketches import (
    SIDE,
    aligned_distances,
    box_mask,
    eight_poses,
    halve,
    outlines,
    plainness,
    sketch,
)

TOLERANCE = 0.15
"""How far the thumbnails of twins may differ, as a share of their contrast."""

SAME_SCENE, SAME_OBJECTS = 0.5, 0.75
"""How far the sketches of relatives may differ: as a whole, and within their boxes."""

PLAIN = 0.6
"""A picture with no detail in more than this share of it shows one thing on a plain ground.
Such pictures are not aligned, because any two letters A on white paper would then match."""

NEIGHBOURS, ALIGNING_STEPS = 12, 12
"""Each picture is compared in full with only so many others, in so many steps."""

_ROBOFLOW_NAME = re.compile(r"\.rf\.[0-9a-z]+\.\w+$")


class Signature(NamedTuple):
    """What is compared of a picture.

    Attributes
    ----------
    digest : str
        Of the exact pixels.
    thumbnail : (3, 32, 32) ndarray of uint8
    layers : (1 or 2, 32, 32) ndarray
        Its sketch and, if it comes with boxes, the part of that sketch within them.
    plainness : float
        The share of it that has no detail. It is 1 if the picture is smaller than a thumbnail.
    """

    digest: str
    thumbnail: np.ndarray
    layers: np.ndarray
    plainness: float


class Copies(NamedTuple):
    """Two numbers for each picture.

    Attributes
    ----------
    same : (pictures,) ndarray of int
        Shared by pictures with exactly the same pixels.
    alike : (pictures,) ndarray of int
        Shared also by twins. A cropped or recoloured photo counts as a new one.
    """

    same: np.ndarray
    alike: np.ndarray


def signature(picture: ImageSource, boxes: np.ndarray | None = None) -> Signature:
    """Read a picture, which may have ``(N, 4)`` boxes round its objects."""
    pixels = np.ascontiguousarray(load_image(picture))
    thumbnail = resize(pixels, SIDE)
    plain_share = plainness(thumbnail)
    layers = [sketch(thumbnail, plain_share)]
    if boxes is not None:
        layers.append(layers[0] * box_mask(boxes * SIDE / (pixels.shape[1::-1] * 2)))
    plain = plain_share if max(pixels.shape) >= SIDE else 1
    digest = f"{pixels.shape}{hashlib.sha256(pixels.data).hexdigest()}"
    return Signature(digest, np.moveaxis(thumbnail, 2, 0), np.array(layers), plain)


class Album:
    """Pictures to search, known only by their `digests` and ``(N, layers, 16, 16)`` `sketches`."""

    def __init__(self, digests: ArrayLike = (), sketches: ArrayLike = ()) -> None:
        self.digests, self.sketches = np.asarray(digests, str), np.asarray(sketches, np.float32)

    @classmethod
    def of(cls, signatures: Sequence[Signature]) -> "Album":
        """Keep no more of each picture than a search needs."""
        return cls([one.digest for one in signatures], [halve(one.layers) for one in signatures])

    def has_relative(self, own: Signature) -> bool:
        """Whether a picture, or a relative of it, is here."""
        if own.digest in self.digests or not len(self.sketches):
            return own.digest in self.digests
        _, distances = self.compare(own, align=own.plainness <= PLAIN)
        return bool(np.any(_are_relatives(own, distances) & _stand_out(distances)))

    def compare(
        self, own: Signature, is_rival: np.ndarray | None = None, *, align: bool
    ) -> tuple[np.ndarray, np.ndarray]:
        """The indices of the pictures most like one, and their ``(N, layers)`` distances from it.

        They include the likest of those that the mask `is_rival` marks.
        """
        poses = eight_poses(own.layers)
        likeness = outlines(halve(poses)) @ self._outlines.T
        order = np.argsort(-likeness.max(axis=0))
        rivals = order[:0] if is_rival is None else order[is_rival[order]]
        near = np.union1d(order[:NEIGHBOURS], rivals[:1])
        posed = poses[likeness[:, near].argmax(axis=0)]
        return near, aligned_distances(posed, self.sketches[near], ALIGNING_STEPS if align else 0)

    @cached_property
    def _outlines(self) -> np.ndarray:
        return outlines(self.sketches)


def find_copies(pictures: Sequence[ImageSource], labels: np.ndarray | None = None) -> Copies:
    """Number the pictures, so that the copies of one photo share a number.

    Given `labels`, pictures of different classes are never taken for twins.
    """
    return _find_copies(with_paths(pictures), labels)


@cached
def _find_copies(pictures: Sequence[ImageSource], labels: np.ndarray | None) -> Copies:
    signatures = list(map_batches(signature, pictures, "Reading"))
    same = np.unique([each.digest for each in signatures], return_inverse=True)[1]
    return Copies(same, group_relatives(signatures, labels, only_twins=True))


def group_relatives(
    signatures: Sequence[Signature],
    labels: np.ndarray | None = None,
    names: Sequence[str] = (),
    *,
    only_twins: bool = False,
) -> np.ndarray:
    """Number the pictures from 0, so that relatives, and their relatives, share a number.

    Pictures with different class `labels` are no relatives. The files' `names` can show some that
    are: Roboflow calls each altered copy of a photo ``NAME_jpg.rf.HASH.jpg``.

    Examples
    --------
    >>> group_relatives([signature(p) for p in (np.tri(9), np.eye(9), np.tri(9).T * 0.99)])
    array([0, 1, 0])
    """
    album, indices = Album.of(signatures), range(len(signatures))
    classes = np.zeros(len(signatures)) if labels is None else np.asarray(labels)

    def relatives(index: int) -> np.ndarray:
        own, is_rival = signatures[index], classes != classes[index]
        align = own.plainness <= PLAIN and not only_twins
        near, distances = album.compare(own, is_rival, align=align)
        are_kin = _are_twins(own.thumbnail, np.array([signatures[k].thumbnail for k in near]))
        if len(own.layers) > 1:  # A fixed camera's thumbnails can be alike with any objects.
            are_kin &= distances[:, 1] < SAME_OBJECTS
        if not only_twins:
            are_kin |= _are_relatives(own, distances)
        return near[are_kin & _stand_out(distances, is_rival[near]) & ~is_rival[near]]

    groups, first = DisjointSet(indices), dict[object, int]()
    with progress("Looking for copies", len(signatures), "picture") as bar:
        for index, own in enumerate(signatures):
            for other in (*relatives(index), first.setdefault(own.digest, index)):
                groups.merge(index, other)
            bar.update()
    for index, name in enumerate(names):
        source, *is_exported = _ROBOFLOW_NAME.split(PurePath(name).name)
        if is_exported:
            groups.merge(index, first.setdefault((source, classes[index]), index))
    numbers: dict[int, int] = {}
    return np.array([numbers.setdefault(groups[index], len(numbers)) for index in indices])


def _are_twins(thumbnail: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Which of the `others` are copies of a thumbnail, in any of its eight poses."""
    # The numbers stay whole, so equal pictures lie at a distance of exactly 0, even flat ones.
    poses = eight_poses(thumbnail).reshape(8, -1).astype(float)
    rows = others.reshape(len(others), -1).astype(float)
    squares = poses[0] @ poses[0] + np.vecdot(rows, rows) - 2 * (rows @ poses.T).max(axis=1)
    return squares / rows.shape[1] <= TOLERANCE**2 * thumbnail.var(axis=(1, 2)).mean()


def _are_relatives(own: Signature, distances: np.ndarray) -> np.ndarray:
    """Judge ``(N, layers)`` distances. The plainer a picture, the more look like it by chance."""
    whole, objects = distances[:, 0], distances[:, -1]
    allowed = SAME_SCENE
    if np.ptp(own.layers[0]) < 0.01:  # Blank pictures have no pattern to share.
        allowed = 0
    elif own.plainness > PLAIN and len(own.layers) == 1:
        allowed = 0.15
    elif own.plainness > 0.15:  # A relative must be far closer than the mere look-alikes.
        allowed = np.clip(np.median(whole) / 2.5, 0.2, SAME_SCENE)
    return (whole < allowed) & (objects < SAME_OBJECTS)


def _stand_out(distances: np.ndarray, is_rival: np.ndarray | bool = False) -> np.ndarray:
    """If a scene recurs with other classes or objects in it, only its closest shots count."""
    whole, objects = distances[:, 0], distances[:, -1]
    is_fixed_view = np.any((whole < SAME_SCENE) & (is_rival | (objects > SAME_SCENE)))
    return objects <= (np.median(objects) / 2 if is_fixed_view else np.inf)
