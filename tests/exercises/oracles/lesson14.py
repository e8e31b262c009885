"""Lesson 14's exercises, worked out another way."""

from itertools import combinations

from matplotlib.transforms import Bbox
from skimage.transform import AffineTransform


def window_box(row, column, scale):
    cells_to_pixels = AffineTransform(scale=6) + AffineTransform(scale=scale).inverse
    return tuple(cells_to_pixels([(column, row), (column + 6, row + 6)]).ravel())


def overlap(a, b):
    one, other = Bbox.from_extents(*a), Bbox.from_extents(*b)
    shared = Bbox.intersection(one, other) or Bbox.from_extents(0, 0, 0, 0)
    return shared.size.prod() / (one.size.prod() + other.size.prod() - shared.size.prod())


def keep_best(overlaps, scores, limit):
    """Of all the sets in which no two boxes clash, the one whose scores come first in order."""
    ranked = sorted(range(len(scores)), key=lambda box: -scores[box])
    sets = [boxes for size in range(len(ranked)) for boxes in combinations(ranked, size + 1)]
    peaceful = [s for s in sets if all(overlaps[pair] <= limit for pair in combinations(s, 2))]
    return list(max(peaceful, key=lambda boxes: [scores[box] for box in boxes]))
