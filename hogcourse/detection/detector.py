"""The whole detector: scan, perhaps look again, and suppress."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any, Literal

import numpy as np

from .._support.weights import SHIPPED_WEIGHTS, load_weights, save_weights
from ..datasets.grey import load_grey
from ..descriptors.preprocessing import resize
from ..images import MAX_PIXELS, ImageSource
from .boxes import Detections
from .cascade import VERIFIER_SIDE, Stages, run_cascade
from .network import Layer, Network
from .scanning import SCALE_STEP, check_scale_step, scan
from .second_stage import pool, rescore
from .suppression import suppress
from .template import Template

SHIPPED_DETECTOR = SHIPPED_WEIGHTS / "faces.npz"
_KIND, _NEWEST_FORMAT = "detector", 2
_CROPS_AT_ONCE = 4096
_SETTINGS = ("scale_step", "threshold", "candidate_threshold")


@dataclass(frozen=True, eq=False)
class FaceDetector:
    """A sliding-window detector, of faces or of whatever it was trained on.

    Use :meth:`pretrained`, :meth:`train` or :meth:`load` to get one, and
    ``dataclasses.replace`` to change a setting.

    Attributes
    ----------
    template : Template
    network : Network, optional
        The second stage, which rescores the template's candidates.
    scale_step : float
        The size of each level of the pyramid, as a share of the level before.
    threshold : float
        The score that a detection needs by default.
    candidate_threshold : float
        The template's score below which a window is not considered at all.
    verifier : Network, optional
        The third stage, as :mod:`~hogcourse.detection.cascade` describes it.
    name : str
        What it finds.
    smallest : float, optional
        As in :meth:`detect`. It is not saved.

    Examples
    --------
    >>> from skimage.data import astronaut
    >>> boxes, scores = FaceDetector.pretrained().detect(astronaut())
    >>> boxes.shape
    (1, 4)
    """

    template: Template
    network: Network | None = None
    scale_step: float = SCALE_STEP
    threshold: float = 0.5
    candidate_threshold: float = -1.2
    verifier: Network | None = None
    name: str = "face"
    smallest: float | None = None

    def __post_init__(self) -> None:
        for name in _SETTINGS:
            check_number(getattr(self, name), name)
        check_scale_step(self.scale_step)
        check_smallest(self.smallest, self.template.window[0] / 3)

    def detect(
        self,
        image: ImageSource,
        threshold: float | Literal["default"] | None = "default",
        *,
        smallest: float | None = None,
    ) -> Detections:
        """Find the faces, or other objects, in a picture.

        Parameters
        ----------
        image : path, bytes, Pillow image or array
        threshold : float or None
            The least score to report; by default, the detector's own. None reports every
            candidate that survives suppression, which is what a curve needs.
        smallest : float, optional
            The height in pixels from which to look. Halving it makes four times the work.

        Returns
        -------
        boxes : (N, 4) ndarray of int
            ``x0, y0, x1, y1`` inside the upright picture, so ``image[y0:y1, x0:x1]`` is a face.
        scores : (N,) ndarray
            Highest first.
        """
        least = least_score(threshold, self.threshold)
        if smallest is not None:
            return replace(self, smallest=smallest).detect(image, threshold)
        grey = original = load_grey(image)
        if self.smallest is not None:
            grey = _zoomed(original, self.template.window[0] / self.smallest)
        if self.network and self.verifier:
            found = self.stages(grey).found
        elif self.network:
            found = pool(self.windows(grey))
        else:
            # A weak window never suppresses a strong one, so the weak can go at once.
            found = self.windows(grey, None if threshold is None else least)
            found = found.take(suppress(*found))
        boxes = found.boxes * np.tile(np.divide(original.shape, grey.shape)[::-1], 2)
        boxes = boxes.round().clip(0, original.shape[::-1] * 2).astype(int)
        return Detections(boxes, found.scores).above(least)

    def stages(self, image: ImageSource) -> Stages:
        """Show the work of a three-stage detector: what each stage lets through."""
        if not (self.network and self.verifier):
            raise ValueError("This detector has no third stage; use FaceDetector.pretrained().")
        first = self.template, self.candidate_threshold
        return run_cascade(load_grey(image), self.scale_step, *first, self.network, self.verifier)

    def windows(self, image: ImageSource, threshold: float | None = None) -> Detections:
        """The scored windows before suppression; `threshold` replaces `candidate_threshold`."""
        least = self.candidate_threshold if threshold is None else threshold
        boxes, scores = [np.empty((0, 4))], [np.empty(0)]
        for candidates in scan(load_grey(image), self.template, least, self.scale_step):
            boxes.append(candidates.boxes)
            if not self.network:
                scores.append(candidates.scores)
            elif self.verifier:
                scores.append(self.network.score_features(candidates.features()))
            else:
                for start in range(0, len(candidates.boxes), _CROPS_AT_ONCE):
                    crops = candidates.crops(slice(start, start + _CROPS_AT_ONCE))
                    scores.append(rescore(crops, self.network))
        return Detections(np.concatenate(boxes), np.concatenate(scores))

    @classmethod
    def pretrained(cls) -> "FaceDetector":
        """The three-stage face detector that ships with the course."""
        return cls.load(SHIPPED_DETECTOR)

    @classmethod
    def train(
        cls,
        crops: Sequence[ImageSource] | np.ndarray,
        scenes: Sequence[ImageSource],
        *,
        name: str = "object",
        scale_step: float = SCALE_STEP,
        **options: Any,
    ) -> "FaceDetector":
        """Train the classic detector on crops of any object, and on scenes without it.

        `name` says what the object is. The `options` are those of
        :func:`~hogcourse.detection.training.train_template`: ``template_size``, ``cell_size``,
        ``negatives``, ``mining_rounds``, ``regularisation``, ``mirror`` and ``seed``.
        """
        from .training import train_template  # detecting need not wait for scikit-learn to load

        check_scale_step(scale_step)
        return cls(train_template(crops, scenes, **options), scale_step=scale_step, name=name)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the detector to one ``.npz`` file."""
        arrays = {name: getattr(self, name) for name in (*_SETTINGS, "name")} | vars(self.template)
        for prefix, network in {"": self.network, "verifier_": self.verifier}.items():
            if network:
                arrays |= _network_arrays(network, prefix)
        # Without a verifier the file is in format 1, which every release can read.
        save_weights(path, _KIND, _NEWEST_FORMAT if self.verifier else 1, arrays)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "FaceDetector":
        """Read a detector that :meth:`save` wrote."""
        saved = load_weights(path, _KIND, _NEWEST_FORMAT)
        if "object_name" in saved:
            raise ValueError(f"{path} finds {saved['object_name']}; open it with Detector.load.")
        try:
            template = Template(saved["weights"], float(saved["bias"]), int(saved["cell_size"]))
            network, verifier = _read_network(saved, ""), _read_network(saved, "verifier_")
            # A trial on a blank window shows whether the layers fit together.
            if network:
                network.score_crops(np.zeros((1, *template.window), np.uint8))
            if verifier:
                verifier.score_crops(np.zeros((1, VERIFIER_SIDE, VERIFIER_SIDE), np.uint8))
            settings = {name: float(saved[name]) for name in _SETTINGS}
            name = str(saved.get("name", "face"))  # files from version 0.2.0 or before have none
            return cls(template, network, verifier=verifier, name=name, **settings)
        except (KeyError, TypeError, ValueError) as error:
            raise ValueError(
                f"{path} is not a complete detector ({error}); copy it or train it again."
            ) from error


