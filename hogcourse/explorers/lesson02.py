"""Explorers for lesson 02: gradients."""

import numpy as np

from ..datasets.changes import add_noise
from ..descriptors.gradients import KERNELS, Border, Kernel, gradients
from ..images import ImageSource
from ..plots.raster import DIVERGING, colourise
from . import Boxes, Explorer, Pick, Picture, View, choice, numbers, slider
from .photo import SIDE, Photo, photo_explorer, square_panel

_KERNEL_NAMES = {"central difference": "central", "Sobel": "sobel"}


def explore_kernel(picture: ImageSource = "flower") -> Explorer:
    """A kernel over a zoomed patch, with the arithmetic for its centre written out."""

    def draw(picture: Photo, kernel: Kernel, direction: str, x: int, y: int) -> View:
        weights = KERNELS[kernel] if direction == "x" else KERNELS[kernel].T
        patch = np.rint(255 * picture.grey[y - 2 : y + 3, x - 2 : x + 3]).astype(np.uint8)
        products = weights * patch[1:4, 1:4]
        terms = " ".join(
            f"{'+' if weight > 0 else '−'} {abs(weight)}×{pixel}"
            for weight, pixel in zip(weights.flat, patch[1:4, 1:4].flat, strict=True)
            if weight
        )
        total = f"{products.sum()}".replace("-", "−")
        tints = colourise(weights, -3, 3, DIVERGING)
        return View(
            [
                square_panel(
                    "Where you are",
                    picture.grey,
                    Boxes([x - 4, y - 4, x + 5, y + 5]),
                    gesture=Pick(("x", "y"), hover=True, hint="Point at a pixel; click to stay"),
                ),
                Picture(
                    "The pixels under the kernel",
                    patch,
                    [numbers(patch, patch), Boxes([1, 1, 4, 4], width=3)],
                    alt=f"{patch[1:4, 1:4].tolist()}",
                ),
                Picture(
                    "The kernel's weights",
                    tints,
                    [numbers(weights, tints, size=24)],
                    alt=f"{weights.tolist()}",
                ),
            ],
            f"g{direction} = {terms} = {total}",
        )

    controls = {
        "kernel": choice("Kernel", _KERNEL_NAMES),
        "direction": choice("Direction", {"x, to the right": "x", "y, downwards": "y"}),
        "x": slider("Column (x)", 2, SIDE - 3, 36),
        "y": slider("Row (y)", 2, SIDE - 3, 128),
    }
    return photo_explorer("A kernel at work", draw, controls, picture)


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
