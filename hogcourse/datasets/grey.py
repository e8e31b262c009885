"""Pictures as the detectors see them: grey, in eight bits."""

import numpy as np

from ..descriptors.preprocessing import to_grey_bytes
from ..images import ImageSource, load_image


def load_grey(source: ImageSource) -> np.ndarray:
    """Read what :func:`~hogcourse.load_image` reads, as an upright ``(H, W)`` array of uint8.

    Examples
    --------
    >>> load_grey(np.array([[[255, 0, 0], [0, 255, 0]]]))
    array([[ 76, 150]], dtype=uint8)
    """
    is_grey = isinstance(source, np.ndarray) and source.ndim == 2 and source.dtype == np.uint8
    if isinstance(source, np.ndarray) and is_grey and source.size:
        return source
    return to_grey_bytes(load_image(source))