def _zoomed(grey: np.ndarray, zoom: float) -> np.ndarray:
    if grey.size * zoom**2 > MAX_PIXELS:
        raise ValueError(f"smallest would enlarge the photo past {MAX_PIXELS:,} pixels; raise it.")
    rows, columns = (max(round(length * zoom), 1) for length in grey.shape)
    return resize(grey, (rows, columns))


def _network_arrays(network: Network, prefix: str) -> dict[str, Any]:
    arrays: dict[str, Any] = {
        f"{prefix}network_cell_size": network.cell_size,
        f"{prefix}strides": [layer.stride for layer in network.layers],
    }
    for index, (weights, biases, _) in enumerate(network.layers):
        arrays |= {f"{prefix}weights_{index}": weights, f"{prefix}biases_{index}": biases}
    return arrays


def _read_network(saved: dict[str, np.ndarray], prefix: str) -> Network | None:
    if f"{prefix}strides" not in saved:
        return None
    layers = tuple(
        Layer(saved[f"{prefix}weights_{index}"], saved[f"{prefix}biases_{index}"], int(stride))
        for index, stride in enumerate(saved[f"{prefix}strides"])
    )
    return Network(layers, int(saved[f"{prefix}network_cell_size"]))


def least_score(threshold: Any, default: float) -> float:
    """The number that the `threshold` argument of ``detect`` stands for."""
    if threshold is None:
        return -np.inf
    if threshold == "default":
        return default
    check_number(threshold, "threshold")
    return threshold


def check_smallest(smallest: Any, least: float) -> None:
    """Refuse a height at which too few pixels would be left to tell an object by."""
    if smallest is not None and not (isinstance(smallest, Real) and least <= float(smallest) < 1e6):
        raise ValueError(f"smallest is {smallest!r}; use a height of {least:g} pixels or more.")


def check_number(value: Any, name: str) -> None:
    """Refuse a setting that is not a number."""
    if not isinstance(value, Real) or np.isnan(float(value)):
        raise ValueError(f"{name} is {value!r}; use a number.")
