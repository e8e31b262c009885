"""What goes into a figure, and what comes out. Each input is loaded when it is first asked for."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ..datasets.collection import PictureSet
from ..datasets.download import dataset_folder
from ..datasets.faces import FaceData, load_faces
from ..datasets.samples import CREDITS, daffodil_path
from ..descriptors.pipeline import ARTICLE_FROM_SCRATCH, HOGSteps, article_preprocess, hog_steps
from ..images import load_image
from ..plots.style import Figure


@dataclass(frozen=True)
class Drawing:
    """A figure with its caption, its alt text, a record of its inputs, and perhaps an animation."""

    figure: Figure
    caption: str
    alt: str
    inputs: dict[str, Any]
    frames: Iterable[Figure] | None = None


@dataclass(frozen=True)
class Inputs:
    """The writer's choices.

    Attributes
    ----------
    photo_path : Path, optional
        For figures 1 to 9; by default, the article's daffodil.
    scene_path : Path, optional
        For figure 10; by default, a test scene with its true boxes.
    cell_size, bins : int
        For figures 5 to 8.
    """

    photo_path: Path | None = None
    scene_path: Path | None = None
    cell_size: int = 16
    bins: int = 9

    @cached_property
    def photo_file(self) -> Path:
        """The chosen photo, or the daffodil."""
        if not self.photo_path:
            dataset_folder("flowers17")
        return self.photo_path or daffodil_path()

    @cached_property
    def photo(self) -> np.ndarray:
        """That photo, at full size."""
        return load_image(self.photo_file)

    @cached_property
    def steps(self) -> HOGSteps:
        """Its HOG by the article's own recipe, but without the edges invented at the border."""
        settings = replace(
            ARTICLE_FROM_SCRATCH, border="skip", cell_size=self.cell_size, bins=self.bins
        )
        return hog_steps(article_preprocess(self.photo), settings)

    @cached_property
    def flowers(self) -> PictureSet:
        """The real flowers; never the practice set."""
        from ..datasets.flowers import load_flowers

        return load_flowers()

    @cached_property
    def faces(self) -> FaceData:
        """The real faces; never the practice set."""
        return load_faces()

    def describe_photo(self) -> dict[str, Any]:
        """The manifest's record of the photo and the HOG's settings."""
        credit = {} if self.photo_path else {"credit": CREDITS["daffodil"]}
        return {"photo": describe_file(self.photo_file), **credit, "hog": vars(self.steps.settings)}


def describe_file(path: Path) -> dict[str, str]:
    """A file's name and digest. Its folder is left out, since a manifest may be published."""
    return {"name": path.name, "sha256": hashlib.sha256(path.read_bytes()).hexdigest()}
