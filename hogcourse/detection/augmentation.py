"""More examples from the same pictures: as they might have been framed, lit and printed.

Faces and backgrounds pass through the same :func:`restyle`. Otherwise a classifier would learn
that blur, or ink on paper, is what makes a face.
"""

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter

from .frames import interpolate


def turn_head(crop: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Imitate a head that looks a little to one side, and up or down, in an ``(S, S)`` crop."""
    half = len(crop) / 2
    x = (np.arange(len(crop), dtype=np.float32) + 0.5) / half - 1
    y, sideways, upwards = x[:, None], rng.uniform(-1, 1), rng.normal(0, 0.07)
    nose = np.exp(-((x / 0.3) ** 2) - ((y - 0.1) / 0.4) ** 2)
    # The far cheek narrows, the near one widens, and the nose swings towards the far side.
    xs = x + sideways * (0.4 * x * np.tanh(1.2 * x) - 0.11 * nose)
    ys = y + upwards * np.exp(-2 * (x**2 + y**2))
    return (interpolate(crop, (xs + 1) * half - 0.5, (ys + 1) * half - 0.5) + 0.5).astype(np.uint8)


def surround(crop: np.ndarray, backdrop: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Fade an ``(S, S)`` crop into the middle of a ``(3 S, 3 S)`` backdrop, both of ``uint8``."""
    side = len(crop)
    mirrored = np.pad(crop, side, "symmetric").astype(np.float32)
    if rng.random() < 0.15:  # a face that is much flatter than its surroundings, often darker
        contrast = rng.uniform(0.2, 0.6)
        mirrored = mirrored * contrast + 255 * (1 - contrast) * rng.random() ** 2
    places = (np.arange(3 * side, dtype=np.float32) + 0.5 - 1.5 * side) / (side / 2)
    offsets = np.abs(places)
    # The power sets the outline: an oval for 2, and nearly the crop's own square for 12.
    power = int(rng.choice([2, 4, 12, 12]))
    distance = ((offsets * 0.97)[:, None] ** power + offsets**power) ** (1 / power)
    share = ((distance - rng.uniform(0.95, 1.2)) / rng.uniform(0.1, 0.4)).clip(0, 1)
    if rng.random() < 0.1:  # something in front of one side of the face
        x, y = rng.normal(size=2)
        reach = (places * float(x) + places[:, None] * float(y)) / float(np.hypot(x, y))
        share = np.maximum(share, (10 * (reach - rng.uniform(0.3, 0.6))).clip(0, 1))
    shift = rng.uniform(0, 1) * (mirrored[side:-side, [side, -side]].mean() - backdrop.mean())
    return (mirrored + share * (backdrop + float(shift) - mirrored)).clip(0, 255).astype(np.uint8)


def reframe(
    picture: np.ndarray, correction: np.ndarray, side: int, rng: np.random.Generator
) -> np.ndarray:
    """Cut a badly framed face from the result of :func:`surround`.

    Parameters
    ----------
    picture : (3 S, 3 S) ndarray of uint8
    correction : (4,) ndarray
        What would move a frame of S pixels, in the middle of the result, on to the face.
    side : int
        The result's side in pixels. More than S leaves a border round that frame.
    rng : Generator
        It squeezes the face a little, so that it is wider or narrower.
    """
    across, down, growth, turn = correction
    zoom = np.exp(-growth + rng.normal(0, 0.045) * np.array([[1], [-1]]))
    matrix = zoom * np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    centre = side / 2 + np.array([across, down]) * len(picture) / 3
    affine = np.column_stack([matrix, len(picture) / 2 - matrix @ centre]).ravel().tolist()
    return np.array(
        Image.fromarray(picture).transform(
            (side, side), Image.Transform.AFFINE, affine, Image.Resampling.BICUBIC
        )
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
    if rng.random() < 0.25:  # light from one side
        ramp = np.sin(np.arange(picture.shape[1]) / rng.uniform(5, 12) + rng.uniform(0, 7))
        picture = picture * (1 - rng.uniform(0.1, 0.4) * (1 + ramp.astype(np.float32)))
    picture = picture ** float(np.exp(rng.normal(0, 0.35)))
    if rng.random() < 0.08:  # the dots of newsprint, or the lines of television
        down, across = (np.sin(np.arange(n) * rng.uniform(1.6, 3) + 1) for n in picture.shape)
        pattern = np.outer(down, across if rng.random() < 0.7 else np.ones_like(across))
        picture = picture + (rng.uniform(0.1, 0.6) * picture.std() * pattern).astype(np.float32)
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
    side, varied = crops.shape[1], []
    for index in np.resize(rng.permutation(len(crops)), count):
        picture = np.pad(crops[index, :, :: rng.choice([-1, 1])], side, "symmetric")
        correction = amount * rng.normal(0, [0.05, 0.05, 0.09, 0.16])
        varied.append(restyle(reframe(picture, correction, side, rng), rng))
    return np.stack(varied)


def cut_edges(crops: np.ndarray, cuts: np.ndarray) -> np.ndarray:
    """Show ``(N, S, S)`` crops as the detector sees them where the photo ends inside the window.

    The ``(N, 4)`` `cuts` count the pixels lost at the left, top, right and bottom. The last row
    or column that is left repeats in their place.
    """
    count, side, _ = crops.shape
    left, top, right, bottom = cuts.T[..., None]
    rows = np.arange(side).clip(top, side - 1 - bottom)
    columns = np.arange(side).clip(left, side - 1 - right)
    return crops[np.arange(count)[:, None, None], rows[:, :, None], columns[:, None]]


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
