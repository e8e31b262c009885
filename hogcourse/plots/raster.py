"""Arrays to RGB pictures, quickly enough to follow a slider. Importing this needs NumPy alone."""

from functools import cache

import numpy as np

from ..descriptors.glyphs import glyph_image
from ..descriptors.orientation import angle_range
from ..descriptors.preprocessing import resize

PANEL = 512
"""The side of an explorer's pictures in pixels: about twice what is shown, to stay crisp."""

DIVERGING, SEQUENTIAL = "RdBu_r", "magma"
"""Colour maps for values with a sign, and for amounts."""

# Evenly spaced colours of the maps that Matplotlib knows by these names.
_STOPS = {
    "gray": "000000 ffffff",
    DIVERGING: "053061 2166ac 4393c3 92c5de d1e5f0 f7f7f7 fddbc7 f4a582 d6604d b2182b 67001f",
    SEQUENTIAL: "000004 1d1147 51127c 832681 b73779 e75263 fc8961 fec488 fcfdbf",
}


@cache
def _palette(name: str) -> np.ndarray:
    stops = np.frombuffer(bytes.fromhex(_STOPS[name]), np.uint8).reshape(-1, 3)
    places = np.linspace(0, len(stops) - 1, 256)
    channels = [np.interp(places, range(len(stops)), channel) for channel in stops.T]
    return np.rint(np.column_stack(channels)).astype(np.uint8)


def colourise(
    values: np.ndarray, low: float = 0, high: float = 1, cmap: str = "gray"
) -> np.ndarray:
    """Paint ``(H, W)`` values with a colour map, as ``(H, W, 3)`` of ``uint8``.

    Examples
    --------
    >>> colourise(np.array([[0.0, 2.0]]), 0, 1)[0, :, 0]
    array([  0, 255], dtype=uint8)
    """
    levels = (values.astype(np.float32) - low) * (255 / ((high - low) or 1)) + 0.5
    return _palette(cmap).take(levels.clip(0, 255).astype(np.uint8), axis=0)


def as_bytes(image: np.ndarray) -> np.ndarray:
    """A picture of ``uint8``, or of floats from 0 to 1, as ``uint8``. NaN is black."""
    if image.dtype == np.uint8:
        return image
    return (np.fmin(np.fmax(image, 0), 1, dtype=np.float32) * 255 + 0.5).astype(np.uint8)


def as_rgb(image: np.ndarray) -> np.ndarray:
    """Any grey or colour picture, of ``uint8`` or of floats from 0 to 1, as RGB ``uint8``."""
    image = as_bytes(image)
    return image if image.ndim == 3 else np.stack([image] * 3, axis=2)


def angle_colours(angle: np.ndarray, strength: np.ndarray, *, signed: bool = False) -> np.ndarray:
    """Paint each pixel's direction as a hue, fading to black where `strength` (0 to 1) is low."""
    index = (angle * (256 / angle_range(signed))).astype(int) % 256
    return (wheel_palette().take(index, axis=0) * strength.clip(0, 1)[..., None]).astype(np.uint8)


@cache
def wheel_palette() -> np.ndarray:
    """256 bright colours round a circle, whose quarters differ under colour blindness too."""
    stops = np.array([(240, 228, 66), (225, 90, 20), (120, 90, 230), (86, 200, 245)])
    turn = np.arange(256) / 64
    return np.transpose([np.interp(turn, range(4), stop, period=4) for stop in stops.T]).astype(
        "f4"
    )


def enlarge(image: np.ndarray, side: int = PANEL, *, smooth: bool = False) -> np.ndarray:
    """Scale a picture so that its longer side is `side`; by default its pixels stay square."""
    scale = side / max(image.shape[:2])
    rows, columns = (max(1, round(length * scale)) for length in image.shape[:2])
    return resize(as_rgb(image), (rows, columns), smooth=smooth)


def at_most(image: np.ndarray, side: int) -> np.ndarray:
    """Shrink a picture smoothly, if its longer side is more than `side`."""
    return enlarge(image, side, smooth=True) if max(image.shape[:2]) > side else image


def glyph_mask(
    cells: np.ndarray, size: int, *, signed: bool = False, full: float | None = None
) -> np.ndarray:
    """Draw ``(rows, columns, bins)`` cells as white glyphs on black, ``(H, W)`` of ``uint8``.

    Each is `size` pixels across. `full` is the value that is drawn fully white; by default, that
    of the strongest cells.
    """
    if full is None:
        full = np.percentile(cells.max(axis=2), 90) or cells.max()
    brightness = (cells / (full or 1)).clip(0, 1) ** 0.85  # lift the faint strokes a little
    return glyph_image(255 * brightness, size, signed=signed).astype(np.uint8)
