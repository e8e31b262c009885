"""Pictures of Dalal and Triggs's window and of its template."""

import numpy as np

from ..descriptors.blocks import average_over_blocks
from ..descriptors.gradients import gradients
from ..descriptors.orientation import magnitude
from .panels import show_pictures
from .raster import glyph_mask
from .style import Figure


def strip(crops: np.ndarray) -> np.ndarray:
    """Lay ``(N, H, W, 3)`` crops side by side, with thin white gaps."""
    return np.hstack(list(np.pad(crops, [(0, 0), (0, 0), (1, 1), (0, 0)], constant_values=255)))


def show_people_template(people: np.ndarray, weights: np.ndarray, title: str = "") -> Figure:
    """Show the mean of ``(N, 128, 64, 3)`` crops and of their edges, beside a template's glyphs.

    The `weights` have the shape of the descriptor's blocks.
    """
    edges = np.mean([magnitude(*gradients(crop.mean(axis=2))) for crop in people], axis=0)
    cells = average_over_blocks(weights)
    full = float(np.quantile(np.abs(cells), 0.995))
    panels = {
        "The mean window": people.mean(axis=0) / 255,
        "The mean gradient magnitude": edges / edges.max(),
        "Edges that raise the score": glyph_mask(cells, 24, full=full),
        "Edges that lower it": glyph_mask(-cells, 24, full=full),
    }
    return show_pictures(panels, title=title)
