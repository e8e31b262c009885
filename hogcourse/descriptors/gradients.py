"""Step 2: how fast brightness changes, to the right (x) and downwards (y)."""

from typing import Literal

import numpy as np

from .._support.validation import one_of

Kernel = Literal["central", "sobel"]
Border = Literal["skip", "repeat", "zeros"]

KERNELS = {
    "central": np.array([[0, 0, 0], [-1, 0, 1], [0, 0, 0]]),
    "sobel": np.array([[-1, 0, 1], [-2, 0, 2], [-1, 0, 1]]),
}
"""The kernels for x. Their transposes are the kernels for y."""


def as_float(image: np.ndarray) -> np.ndarray:
    """The same values as floats, because in ``uint8`` a difference such as 3 − 5 is 254."""
    is_narrow_float = image.dtype.kind == "f" and image.dtype.itemsize <= 4
    return image.astype(np.float32 if is_narrow_float else np.float64, copy=False)


def slide_kernel(image: np.ndarray, kernel: np.ndarray) -> np.ndarray:
    """Lay a kernel on every place where it fits, multiply, and add up.

    Parameters
    ----------
    image : (H, W) or (H, W, C) ndarray of float
    kernel : (h, w) ndarray

    Returns
    -------
    (H − h + 1, W − w + 1) or (H − h + 1, W − w + 1, C) ndarray

    Examples
    --------
    >>> slide_kernel(np.array([[1.0, 1.0, 5.0, 5.0, 5.0]]), np.array([[-1, 0, 1]]))
    array([[4., 4., 0.]])
    """
    rows = image.shape[0] - kernel.shape[0] + 1
    columns = image.shape[1] - kernel.shape[1] + 1
    total = np.zeros_like(image[:rows, :columns])
    # One pass for each weight, not for each pixel: a slice shifts the whole picture at once.
    for (down, right), weight in np.ndenumerate(kernel):
        if weight:
            total += float(weight) * image[down : down + rows, right : right + columns]
    return total


def gradients(
    image: np.ndarray, kernel: Kernel = "central", border: Border = "skip"
) -> tuple[np.ndarray, np.ndarray]:
    """Measure the change in brightness across each pixel.

    Parameters
    ----------
    image : (H, W) or (H, W, C) ndarray
    kernel : {"central", "sobel"}
        The central difference is right minus left. Sobel also smooths along the edge.
    border : {"skip", "repeat", "zeros"}
        What to do where a neighbour is missing: report no change, repeat the outermost
        pixel, or pretend that the outside is black (which invents an edge).

    Returns
    -------
    gx, gy : ndarray of float, shaped like `image`
        Positive where the picture gets brighter to the right, and downwards.

    Examples
    --------
    >>> gx, gy = gradients(np.array([[10, 10, 50, 50]] * 3))
    >>> gx[1]
    array([ 0., 40., 40.,  0.])
    """
    one_of(kernel, KERNELS, "kernel")
    one_of(border, ("skip", "repeat", "zeros"), "border")
    margins = [(1, 1), (1, 1)] + [(0, 0)] * (image.ndim - 2)
    padded = np.pad(as_float(image), margins, "constant" if border == "zeros" else "edge")
    gx = slide_kernel(padded, KERNELS[kernel])
    gy = slide_kernel(padded, KERNELS[kernel].T)
    if border == "skip":
        gx[:, [0, -1]] = 0
        gy[[0, -1], :] = 0
    return gx, gy
