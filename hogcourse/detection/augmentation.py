"""More examples from the same pictures: as they might have been framed, lit and printed.

Faces and backgrounds pass through the same :func:`restyle`. Otherwise a classifier would learn
that blur, or ink on paper, is what makes a face.
"""

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter


def reframe(crop: np.ndarray, rng: np.random.Generator, amount: float = 1) -> np.ndarray:
    """Shift, turn, zoom, squeeze and perhaps mirror a grey ``uint8`` crop, by chance."""
    side = len(crop)
    turn = np.radians(amount * rng.normal(0, 9))
    zoom = np.exp(amount * (rng.uniform(-0.14, 0.17) + rng.normal(0, 0.05, 2)))
    zoom[0] *= rng.choice([-1, 1])
    matrix = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]]) * zoom
    centre = 1.5 * side + amount * rng.uniform(-0.085, 0.085, 2) * side
    offset = centre - matrix @ [side / 2, side / 2]
    surrounded = Image.fromarray(np.pad(crop, side, "symmetric"))
    affine = np.column_stack([matrix, offset]).ravel().tolist()
    return np.array(
        surrounded.transform((side, side), Image.Transform.AFFINE, affine, Image.Resampling.BICUBIC)
    )


def sketch(picture: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Ink the places that are darker than their surroundings, in a picture of floats."""
    sigma = rng.uniform(0.5, 1.2)
    darkness = gaussian_filter(picture, 1.6 * sigma) - gaussian_filter(picture, sigma)
    faint, strong = np.quantile(darkness, [rng.uniform(0.65, 0.88), 0.97])
    return 1 - ((darkness - faint) / (strong - faint + 1e-6)).clip(0, 1)


def restyle(grey: np.ndarray, rng: np.random.Generator, sketches: float = 0.12) -> np.ndarray:
    """Give a grey ``uint8`` picture some of the faults of old scans, television and print."""
    picture = grey.astype(np.float32) / 255
    if rng.random() < sketches:
        picture = sketch(picture, rng)
    elif rng.random() < 0.15:  # harsh contrast, which burns out lights and shadows
        rows, columns = (length // 4 for length in picture.shape)
        centre = picture[rows : -rows or None, columns : -columns or None]
        middle = centre.mean() + rng.uniform(-0.6, 0.3) * centre.std()
        picture = (0.5 + (picture - middle) * rng.uniform(1.5, 7)).clip(0, 1)
    if rng.random() < 0.35:
        picture = gaussian_filter(picture, rng.uniform(0.4, 1.1))
    picture = picture ** np.exp(rng.normal(0, 0.35))
    if rng.random() < 0.4:  # dim and grainy
        grain = (
            rng.standard_normal(picture.shape, np.float32) * rng.uniform(0, 0.25) * picture.std()
        )
        picture = 0.1 + rng.uniform(0.2, 0.8) * (picture + grain)
    return (255 * picture + 0.5).clip(0, 255).astype(np.uint8)


def vary_crops(
    crops: np.ndarray, count: int, rng: np.random.Generator, amount: float = 1
) -> np.ndarray:
    """Make `count` reframed and restyled copies, going round the square ``(N, S, S)`` crops."""
    chosen = np.resize(rng.permutation(len(crops)), count)
    return np.stack([restyle(reframe(crops[i], rng, amount), rng) for i in chosen])


def vary_scene(scene: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Make a new face-free scene of an old one: turned, magnified, restyled, perhaps a negative."""
    picture = Image.fromarray(np.rot90(scene[:, :: rng.choice([-1, 1])], int(rng.integers(4))))
    if rng.random() < 0.5:
        picture = picture.rotate(rng.uniform(-45, 45), Image.Resampling.BICUBIC)
    zoom = rng.uniform(2, 6) if rng.random() < 0.15 else rng.uniform(1, 1.3)
    part = np.array(picture.size) / zoom
    left, top = rng.uniform(0, 1, 2) * (picture.size - part)
    box = (left, top, left + part[0], top + part[1])
    grey = np.array(picture.resize(picture.size, Image.Resampling.BICUBIC, box))
    return restyle(255 - grey if rng.random() < 0.25 else grey, rng)
