"""The explorer of one pixel's vote in lesson 16. It needs NumPy alone."""

import numpy as np

from .._support.wording import counted
from ..descriptors.cells import bin_centres, bin_shares
from ..descriptors.dalal_triggs import side_weights
from ._engine.explorer import Explorer
from ._engine.gestures import Pick
from ._engine.inputs import slider, state, stops, switch
from ._engine.marks import Boxes, Labels, Mark, Points
from ._engine.parts import bars, segments
from ._engine.view import Axis, Chart, Picture, View

_CELL_NAMES = ["top left", "top right", "bottom left", "bottom right"]


def explore_block_vote() -> Explorer:
    """One pixel in a block of 16 × 16, and the shares into which its vote is split."""

    def draw(
        angle: int, sigma: float | None, interpolate: bool, place: tuple[float, float]
    ) -> View:
        x, y = map(int, place)
        side, of_bins = side_weights(8, sigma, interpolate), np.zeros(9)
        for index, share in bin_shares(np.array(angle), 9, interpolate=interpolate):
            of_bins[index] += share
        of_cells = 100 * np.outer(side[:, y], side[:, x]).ravel()
        votes = np.outer(of_cells, of_bins)
        marks: list[Mark] = [
            segments([8, 0], [0, 8], [8, 16], [16, 8], "sky"),
            Points([4, 12, 4, 12], [4, 4, 12, 12], "sky", shape="cross"),
            Boxes([x, y, x + 1, y + 1], "orange", width=3),
        ]
        pick = Pick("place", hint="Click a pixel", snapped=(x + 0.5, y + 0.5))
        gaps = np.pad(votes, [(0, 0), (1, 1)]).ravel()
        totals = [f"{share:.0f}%" for share in of_cells]
        middles = 11 * np.arange(4) + 5.5
        chart = Chart(
            "The block's 36 numbers",
            Axis("nine bins for each cell", 0, 44, middles, _CELL_NAMES),
            Axis("share of the pixel's magnitude (%)", 0, 110, [0, 25, 50, 75, 100]),
            [
                segments([11, 22, 33], 0, [11, 22, 33], 110, "grey", width=1),
                bars(np.arange(45), gaps, "orange"),
                Labels(middles, [105] * 4, totals),
            ],
            aspect=1.7,
            alt=", ".join(map(" ".join, zip(_CELL_NAMES, totals, strict=True))),
        )
        centres = " and ".join(f"{centre:.0f}°" for centre in bin_centres(9)[of_bins > 0])
        return View(
            [
                Picture(
                    "Each pixel's say in the top left cell",
                    np.outer(side[0], side[0]),
                    marks,
                    gesture=pick,
                ),
                chart,
            ],
            f"The pixel at x = {x}, y = {y} casts {counted(int(np.count_nonzero(votes)), 'share')}"
            f", into the bins centred on {centres}.\n"
            f"They add up to {votes.sum():.0f}% of its magnitude.",
        )

    controls = {
        "angle": slider("Angle (°)", 0, 179, 35),
        "sigma": stops("Gaussian σ", {"2": 2, "4": 4, "8": 8, "16": 16, "none": None}, 8),
        "interpolate": switch("Interpolate", True),
        "place": state((5.5, 6.5)),
    }
    return Explorer("One pixel's vote in one block", draw, controls)
