"""The toy explorer of lesson 10: the margin, C and a kernel."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ..toys.svm import fit_svm, linear_kernel, rbf_kernel
from . import Explorer, Mark, Points, View, choice, counted, stops
from ._engine.plane import CREDIT, Plane, draggable, two_classes, xy

KERNELS: dict[str, Callable[..., np.ndarray]] = {
    "linear": linear_kernel,
    "RBF, wide (γ = 0.1)": partial(rbf_kernel, gamma=0.1),
    "RBF, narrow (γ = 1)": partial(rbf_kernel, gamma=1),
}

_MINUS = [1.0, 1.4, 2.2, 2.6, 3.6, 4.4, 0.8, 3.0], [1.4, 5.6, 3.2, 5.4, 3.8, 1.2, 3.6, 1.6]
_PLUS = [5.4, 6.2, 7.0, 7.6, 8.6, 9.0, 7.0, 8.8], [7.6, 5.6, 8.8, 3.4, 5.0, 8.4, 6.8, 6.6]
POINTS, SIGNS = np.hstack([_MINUS, _PLUS]).T, np.repeat([-1, 1], 8)


def explore_margin() -> Explorer:
    """Drag points about, and see where a support vector machine puts its boundary."""
    plane = Plane()

    def draw(kernel: str, C: float, points: np.ndarray) -> View:
        alike = KERNELS[kernel]
        likeness = alike(points, points)
        votes, offset = fit_svm(likeness, SIGNS, C)
        support = votes != 0
        scores = alike(plane.grid, points[support]) @ votes[support] + offset
        lead = SIGNS * (likeness @ votes + offset)
        marks: list[Mark] = [
            *plane.shading(scores),
            plane.contour(scores, 0),
            *(plane.contour(scores, level, faint=True) for level in (-1, 1)),
            Points(*xy(points[support]), "green", size=24, opacity=0.55, name="support vector"),
            *two_classes(points, SIGNS > 0, ("class −1", "class +1")),
        ]
        length = np.linalg.norm(votes @ points)
        width = f" The margin is {2 / length:.1f} wide." if kernel == "linear" and length else ""
        return View(
            [plane.chart("The boundary, and the margin's two edges", marks)],
            f"{counted(int(support.sum()), 'support vector')} of {len(points)} points.{width}\n"
            f"Past their own edge of the margin: {np.sum(lead < 0.999)}. "
            f"On the wrong side of the boundary: {np.sum(lead <= 0)}.",
        )

    controls = {
        "kernel": choice("Kernel", list(KERNELS)),
        "C": stops("C", [0.01, 0.1, 1, 10, 100], 100),
        **draggable(POINTS),
    }
    return Explorer("A support vector machine", draw, controls, credit=CREDIT)
