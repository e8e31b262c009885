"""More examples from the same pictures: as they might have been framed, lit and printed.

Faces and backgrounds pass through the same :func:`restyle`. Otherwise a classifier would learn
that blur, or ink on paper, is what makes a face.
"""

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter


def reframe(
    picture: np.ndarray, correction: np.ndarray, side: int, rng: np.random.Generator
) -> np.ndarray:
    """Cut a badly framed face from the middle third of a picture.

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


def restyle(grey: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Give a grey ``uint8`` picture some of the faults of old scans, television and print."""
    picture = grey.astype(np.float32) / 255
    if rng.random() < 0.12:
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


def vary_crops(crops: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
    """Make `count` reframed and restyled copies, going round the square ``(N, S, S)`` crops."""
    side, varied = crops.shape[1], []
    for index in np.resize(rng.permutation(len(crops)), count):
        picture = np.pad(crops[index, :, :: rng.choice([-1, 1])], side, "symmetric")
        correction = rng.normal(0, [0.05, 0.05, 0.09, 0.16])
        varied.append(restyle(reframe(picture, correction, side, rng), rng))
    return np.stack(varied)
