"""Pictures of nothing in particular, which show a classifier what "none of these" looks like."""

import numpy as np
from PIL import Image, ImageDraw

SIDE, SHAPES = 256, 300
CLUTTER = 32
"""How many of these pictures the shipped classifier learns from."""


def clutter(seed: int) -> np.ndarray:
    """Draw random shapes of every size on top of one another, as RGB ``uint8``.

    This is the dead leaves model (Lee, Mumford and Huang, 2001). Its edges and plain patches are
    about as common, at each size, as those of real photos.

    Examples
    --------
    >>> clutter(0).shape
    (256, 256, 3)
    """
    rng = np.random.default_rng(seed)
    picture, grain = _shapes(rng), np.tile(np.asarray(_shapes(rng).reduce(4)), (4, 4, 1))
    # Some pictures stay as plain as a drawing; the others get the fine texture of a photo.
    return np.array(Image.blend(picture, Image.fromarray(grain), max(0, rng.uniform(-0.3, 0.6))))


def _shapes(rng: np.random.Generator) -> Image.Image:
    # A few hues to a picture, from nearly grey to vivid, each in many shades.
    palette = 1 + rng.normal(0, rng.uniform(0, 0.5), (4, 3))
    shades = rng.uniform(10, 250, (SHAPES, 1)) * palette[rng.integers(4, size=SHAPES)]
    colours = shades.clip(0, 255).astype(int).tolist()
    radii = np.sort(SIDE * rng.uniform(0.01, 0.05) / rng.uniform(0.02, 1, SHAPES))[::-1]
    reach = radii[:, None] * rng.uniform(0.1, 1, (SHAPES, 2))
    centres = rng.uniform(0, SIDE, (SHAPES, 2))
    boxes = np.c_[centres - reach, centres + reach].tolist()
    corners = (centres[:, None] + rng.normal(0, radii[:, None, None], (SHAPES, 3, 2))).tolist()
    picture = Image.new("RGB", (SIDE, SIDE), tuple(colours[-1]))
    pen = ImageDraw.Draw(picture)
    for k, shape in enumerate(rng.choice(3, SHAPES, p=rng.dirichlet([1, 1, 1]))):
        if shape == 2:
            pen.polygon(list(map(tuple, corners[k])), tuple(colours[k]))
        else:
            (pen.ellipse, pen.rectangle)[shape](boxes[k], tuple(colours[k]))
    return picture
