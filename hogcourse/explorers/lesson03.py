"""Explorers for lesson 03: magnitude and orientation."""

from functools import cache, lru_cache

import numpy as np

from ..datasets.changes import straight_edge
from ..descriptors.gradients import gradients
from ..descriptors.orientation import magnitude, orientation, strongest_channel
from ..images import ImageSource
from ..plots.raster import angle_colours
from ._engine.explorer import Explorer
from ._engine.gestures import Gesture, Hand
from ._engine.inputs import Values, choice, slider, switch
from ._engine.marks import Arrows, Labels, Mark, Raster
from ._engine.photo import SIDE, Photo, photo_explorer, square_panel
from ._engine.view import Picture, View

_CENTRE = np.full(2, SIDE / 2)
_STEP = 5


class _Turn(Gesture):
    """Turn the picture like a dial, so that whatever was grabbed stays under the pointer."""

    cursor = "grab"

    def point(self, hand: Hand, phase: str, values: Values) -> Values:
        start, now = (complex(*place - _CENTRE) for place in (hand.start, hand.at))
        turn = np.angle(now, deg=True)
        if abs(start) > SIDE / 16:  # a grab at the very centre has no direction of its own
            turn += hand.before["turn"] - np.angle(start, deg=True)
        return {"turn": _STEP * round(turn / _STEP) % 360}

    def nudge(self, hand: Hand, way: np.ndarray, shift: bool, values: Values) -> Values:
        return {"turn": (values["turn"] + _STEP * way.sum()) % 360}


def explore_edge() -> Explorer:
    """An edge that turns, with its gradient as an arrow and on the colour wheel."""

    def draw(turn: int, contrast: float, signed: bool) -> View:
        edge = 0.5 + contrast * (straight_edge(turn, 129, blur=4) - 0.5)
        gx, gy = gradients(255 * edge)
        length = magnitude(gx, gy)
        angle = orientation(gx.round(9), gy.round(9), signed=signed)
        vector = np.array([gx[64, 64], gy[64, 64]])
        across, down = (f"{part}".replace("-", "−") for part in vector.round(1) + 0)
        return View(
            [
                square_panel(
                    "The edge and its gradient",
                    edge,
                    Arrows(_CENTRE, 3 * vector, "orange", width=5),
                    gesture=_Turn(hint="Drag the edge round"),
                ),
                Picture(
                    "Every pixel's direction", angle_colours(angle, length / 25, signed=signed)
                ),
                _wheel_panel(signed, Arrows(_CENTRE, 2.5 * vector, "white", width=3)),
            ],
            f"At the centre, gx = {across} and gy = {down}.\nMagnitude {length[64, 64]:.1f}; "
            f"{'signed' if signed else 'unsigned'} orientation {angle[64, 64]:.0f}°.",
        )

    controls = {
        "turn": slider("Turn (°)", 0, 360 - _STEP, 30, _STEP),
        "contrast": slider("Contrast", 0.1, 1, 0.8, step=0.05),
        "signed": switch("Signed angles", True),
    }
    return Explorer("A turning edge", draw, controls)


def explore_arrows(picture: ImageSource = "coffee") -> Explorer:
    """A photo's gradients as arrows and as colours, from grey or from the strongest channel."""

    def draw(picture: Photo, source: str, spacing: int, signed: bool) -> View:
        gx, gy, length, colours = _directions(picture, source, signed)
        y, x = _strongest_in_each_square(length, spacing)
        scale = 1.1 * spacing / np.maximum(length[y, x], 0.25)
        vectors = (np.column_stack([gx[y, x], gy[y, x]]) * scale[:, None]).astype(float).round(1)
        return View(
            [
                square_panel(
                    "Arrows point towards the light",
                    np.zeros((1, 1)),
                    Raster(picture.backdrop, opacity=0.5),
                    Arrows(np.column_stack([x, y]) + 0.5, vectors, width=1.3),
                ),
                Picture("Directions as colours", colours),
                _wheel_panel(signed),
            ],
            f"Each arrow is the strongest gradient in a square of {spacing} × {spacing} pixels.\n"
            f"The mean magnitude over all pixels is {255 * length.mean():.1f}.",
        )

    controls = {
        "source": choice("Gradient of", ["grey", "the strongest channel"]),
        "spacing": slider("Arrow spacing", 8, 32, 12),
        "signed": switch("Signed angles"),
    }
    return photo_explorer("Arrows on a photo", draw, controls, picture)


@lru_cache(maxsize=2)
def _directions(photo: Photo, source: str, signed: bool) -> tuple[np.ndarray, ...]:
    """Both gradients, their magnitude, and their orientation in colour."""
    if source == "grey":
        gx, gy = gradients(photo.grey)
    else:
        gx, gy = strongest_channel(*gradients(photo.colour / np.float32(255)))
    length, angle = magnitude(gx, gy), orientation(gx, gy, signed=signed)
    return gx, gy, length, angle_colours(angle, length / 0.15, signed=signed)


def _strongest_in_each_square(length: np.ndarray, side: int) -> tuple[np.ndarray, np.ndarray]:
    count = SIDE // side
    squares = length[: count * side, : count * side].reshape(count, side, count, side)
    down, across = np.divmod(squares.swapaxes(1, 2).reshape(count, count, -1).argmax(axis=2), side)
    top, left = np.indices((count, count)) * side
    return (top + down).ravel(), (left + across).ravel()


def _wheel_panel(signed: bool, *marks: Mark) -> Picture:
    """The key to the colours, with its angles marked."""
    across, down = np.array([1, 0, -1, 0]), np.array([0, 1, 0, -1])
    names = [f"{angle:.0f}°" for angle in orientation(across, down, signed=signed)]
    x, y = SIDE * (0.5 + 0.415 * across), SIDE * (0.5 + 0.4 * down)
    labels = Labels(x, y, names, "white", size=14, room=0.16 * SIDE)
    return square_panel("The colour wheel", _wheel(signed), labels, *marks)


@cache
def _wheel(signed: bool) -> np.ndarray:
    y, x = np.mgrid[:SIDE, :SIDE] - (SIDE - 1) / 2
    radius, distance = 0.33 * SIDE, magnitude(x, y)
    strength = distance / radius * (radius - distance).clip(0, 1)
    return angle_colours(orientation(x, y, signed=signed), strength, signed=signed)
