"""Features for pictures in which position matters, such as digits, signs or a fixed view."""

import numpy as np

from ..descriptors.blocks import group_blocks, normalize_blocks
from ..descriptors.pipeline import HOGSettings, hog_steps
from ..descriptors.preprocessing import resize
from ..images import ImageSource, load_image
from .transformers import PictureFeatures, root_shares

SIDE, SHADES = 64, 5
EDGE_COLUMNS = 7 * 7 * 4 * 9 + 3 * 3 * 4 * 18
"""The numbers of the two HOGs come first. Unlike the others, they hardly change with the light."""

_HOG = HOGSettings(
    cell_size=8, bins=18, signed=True, interpolate_angle=True, interpolate_position=True, stride=8
)


class LayoutFeatures(PictureFeatures):
    """Where a picture's edges and colours are, at 64 × 64 pixels. Nothing is mirrored or turned.

    There are four parts of about equal length: a HOG of 8-pixel cells, a signed HOG of 16-pixel
    cells, a histogram of 125 colours, and the picture itself at 8 × 8 pixels.

    Examples
    --------
    >>> LayoutFeatures().transform([np.eye(8)]).shape
    (1, 2729)
    """

    def describe(self, image: ImageSource) -> np.ndarray:
        """Turn one picture into its four parts, end to end."""
        small = resize(load_image(image), SIDE)
        # The readable steps are quick enough at this size, and spare `train` the wait for Numba.
        cells = hog_steps(small, _HOG).cells
        fine = cells[..., :9] + cells[..., 9:]
        coarse = cells.reshape(4, 2, 4, 2, -1).sum(axis=(1, 3))
        edges = [normalize_blocks(group_blocks(each)).ravel() for each in (fine, coarse)]
        colours = (small // (256 // SHADES + 1)).reshape(-1, 3) @ [SHADES**2, SHADES, 1]
        tiny = resize(small, 8).ravel() / 255
        parts = [
            *(each / (np.linalg.norm(each) or 1) for each in edges),
            root_shares(np.bincount(colours, minlength=SHADES**3)),
            tiny / np.sqrt(tiny.size),
        ]
        return np.concatenate(parts, dtype=np.float32)


def edges_line_up(table: np.ndarray, labels: np.ndarray, others: np.ndarray) -> bool:
    """Whether the pictures of a class have their edges in like places, as letters do.

    Photos of flowers do not, and then nothing but colour would tell them from `others`. Both
    tables hold :class:`LayoutFeatures`.
    """
    edges = table[:, :EDGE_COLUMNS]
    means = np.array([edges[labels == k].mean(axis=0) for k in range(labels.max() + 1)])
    from_own = np.sum((edges - means[labels]) ** 2)
    from_others = np.sum((edges - others[:, :EDGE_COLUMNS].mean(axis=0)) ** 2)
    return bool(from_own < 0.45 * from_others)
