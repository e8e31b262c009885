"""Pictures of random overlapping discs, which have edges much like a photo's but show nothing."""

import numpy as np


def draw_discs(side: int, seed: int = 0, count: int = 150) -> np.ndarray:
    """Drop grey discs of many sizes on one another, as a ``(side, side)`` array of ``uint8``.

    This is known as the dead leaves model. Small discs are commoner than large ones.

    Examples
    --------
    >>> draw_discs(48).shape
    (48, 48)
    """
    rng = np.random.default_rng(seed)
    y, x = np.ogrid[:side, :side]
    grey = np.full((side, side), 128.0)
    for radius in np.geomspace(side / 2, side / 60, count):
        (centre_y, centre_x), shade = rng.uniform(0, side, 2), rng.uniform(20, 235)
        cover = np.clip(radius - np.sqrt((y - centre_y) ** 2 + (x - centre_x) ** 2), 0, 1.5) / 1.5
        grey += cover * (shade - grey)
    return (grey + rng.normal(0, 1, grey.shape)).round().astype(np.uint8)
