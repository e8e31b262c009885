"""The whole Histogram of Oriented Gradients (HOG), on one screen. Read this file first."""

import math

import numpy as np


def hog_with_loops(grey: np.ndarray, cell: int = 16, bins: int = 9) -> np.ndarray:
    """Describe an ``(H, W)`` picture by its edges, as one long vector.

    The numbers are those of ``skimage.feature.hog(grey, bins, (cell, cell), (2, 2))``.
    """
    if grey.ndim != 2 or cell < 1 or bins < 1 or min(grey.shape) < 2 * cell:
        raise ValueError(f"Give a grey picture of 2 × 2 cells or more; got {grey.shape=}, {cell=}.")
    pixels = grey.astype(float)  # in uint8, 3 − 5 would be 254
    height, width = pixels.shape
    rows, columns = height // cell, width // cell

    cells = np.zeros((rows, columns, bins))
    for y in range(rows * cell):
        for x in range(columns * cell):
            # The gradient: how fast brightness changes to the right, and downwards (lesson 02).
            gx = pixels[y, x + 1] - pixels[y, x - 1] if 0 < x < width - 1 else 0
            gy = pixels[y + 1, x] - pixels[y - 1, x] if 0 < y < height - 1 else 0
            # Its magnitude and orientation (lesson 03).
            magnitude, angle = math.hypot(gx, gy), math.degrees(math.atan2(gy, gx)) % 180
            # The pixel votes for its orientation, in its cell's histogram (lesson 04).
            if angle < 180:  # rounding can give exactly 180°, which is in no bin
                cells[y // cell, x // cell, int(angle * bins / 180)] += magnitude / cell**2

    blocks = []
    for row in range(rows - 1):
        for column in range(columns - 1):
            # Each block of 2 × 2 cells is normalised, capped and normalised again (lesson 05).
            block = cells[row : row + 2, column : column + 2]
            block = np.minimum(block / np.sqrt(np.sum(block**2) + 1e-10), 0.2)
            blocks.append(block / np.sqrt(np.sum(block**2) + 1e-10))
    return np.ravel(blocks)
