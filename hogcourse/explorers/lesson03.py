"""Explorers for lesson 03: magnitude and orientation."""

import numpy as np

from ..datasets.changes import straight_edge
from ..descriptors.gradients import gradients
from ..descriptors.orientation import magnitude, orientation, strongest_channel
from ..images import ImageSource
from ..plots.marks import colour_wheel, draw_arrows
from ..plots.raster import PANEL, angle_colours, enlarge
from ..plots.style import RED
from .controls import choice, slider, switch
from .explorer import Explorer, View
from .photo import SIDE, ZOOM, Photo, prepare_photo


def explore_edge() -> Explorer:
    """An edge that turns, with its gradient as an arrow and on the colour wheel."""
    centre = np.full((1, 2), PANEL / 2)

    def draw(turn: int, contrast: float, signed: bool) -> View:
        edge = 0.5 + contrast * (straight_edge(turn, 129, blur=4) - 0.5)
        gx, gy = gradients(255 * edge)
        length = magnitude(gx, gy)
        angle = orientation(gx.round(9), gy.round(9), signed=signed)
        vector = np.array([[gx[64, 64], gy[64, 64]]])
        across, down = vector[0].round(1) + 0
        return View(
            {
                "The edge and its gradient": draw_arrows(enlarge(edge), centre, 6 * vector, RED, 9),
                "Every pixel's direction": enlarge(
                    angle_colours(angle, length / 25, signed=signed)
                ),
                "The colour wheel": draw_arrows(
                    colour_wheel(signed), centre, 5 * vector, "white", 6
                ),
            },
            f"At the centre, gx = {across} and gy = {down}.\nMagnitude {length[64, 64]:.1f}; "
            f"{'signed' if signed else 'unsigned'} orientation {angle[64, 64]:.0f}°.",
        )

    controls = {
        "turn": slider("Turn (°)", 0, 355, 30, step=5),
        "contrast": slider("Contrast", 0.1, 1, 0.8, step=0.05),
        "signed": switch("Signed angles", True),
    }
    return Explorer("A turning edge", draw, controls)


def explore_arrows(picture: ImageSource = "coffee") -> Explorer:
    """A photo's gradients as arrows and as colours, from grey or from the strongest channel."""

    def draw(picture: Photo, source: str, spacing: int, signed: bool) -> View:
        if source == "grey":
            gx, gy = gradients(picture.grey)
        else:
            gx, gy = strongest_channel(*gradients(picture.colour / np.float32(255)))
        length = magnitude(gx, gy)
        y, x = _strongest_in_each_square(length, spacing)
        scale = 1.1 * spacing * ZOOM / np.maximum(length[y, x], 0.25)
        vectors = np.column_stack([gx[y, x], gy[y, x]]) * scale[:, None]
        tails = (np.column_stack([x, y]) + 0.5) * ZOOM
        colours = angle_colours(orientation(gx, gy, signed=signed), length / 0.15, signed=signed)
        return View(
            {
                "Arrows point towards the light": draw_arrows(
                    picture.backdrop // 2, tails, vectors, width=2
                ),
                "Directions as colours": colours,
                "The colour wheel": colour_wheel(signed),
            },
            f"Each arrow is the strongest gradient in a square of {spacing} × {spacing} pixels.\n"
            f"The mean magnitude over all pixels is {255 * length.mean():.1f}.",
        )

    controls = {
        "source": choice("Gradient of", ["grey", "the strongest channel"]),
        "spacing": slider("Arrow spacing", 8, 32, 10),
        "signed": switch("Signed angles"),
    }
    return Explorer(
        "Arrows on a photo", draw, controls, picture=picture, prepare=prepare_photo, lead=True
    )


def _strongest_in_each_square(length: np.ndarray, side: int) -> tuple[np.ndarray, np.ndarray]:
    count = SIDE // side
    squares = length[: count * side, : count * side].reshape(count, side, count, side)
    down, across = np.divmod(squares.swapaxes(1, 2).reshape(count, count, -1).argmax(axis=2), side)
    top, left = np.indices((count, count)) * side
    return (top + down).ravel(), (left + across).ravel()
