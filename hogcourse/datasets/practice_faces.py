"""A small stand-in for the face data, made of pictures that ship inside our dependencies."""

import numpy as np
from skimage import data

from ..descriptors.preprocessing import resize
from .download import DataUnavailableError
from .faces import FaceData, Scene, load_faces
from .grey import load_grey
from .samples import load_sample

CREDIT = (
    "Practice set: faces from Labeled Faces in the Wild (Huang, Ramesh, Berg and Learned-Miller, "
    "2007), pasted on sample pictures."
)

_TRAINING_FACES, _ALL_FACES = 60, 100  # the rest of lfw_subset is background
_TILE = 100


def practice_faces() -> FaceData:
    """Build the practice set: 60 faces to learn from, and 40 others pasted into 10 scenes.

    Examples
    --------
    >>> practice_faces()
    Practice faces: 60 face crops, 8 face-free scenes, and 10 test scenes with 40 faces
    """
    faces = [load_grey(face) for face in data.lfw_subset()[:_ALL_FACES]]
    crops = np.stack([resize(face, 36) for face in faces[:_TRAINING_FACES]])
    empty = [data.grass, data.gravel, data.coins, data.page, data.text, data.moon]
    empty += [data.clock, data.immunohistochemistry]
    backgrounds = [load_grey(picture()) for picture in empty]
    rng = np.random.default_rng(0)
    scenes = []
    for index, name in enumerate(["temple", "coffee", "rocket", "flower", "brick"] * 2):
        first = _TRAINING_FACES + 4 * index
        backdrop = resize(load_grey(load_sample(name)), (3 * _TILE, 4 * _TILE))
        backdrop = backdrop[:, ::-1] if index >= 5 else backdrop
        scenes.append(_paste(f"{index}-{name}", backdrop, faces[first : first + 4], rng))
    return FaceData("Practice faces", CREDIT, crops, backgrounds, scenes, is_practice=True)


def faces_for_a_lesson() -> tuple[FaceData, str]:
    """The real set if it can be had, or else the practice set; and a notice that says which."""
    try:
        real = load_faces()
    except DataUnavailableError as error:
        practice = practice_faces()
        return practice, (
            f"This run uses the small practice set, so its numbers say nothing about real scenes. "
            f"{practice}. {error}"
        )
    return real, f"This run uses the real set. {real}."


def _paste(
    name: str, backdrop: np.ndarray, faces: list[np.ndarray], rng: np.random.Generator
) -> Scene:
    """Fade each face into a tile of its own, at a random size."""
    image, boxes = backdrop.astype(float), []
    for face, tile in zip(faces, rng.permutation(12), strict=False):
        side = int(rng.integers(38, 80))
        y, x = _TILE * np.array(divmod(tile, 4)) + rng.integers(0, _TILE - side, 2)
        fade = (np.minimum(np.arange(side), np.arange(side)[::-1]) / (0.08 * side)).clip(0, 1)
        patch = image[y : y + side, x : x + side]
        patch += np.outer(fade, fade) * (resize(face, side) - patch)
        boxes.append([x, y, x + side, y + side])
    return Scene(name, image.round().astype(np.uint8), np.array(boxes, dtype=float))
