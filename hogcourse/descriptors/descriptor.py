"""The whole descriptor in one call, as a drop-in for scikit-image's."""

from typing import Any

import numpy as np

from .pipeline import HOGSettings, hog_steps


def hog(
    image: Any,
    orientations: int = 9,
    pixels_per_cell: Any = (8, 8),
    cells_per_block: Any = (3, 3),
    block_norm: Any = "L2-Hys",
    *,
    channel_axis: int | None = None,
) -> np.ndarray:
    """Compute the HOG descriptor of a picture."""
    image = image if channel_axis is None else np.moveaxis(image, channel_axis, -1)
    settings = HOGSettings(
        cell_size=pixels_per_cell, bins=orientations, block_size=cells_per_block, norm=block_norm
    )
    return hog_steps(image, settings).descriptor
