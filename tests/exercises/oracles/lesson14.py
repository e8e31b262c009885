"""Lesson 14's exercises, worked out another way."""

from itertools import combinations, product

from skimage.transform import AffineTransform


def window_box(row, column, scale):
    cells_to_pixels = AffineTransform(scale=6) + AffineTransform(scale=scale).inverse
    return tuple(cells_to_pixels([(column, row), (column + 6, row + 6)]).ravel())


def overlap(a, b):
    one, other = (set(product(range(x0, x1), range(y0, y1))) for x0, y0, x1, y1 in (a, b))
    return len(one & other) / len(one | other)


def keep_best(overlaps, scores, limit):
    """Of all the sets in which no two boxes clash, the one whose scores come first in order."""
    ranked = sorted(range(len(scores)), key=lambda box: -scores[box])
    sets = [boxes for size in range(len(ranked)) for boxes in combinations(ranked, size + 1)]
    peaceful = [s for s in sets if all(overlaps[pair] <= limit for pair in combinations(s, 2))]
    return list(max(peaceful, key=lambda boxes: [scores[box] for box in boxes]))
