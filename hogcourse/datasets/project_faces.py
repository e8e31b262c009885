"""The faces of project 3, as floats from 0 to 1, in amounts that train in a few seconds."""

from dataclasses import replace
from functools import cache

import numpy as np
from skimage import data

from ..descriptors.preprocessing import resize
from .faces import FaceData
from .grey import load_grey
from .practice_faces import faces_for_a_lesson, practice_faces


@cache
def small_face_set() -> FaceData:
    """The practice faces, with further backgrounds that hold outlines as well as textures."""
    practice = practice_faces()
    outlines = [data.cat(), data.retina(), data.logo(), data.cell(), data.horse()]
    backgrounds = [
        _shrink(load_grey(data.stereo_motorcycle()[0]), 480),
        *(_shrink(load_grey(picture), 320) for picture in outlines),
        *(_shrink(texture, 160) for texture in practice.backgrounds),
    ]
    scenes = [replace(scene, image=scene.image / 255) for scene in practice.scenes]
    return replace(practice, crops=practice.crops / 255, backgrounds=backgrounds, scenes=scenes)


def larger_face_set() -> tuple[np.ndarray, list[np.ndarray], np.ndarray, str]:
    """Faces, backgrounds, a scene to try, and a notice of whether they are from the real set."""
    real, notice = faces_for_a_lesson()
    if real.is_practice:
        small = small_face_set()
        return small.crops, small.backgrounds, small.scenes[0].image, notice
    faces = real.crops[::5] / 255
    backgrounds = [_shrink(scene, 240) for scene in real.backgrounds[::3]]
    modest = [scene for scene in real.tuning_scenes if max(scene.image.shape) <= 640]
    group = max(modest, key=lambda scene: len(scene.boxes))
    notice = f"This uses {len(faces):,} faces and {len(backgrounds)} scenes from the real set."
    return faces, backgrounds, group.image / 255, f"{notice} {real.credit}"


def _shrink(grey: np.ndarray, longest: int) -> np.ndarray:
    height, width = (round(side * longest / max(grey.shape)) for side in grey.shape)
    return resize(grey, (height, width)) / 255
