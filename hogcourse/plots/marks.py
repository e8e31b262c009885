"""Arrows, numbers and a colour wheel, drawn with Pillow for the explorers."""

from functools import cache, lru_cache

import numpy as np
from PIL import Image, ImageDraw

from ..descriptors.orientation import magnitude, orientation
from .raster import PANEL, angle_colours, as_rgb, enlarge, font
from .style import YELLOW


def draw_arrows(
    image: np.ndarray, tails: np.ndarray, vectors: np.ndarray, colour: str = YELLOW, width: int = 3
) -> np.ndarray:
    """Draw arrows on a copy of a picture. `tails` and `vectors` are ``(N, 2)``, as x and y."""
    picture = Image.fromarray(as_rgb(image)).copy()
    pen = ImageDraw.Draw(picture)
    # As complex numbers, multiplying by 1j is a quarter turn.
    for tail, vector in zip(tails @ (1, 1j), vectors @ (1, 1j), strict=True):
        if abs(vector) < 3:
            continue
        tip, head = tail + vector, vector / abs(vector) * min(3.5 * width, abs(vector))
        barbs = (tip, tip - head * (1 + 0.45j), tip - head * (1 - 0.45j))
        pen.line([(z.real, z.imag) for z in (tail, tip - 0.8 * head)], colour, width)
        pen.polygon([(z.real, z.imag) for z in barbs], colour)
    return np.array(picture)


def number_grid(values: np.ndarray, colours: np.ndarray) -> np.ndarray:
    """Write a small square of whole `values` on squares of the given RGB `colours`."""
    picture = Image.fromarray(enlarge(colours))
    step = PANEL / len(values)
    for (row, column), value in np.ndenumerate(values):
        ink = "black" if colours[row, column].mean() > 120 else "white"
        label = _label(f"{int(value)}".replace("-", "−"), int(step))
        picture.paste(ink, (int(column * step), int(row * step)), label)
    return np.array(picture)


@lru_cache(maxsize=2048)
def _label(text: str, side: int) -> Image.Image:
    mask = Image.new("L", (side, side))
    ImageDraw.Draw(mask).text((side / 2, side / 2), text, 255, font(int(0.32 * side)), anchor="mm")
    return mask


@cache
def colour_wheel(signed: bool) -> np.ndarray:
    """The key to :func:`~hogcourse.plots.raster.angle_colours`, with its angles marked."""
    y, x = np.mgrid[:PANEL, :PANEL] - (PANEL - 1) / 2
    radius, distance = 0.33 * PANEL, magnitude(x, y)
    strength = distance / radius * (radius - distance).clip(0, 1)
    picture = Image.fromarray(
        angle_colours(orientation(x, y, signed=signed), strength, signed=signed)
    )
    for across, down in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        degrees = orientation(np.array(across), np.array(down), signed=signed)
        place = (PANEL * (0.5 + 0.415 * across), PANEL * (0.5 + 0.39 * down))
        ImageDraw.Draw(picture).text(place, f"{degrees:.0f}°", "white", font(30), anchor="mm")
    return np.array(picture)
