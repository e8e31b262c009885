"""Explorers for lesson 13: a face template."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ..datasets.faces import FaceData
from ..descriptors.uoctti import uoctti_hog
from ..detection.experiments import Trial
from ..detection.template import Template, crop_features
from ..detection.training import positive_crops, random_crops
from ..plots.detection import template_pictures, uoctti_glyphs
from ..plots.raster import DIVERGING, colourise, enlarge
from .controls import choice, slider, stops
from .explorer import Explorer, View


def explore_averages(data: FaceData) -> Explorer:
    """The mean picture and the mean HOG of ever more faces, and of as many random patches."""
    faces = positive_crops(data.crops[:500], (36, 36))
    patches = random_crops(data.backgrounds[::10], (36, 36), len(faces))

    @lru_cache
    def features(cell_size: int) -> list[np.ndarray]:
        return [crop_features(crops, cell_size) for crops in (faces, patches)]

    def draw(count: int, cell_size: int) -> View:
        face, patch = (grids[:count].mean(axis=0) for grids in features(cell_size))
        return View(
            {
                "Mean of the faces": enlarge(faces[:count].mean(axis=0) / 255),
                "Mean of their HOG": uoctti_glyphs(face, full=0.9),
                "Mean HOG of random patches": uoctti_glyphs(patch, full=0.9),
                "Where the faces have more": uoctti_glyphs(face - patch),
            },
            f"The mean of {count:,} of each. "
            f"{len(face)} × {len(face)} cells × 31 = {face.size:,} numbers for each picture.",
        )

    counts = [count for count in (1, 2, 4, 8, 16, 32, 100, 300, 1000) if count <= len(faces)]
    controls = {
        "count": stops("Pictures", counts, 1),
        "cell_size": stops("Cell size", [3, 4, 6, 9, 12], 4),
    }
    return Explorer("What faces have in common", draw, controls, credit=data.credit)


def explore_score(data: FaceData, template: Template) -> Explorer:
    """A crop, its HOG, and what each cell adds to its score."""
    faces = data.crops[:50]
    kinds = {
        "a face": faces,
        "a face upside down": faces[:, ::-1],
        "a face in dim light": faces // 4,
        "a face as a photographic negative": 255 - faces,
        "a random patch": random_crops(data.backgrounds[::10], template.window, len(faces)),
    }

    def draw(kind: str, number: int) -> View:
        crop = kinds[kind][number]
        cells = uoctti_hog(crop, template.cell_size)
        parts = (cells * template.weights).sum(axis=2)
        score = parts.sum() + template.bias
        return View(
            {
                "The crop": enlarge(crop),
                "Its HOG": uoctti_glyphs(cells),
                "Red cells add, blue subtract": enlarge(colourise(parts, -0.7, 0.7, DIVERGING)),
            },
            f"The cells add up to {parts.sum():.2f}, and the bias is {template.bias:.2f}.\n"
            f"Score {score:.2f}: {'a face' if score > 0 else 'not a face'}, says the template.",
        )

    controls = {"kind": choice("Show", list(kinds)), "number": slider("Number", 0, 49, 0)}
    return Explorer("One score, cell by cell", draw, controls, credit=data.credit)


def explore_training_size(data: FaceData, trials: Sequence[Trial]) -> Explorer:
    """The template, as it is given more examples."""

    def draw(index: int) -> View:
        trial = trials[index]
        return View(
            template_pictures(trial.detector.template),
            f"{trial.faces:,} faces and their mirror images, against {trial.negatives:,} patches."
            f"\nFitted in {trial.seconds:.2f} s. AP {trial.average_precision:.2f} "
            f"on the tuning scenes of {data.name}.",
        )

    sizes = {f"{trial.faces:,}": index for index, trial in enumerate(trials)}
    controls = {"index": stops("Faces", sizes, 0)}
    return Explorer("A template takes shape", draw, controls, credit=data.credit)
