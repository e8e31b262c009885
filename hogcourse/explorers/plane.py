"""The plane of draggable examples that the toy explorers of lessons 13 and 15 share."""

from collections.abc import Callable, Sequence

import numpy as np

from . import Axis, Chart, Drag, Mark, Points, Raster


def plane(
    title: str,
    axes: tuple[Axis, Axis],
    points: np.ndarray,
    labels: np.ndarray,
    score: Callable[[np.ndarray], np.ndarray],
    lines: Sequence[Mark] = (),
) -> Chart:
    """Faces and other examples, on orange where `score` is above 0 and on blue where it is not."""
    across, up = axes
    shares = (np.arange(64) + 0.5) / 64
    x, y = np.meshgrid(*(axis.low + shares * (axis.high - axis.low) for axis in axes))
    scores = score(np.column_stack([x.ravel(), y.ravel()])).reshape(x.shape)[::-1]
    marks = [
        Raster((4 * scores).clip(0, 1), colour="orange", opacity=0.25, smooth=True),
        Raster((-4 * scores).clip(0, 1), colour="blue", opacity=0.2, smooth=True),
        *lines,
        *examples(points[:, 0], points[:, 1], labels, named=True),
    ]
    drag = Drag("points", (across.high - across.low) / 40, hint="Drag a point")
    return Chart(title, across, up, marks, equal=True, gesture=drag)


def examples(x: np.ndarray, y: np.ndarray, labels: np.ndarray, *, named: bool) -> list[Mark]:
    """Orange dots for the faces, and blue squares for the rest."""
    face = labels > 0
    return [
        Points(x[face], y[face], "orange", size=11, name="face" * named),
        Points(x[~face], y[~face], "blue", shape="square", size=10, name="no face" * named),
    ]
