"""Explorers for lesson 02: gradients."""

from functools import lru_cache

import numpy as np

from ..datasets.changes import add_noise
from ..descriptors.gradients import KERNELS, Border, Kernel, gradients
from ..images import ImageSource
from ..plots.raster import DIVERGING, as_bytes, colourise
from . import Boxes, Explorer, Labels, Mark, Pick, Picture, View, choice, numbers, slider
from ._engine.photo import SIDE, Photo, photo_explorer, square_panel

_KERNEL_NAMES = {"central difference": "central", "Sobel": "sobel"}


def explore_kernel(picture: ImageSource = "flower") -> Explorer:
    """A kernel over a zoomed patch, with the arithmetic for its centre written out."""

    def draw(picture: Photo, kernel: Kernel, direction: str, x: int, y: int) -> View:
        weights = KERNELS[kernel] if direction == "x" else KERNELS[kernel].T
        grey, answers = _filtered(picture, kernel, direction)
        patch = grey[y - 2 : y + 3, x - 2 : x + 3]
        under = patch[1:4, 1:4]
        terms = " ".join(
            f"{'+' if weight > 0 else '−'} {abs(weight)}×{pixel}"
            for weight, pixel in zip(weights.flat, under.flat, strict=True)
            if weight
        )
        total = f"{(weights * under).sum()}".replace("-", "−")
        here = Boxes([x - 4, y - 4, x + 5, y + 5])
        pick = Pick(("x", "y"), hover=True, hint="Point at a pixel")
        return View(
            [
                square_panel("The photo", grey, here, gesture=pick),
                Picture(
                    "The pixels there",
                    patch,
                    [numbers(patch, patch), Boxes([1, 1, 4, 4], width=3)],
                    alt=f"{under.tolist()}",
                ),
                _products_panel(weights, under),
                square_panel(f"Their sum: {total}", answers, here, gesture=pick),
            ],
            f"The last picture shows the sum at every pixel: red is above 0, and blue below. "
            f"Click to stay on a pixel.\ng{direction} = {terms} = {total}",
        )

    controls = {
        "kernel": choice("Kernel", _KERNEL_NAMES),
        "direction": choice("Direction", {"x, to the right": "x", "y, downwards": "y"}),
        "x": slider("Column (x)", 2, SIDE - 3, 36),
        "y": slider("Row (y)", 2, SIDE - 3, 128),
    }
    return photo_explorer("A kernel at work", draw, controls, picture)


@lru_cache(maxsize=1)
def _filtered(photo: Photo, kernel: Kernel, direction: str) -> tuple[np.ndarray, np.ndarray]:
    """The grey copy in whole numbers, and the kernel's answer at each of them, in colour."""
    grey, loud = as_bytes(photo.grey), 60 * KERNELS[kernel].clip(0).sum()
    answers = gradients(grey, kernel)["xy".index(direction)]
    return grey, colourise(answers, -loud, loud, DIVERGING)


def _products_panel(weights: np.ndarray, pixels: np.ndarray) -> Picture:
    """The kernel, with each weight written over the pixel that it multiplies."""
    y, x = np.indices(weights.shape).reshape(2, -1) + 0.5
    inks = ["black" if weight else "grey" for weight in weights.flat]
    marks: list[Mark] = [
        Labels(x, y - 0.13, [f"{w}".replace("-", "−") for w in weights.flat], inks, size=20),
        Labels(x, y + 0.22, [f"× {pixel}" for pixel in pixels.flat], inks, size=13, room=0.9),
        Boxes([0.02, 0.02, 2.98, 2.98], width=3),
    ]
    tints = colourise(weights, -4, 4, DIVERGING)
    return Picture("Weights × pixels", tints, marks, alt=f"the weights are {weights.tolist()}")


def explore_gradients(picture: ImageSource = "astronaut") -> Explorer:
    """Both gradients of a whole photo, with noise, either kernel and any border."""

    def draw(picture: Photo, kernel: Kernel, noise: float, border: Border) -> View:
        clean = picture.grey[::2, ::2] / 2 + picture.grey[1::2, 1::2] / 2  # large pixels
        noisy = add_noise(clean, noise)
        # Sobel answers a slope four times as loudly; put both kernels on one scale.
        gain = KERNELS[kernel].clip(0).sum()
        gx, gy = np.array(gradients(noisy, kernel, border)) / gain
        error = gx - gradients(clean, kernel, border)[0] / gain
        return View(
            [
                Picture("The picture", noisy),
                Picture("gx: change to the right", colourise(gx, -0.4, 0.4, DIVERGING)),
                Picture("gy: change downwards", colourise(gy, -0.4, 0.4, DIVERGING)),
            ],
            f"Red: it gets brighter. Blue: it gets darker. White: no change.\n"
            f"The noise moves gx by {error.std():.3f}, typically.",
        )

    controls = {
        "kernel": choice("Kernel", _KERNEL_NAMES),
        "noise": slider("Noise", 0, 0.2, 0, step=0.01),
        "border": choice("Border", ["skip", "repeat", "zeros"]),
    }
    return photo_explorer("Noise and borders", draw, controls, picture)
