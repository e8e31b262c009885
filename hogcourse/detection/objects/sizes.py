"""The sizes at which to look for an object."""

from dataclasses import dataclass

import numpy as np

SCALE_STEP = 0.84
"""Four levels to an octave are enough, because each box is corrected afterwards."""

FINEST_SCALE = 1.0
"""The fewest pixels of a photo that a cell may span."""


@dataclass(frozen=True)
class SizeRange:
    """The object's `smallest` and `largest` scale in training photos of about `photo_side` pixels.

    A scale is the number of the photo's pixels along one cell of the window.
    """

    smallest: float
    largest: float
    photo_side: float

    def __post_init__(self) -> None:
        if not (0 < self.smallest <= self.largest < np.inf and 0 < self.photo_side < np.inf):
            raise ValueError(f"{self} is no range; use positive numbers, the smallest first.")

    def scales(self, photo_size: tuple[int, int]) -> np.ndarray:
        """The scales to search in a photo of this width and height, finest first.

        A photo of another size may show more of the scene, or the same scene in more pixels.
        The range is widened to allow for both.

        Examples
        --------
        >>> SizeRange(10, 14, 500).scales((500, 500)).round()
        array([10., 12., 14.])
        >>> SizeRange(10, 14, 500).scales((1000, 1000)).round()
        array([10., 12., 14., 17., 20., 24., 28.])
        """
        zoom = np.sqrt(photo_size[0] * photo_size[1]) / self.photo_side
        low = max(self.smallest * min(zoom, 1), FINEST_SCALE)
        high = max(self.largest * max(zoom, 1), low)
        steps = np.ceil(np.log(low / high) / np.log(SCALE_STEP))
        return low / SCALE_STEP ** np.arange(steps + 1)
