"""The whole detector: scan, perhaps look again, and suppress."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal

import numpy as np

from .._support.weights import SHIPPED_WEIGHTS, load_weights, save_weights
from ..datasets.grey import load_grey
from ..images import ImageSource
from .boxes import Detections
from .network import Layer, Network
from .scanning import SCALE_STEP, check_scale_step, scan
from .second_stage import pool, rescore
from .suppression import suppress
from .template import Template

SHIPPED_DETECTOR = SHIPPED_WEIGHTS / "faces.npz"
_KIND, _VERSION = "detector", 1
_CROPS_HELD = 4096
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

    def __post_init__(self) -> None:
        for name in _SETTINGS:
            _check_number(getattr(self, name), name)
        check_scale_step(self.scale_step)

    def detect(
        self, image: ImageSource, threshold: float | Literal["default"] | None = "default"
    ) -> Detections:
        """Find the faces in a picture.

        Parameters
        ----------
        image : path, bytes, Pillow image or array
        threshold : float or None
            The least score to report; by default, the detector's own. None reports every
            candidate that survives suppression, which is what a curve needs.

        Returns
        -------
        boxes : (N, 4) ndarray of int
            ``x0, y0, x1, y1`` inside the upright picture, so ``image[y0:y1, x0:x1]`` is a face.
        scores : (N,) ndarray
            Highest first.
        """
        least = self.threshold if threshold == "default" else threshold
        if least is not None:
            _check_number(least, "threshold")
        grey = load_grey(image)
        if self.network:
            found = pool(self.windows(grey))
        else:
            # A weak window never suppresses a strong one, so the weak can go at once.
            found = self.windows(grey, least)
            found = found.take(suppress(*found))
        boxes = found.boxes.round().clip(0, grey.shape[::-1] * 2).astype(int)
        return Detections(boxes, found.scores).above(-np.inf if least is None else least)

    def windows(self, image: ImageSource, threshold: float | None = None) -> Detections:
        """The scored windows before suppression; `threshold` replaces `candidate_threshold`."""
        least = self.candidate_threshold if threshold is None else threshold
        levels = scan(load_grey(image), self.template, least, self.scale_step)
        boxes, scores = [np.empty((0, 4))], [np.empty(0)]
        waiting: list[np.ndarray] = []
        for level in levels:
            boxes.append(level.boxes)
            if not self.network:
                scores.append(level.scores)
                continue
            # The network is quickest on many crops at once, but all of them might fill the memory.
            for start in range(0, len(level.boxes), _CROPS_HELD):
                waiting.append(level.crops(slice(start, start + _CROPS_HELD)))
                if sum(map(len, waiting)) >= _CROPS_HELD:
                    scores.append(rescore(np.concatenate(waiting), self.network))
                    waiting.clear()
        if self.network and waiting:
            scores.append(rescore(np.concatenate(waiting), self.network))
        return Detections(np.concatenate(boxes), np.concatenate(scores))

    @classmethod
    def pretrained(cls) -> "FaceDetector":
        """The two-stage face detector that ships with the course."""
        return cls.load(SHIPPED_DETECTOR)

    @classmethod
    def train(
        cls,
        crops: Sequence[ImageSource] | np.ndarray,
        scenes: Sequence[ImageSource],
        *,
        scale_step: float = SCALE_STEP,
        **options: Any,
    ) -> "FaceDetector":
        """Train the classic detector on crops of any object, and on scenes without it.

        The `options` are those of :func:`~hogcourse.detection.training.train_template`:
        ``template_size``, ``cell_size``, ``negatives``, ``mining_rounds``, ``regularisation``,
        ``mirror`` and ``seed``.
        """
        from .training import train_template  # detecting need not wait for scikit-learn to load

        check_scale_step(scale_step)
        return cls(train_template(crops, scenes, **options), scale_step=scale_step)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the detector to one ``.npz`` file."""
        arrays = {name: getattr(self, name) for name in _SETTINGS} | vars(self.template)
        if self.network:
            arrays["network_cell_size"] = self.network.cell_size
            arrays["strides"] = [layer.stride for layer in self.network.layers]
            for index, layer in enumerate(self.network.layers):
                arrays |= {f"weights_{index}": layer.weights, f"biases_{index}": layer.biases}
        save_weights(path, _KIND, _VERSION, arrays)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "FaceDetector":
        """Read a detector that :meth:`save` wrote."""
        saved = load_weights(path, _KIND, _VERSION)
        try:
            template = Template(saved["weights"], float(saved["bias"]), int(saved["cell_size"]))
            network = None
            if "strides" in saved:
                layers = tuple(
                    Layer(saved[f"weights_{index}"], saved[f"biases_{index}"], int(stride))
                    for index, stride in enumerate(saved["strides"])
                )
                network = Network(layers, int(saved["network_cell_size"]))
                network.score_crops(np.zeros((1, *template.window), np.uint8))  # do the parts fit?
            return cls(template, network, **{name: float(saved[name]) for name in _SETTINGS})
        except (KeyError, TypeError, ValueError) as error:
            raise ValueError(
                f"{path} is not a complete detector ({error}); copy it or train it again."
            ) from error


def _check_number(value: Any, name: str) -> None:
    if not isinstance(value, Real) or np.isnan(float(value)):
        raise ValueError(f"{name} is {value!r}; use a number.")
