"""The toy explorer of lesson 08: a tree's cuts, and a forest's vote."""

from collections.abc import Iterator

import numpy as np

from ..toys.trees import Cut, Tree, ask_tree, grow_forest, grow_tree
from . import Boxes, Explorer, View, counted, slider, stops
from ._engine.plane import COLOURS, CREDIT, Plane, draggable, two_classes

FEATURES, KINDS = ("roundness", "yellowness"), ("daisy", "dandelion")

_DAISIES = (
    [1.0, 2.2, 1.6, 3.4, 3.0, 4.6, 5.2, 6.4, 7.6, 0.8, 4.0],
    [1.2, 3.0, 5.4, 1.6, 4.6, 3.6, 1.0, 2.4, 1.3, 7.2, 2.6],
)
_DANDELIONS = (
    [2.6, 3.8, 4.9, 5.6, 6.2, 7.0, 7.3, 8.2, 8.6, 9.2, 9.0],
    [8.8, 7.4, 9.0, 6.4, 7.8, 5.0, 8.6, 6.6, 3.3, 4.8, 8.2],
)
POINTS, LABELS = np.hstack([_DAISIES, _DANDELIONS]).T, np.repeat([0, 1], 11)


def explore_forest() -> Explorer:
    """Drag flowers about, and see one tree and a forest learn them again."""
    plane = Plane(FEATURES)

    def draw(depth: int, trees: int, points: np.ndarray) -> View:
        tree, forest = grow_tree(points, LABELS, depth), grow_forest(points, LABELS, trees, depth)
        places = np.concatenate([points, plane.grid])
        votes = np.mean([ask_tree(each, places) for each in forest], axis=0)
        at_points, everywhere = np.split(votes, [len(points)])
        right = [np.sum((shares > 0.5) == LABELS) for shares in (ask_tree(tree, points), at_points)]
        leaves = list(_leaves(tree, np.array([0.0, 0.0, plane.high, plane.high])))
        tints = [
            Boxes(box, COLOURS[share > 0.5], width=0, fill=0.3 * abs(2 * share - 1))
            for box, share in leaves
        ]
        cuts = Boxes([box for box, _ in leaves], "ink", width=1)
        flowers = two_classes(points, LABELS, KINDS)
        first = (
            f"Its first question: is {FEATURES[tree.feature]} above {tree.threshold:.1f}?"
            if isinstance(tree, Cut)
            else "No question can tell these flowers apart."
        )
        return View(
            [
                plane.chart("One tree's cuts", [*tints, cuts, *flowers]),
                plane.chart(
                    f"The vote of a forest of {counted(trees, 'tree')}",
                    [*plane.shading(2 * everywhere - 1), *flowers],
                ),
            ],
            f"The tree has {counted(len(leaves), 'leaf', 'leaves')}. {first}\n"
            f"Of these {len(points)} training flowers, the tree names {right[0]} rightly and the "
            f"forest {right[1]}. Pale places are a close call.",
        )

    controls = {
        "depth": slider("Depth", 1, 6, 1),
        "trees": stops("Trees", [1, 3, 10, 30, 60], 1),
        **draggable(POINTS),
    }
    return Explorer("A tree and a forest", draw, controls, credit=CREDIT)


def _leaves(tree: Tree, box: np.ndarray) -> Iterator[tuple[np.ndarray, float]]:
    """Each leaf's part of a box ``x0, y0, x1, y1``, and its share of class 1."""
    if not isinstance(tree, Cut):
        yield box, tree
        return
    below, above = box.copy(), box.copy()
    below[2 + tree.feature] = above[tree.feature] = tree.threshold
    yield from _leaves(tree.no, below)
    yield from _leaves(tree.yes, above)
