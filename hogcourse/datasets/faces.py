"""The face data, as James Hays prepared it for his computer vision courses."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .._support.batches import map_batches
from .download import dataset_folder
from .grey import load_grey

CREDIT = (
    "Faces: Caltech 10,000 Web Faces. Face-free scenes: Wu and others, and the SUN database. "
    "Test scenes: CMU+MIT (Rowley, Baluja and Kanade; Sung and Poggio)."
)


@dataclass(frozen=True)
class Scene:
    """A grey ``(H, W)`` test picture, and the ``(M, 4)`` true boxes of its faces."""

    name: str
    image: np.ndarray
    boxes: np.ndarray


@dataclass(frozen=True, repr=False)
class FaceData:
    """What it takes to train a detector and to mark it.

    Attributes
    ----------
    name, credit : str
        For titles and captions.
    crops : (N, 36, 36) ndarray of uint8
        One face each.
    backgrounds : list of (H, W) ndarray of uint8
        Scenes without faces.
    scenes : list of Scene
        The test scenes, in name order.
    is_practice : bool
        Whether this is the small stand-in for the real set.
    """

    name: str
    credit: str
    crops: np.ndarray
    backgrounds: list[np.ndarray]
    scenes: list[Scene]
    is_practice: bool = False

    @property
    def tuning_scenes(self) -> list[Scene]:
        """Every fourth test scene: the only ones on which settings may be chosen."""
        return self.scenes[::4]

    @property
    def held_out_scenes(self) -> list[Scene]:
        """The other three quarters."""
        return [scene for index, scene in enumerate(self.scenes) if index % 4]

    def __repr__(self) -> str:
        faces = sum(len(scene.boxes) for scene in self.scenes)
        return (
            f"{self.name}: {len(self.crops):,} face crops, {len(self.backgrounds)} face-free "
            f"scenes, and {len(self.scenes)} test scenes with {faces} faces"
        )


def load_faces() -> FaceData:
    """Read the real set, which is downloaded on first use.

    Raises
    ------
    DataUnavailableError
        If it is absent and cannot be downloaded.
    """
    folder = dataset_folder("faces")
    crops = _read_folder(folder / "caltech_faces" / "Caltech_CropFaces")
    backgrounds = _read_folder(folder / "train_non_face_scenes")
    pictures = _read_folder(folder / "test_scenes" / "test_jpg")
    truth = read_true_boxes(folder / "test_scenes" / "ground_truth_bboxes.txt")
    scenes = [
        Scene(name, image, truth.get(name, np.empty((0, 4)))) for name, image in pictures.items()
    ]
    stack = np.stack(list(crops.values()))
    return FaceData("Caltech and CMU+MIT faces", CREDIT, stack, list(backgrounds.values()), scenes)


def read_true_boxes(path: Path) -> dict[str, np.ndarray]:
    """Read the set's lines of ``name xmin ymin xmax ymax``, as each scene's ``(M, 4)`` boxes.

    The file counts from 1 and includes both ends, so only the starts need to change.
    """
    table = np.loadtxt(path, dtype=str, ndmin=2)
    names, boxes = table[:, 0], table[:, 1:].astype(float) - [1, 1, 0, 0]
    return {str(name): boxes[names == name] for name in np.unique(names)}


def _read_folder(folder: Path) -> dict[str, np.ndarray]:
    names = sorted(path.name for path in folder.glob("[!.]*.jpg"))
    paths = [folder / name for name in names]
    return dict(zip(names, map_batches(load_grey, paths, "Reading", batch_size=256), strict=True))
