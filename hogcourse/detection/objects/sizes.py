"""The sizes at which to look for an object."""

from dataclasses import dataclass

import numpy as np

COARSE_STEP = 0.84
"""Four levels to an octave are enough, because each box is corrected afterwards."""

FINEST_SCALE = 1.0
"""The fewest pixels of a photo that a cell may span."""


@dataclass(frozen=True)
class SizeRange:
    """The object's scales in the training photos, which were about `photo_side` pixels across.

    A scale is the number of the photo's pixels along one cell of the window. Three quarters of
    the objects were at least as large as `usual`.
    """

    smallest: float
    usual: float
    largest: float
    photo_side: float

    def __post_init__(self) -> None:
        if not (
            0 < self.smallest <= self.usual <= self.largest < np.inf
            and 0 < self.photo_side < np.inf
        ):
            raise ValueError(f"{self} is no range; use positive numbers, the smallest first.")

    def scales(self, photo_size: tuple[int, int]) -> np.ndarray:
        """The scales to search in a photo of this width and height, finest first.

        A photo of another size may show more of the scene, or the same scene in more pixels.
        The range is widened to allow for both.

        Examples
        --------
        >>> SizeRange(10, 11, 14, 500).scales((500, 500)).round()
        array([10., 12., 14.])
        >>> SizeRange(10, 11, 14, 500).scales((1000, 1000)).round()
        array([10., 12., 14., 17., 20., 24., 28.])
        """
        zoom = self._zoom(photo_size)
        low = max(self.smallest * min(zoom, 1), FINEST_SCALE)
        high = max(self.largest * max(zoom, 1), low)
        steps = np.ceil(np.log(low / high) / np.log(COARSE_STEP))
        return low / COARSE_STEP ** np.arange(steps + 1)

    def handicap(self, scales: np.ndarray, photo_size: tuple[int, int]) -> np.ndarray:
        """What to take off the scores of unusually small boxes: a half for each halving.

        Small windows are by far the most numerous, so they give most of the false alarms.

        Examples
        --------
        >>> SizeRange(4, 10, 40, 500).handicap(np.array([5, 10, 20]), (500, 500))
        array([0.5, 0. , 0. ])
        """
        return np.log2(self.usual * min(self._zoom(photo_size), 1) / scales).clip(min=0) / 2

    def starting_at(self, scale: float, photo_size: tuple[int, int]) -> "SizeRange":
        """The range for one photo, from a `scale` that was asked for, and so has no handicap."""
        largest = max(self.largest * max(self._zoom(photo_size), 1), scale)
        return SizeRange(scale, scale, largest, np.sqrt(photo_size[0] * photo_size[1]))

    def _zoom(self, photo_size: tuple[int, int]) -> float:
        return np.sqrt(photo_size[0] * photo_size[1]) / self.photo_side
