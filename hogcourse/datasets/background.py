"""Pictures that stand for "none of these", while a classifier learns a user's own classes."""

import numpy as np

from .changes import add_noise
from .samples import load_sample


def background_pictures() -> list[np.ndarray]:
    """Pieces of a few sample photos, and plain pictures with and without grain, as RGB ``uint8``.

    Examples
    --------
    >>> len(background_pictures())
    56
    """
    from skimage import data

    rng, pictures = np.random.default_rng(0), []
    photos = [load_sample(name) for name in ("cat", "rocket", "temple", "coffee")]
    for photo in [*photos, data.stereo_motorcycle()[0], np.dstack([data.camera()] * 3)]:
        for share in np.linspace(0.3, 0.99, 6):
            side = int(share * min(photo.shape[:2]))
            top, left = rng.integers(np.subtract(photo.shape[:2], side))
            pictures.append(photo[top : top + side, left : left + side])
    greys = [(level, level, level) for level in (0, 85, 170, 255)]
    for seed, colour in enumerate([*greys, *rng.integers(256, size=(6, 3))]):
        plain = np.full((128, 128, 3), colour, np.uint8)
        pictures += [plain, add_noise(plain, 3, seed).clip(0, 255).astype(np.uint8)]
    return pictures
