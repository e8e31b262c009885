"""The whole detector: propose, verify, merge."""

import os
from collections.abc import Sequence
from dataclasses import astuple, dataclass, field
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from ..._support.storage import user_path
from ..._support.weights import SHIPPED_WEIGHTS, load_weights, save_weights
from ...datasets.labels.photos import Labels
from ...images import ImageSource, load_image
from ..boxes import Detections, area, best_first
from ..detector import FaceDetector, check_number
from ..suppression import suppress
from .features import Octaves, Window
from .geometry import discount_parts, merge
from .sizes import SizeRange
from .stages import Linear, Proposer, Verifier

if TYPE_CHECKING:
    from .assessment import Assessment

SHIPPED_PEOPLE = SHIPPED_WEIGHTS / "people.npz"
_KIND, _FORMAT = "detector", 2
_VERIFIER_SHARE = 0.7  # The template gives the rest of the score.
_MAX_OVERLAP = 0.45
_PROMISING, _LONG_SHOTS = -0.3, 20

Examples = str | os.PathLike[str] | Labels | Sequence[tuple[ImageSource, ArrayLike]]
"""A folder or file of labels, what ``read_labels`` returns, or pairs of a picture and its boxes."""


@dataclass(frozen=True, eq=False, repr=False)
class Detector:
    """A sliding-window detector of one kind of object. Get one from :meth:`train` or :meth:`load`.

    Attributes
    ----------
    name : str
        What it finds.
    proposer, verifier
        The two stages.
    sizes : SizeRange
    threshold : float
        The score that a detection needs by default.
    held_out : Assessment or None
        How training did on photos that were held out. It is None if there were too few, and in a
        detector that was loaded from a file.
    notes : list of str
        What training left out or mended.

    Examples
    --------
    >>> Detector.load("people").name
    'person'
    """

    name: str
    proposer: Proposer
    verifier: Verifier
    sizes: SizeRange
    threshold: float = 0
    held_out: "Assessment | None" = None
    notes: Sequence[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        check_number(self.threshold, "threshold")

    def detect(
        self, image: ImageSource, threshold: float | Literal["default"] | None = "default"
    ) -> Detections:
        """Find the objects in a picture, with the arguments of :meth:`FaceDetector.detect`.

        The result is ``(N, 4)`` boxes of whole pixels and their ``(N,)`` scores, best first. A
        `threshold` of None reports every candidate.
        """
        least = self.threshold if threshold == "default" else threshold
        if least is not None:
            check_number(least, "threshold")
        found = self.candidates(Octaves.of(load_image(image)))
        return found if least is None else found.above(least)

    def candidates(self, photo: Octaves) -> Detections:
        """Every box that survives suppression, however low its score."""
        proposed = self.proposer.propose(photo, self.sizes.scales(photo.size))
        proposed = self._shortlist(proposed, photo.size)
        boxes, verdicts = self.verifier.verify(photo, proposed.boxes)
        scores = _VERIFIER_SHARE * verdicts + (1 - _VERIFIER_SHARE) * proposed.scores
        scores -= self.sizes.handicap(self.proposer.window.scales(boxes), photo.size)
        boxes = boxes.clip(0, photo.size * 2)
        found = merge(Detections(boxes, scores).take(area(boxes.round()) > 0), _MAX_OVERLAP)
        # Averaging moves the boxes, and can bring two of them on to the same object.
        found = discount_parts(found.take(suppress(*found, _MAX_OVERLAP, by_centre=False)))
        return Detections(found.boxes.round().astype(int), found.scores)

    def _shortlist(self, proposed: Detections, photo_size: tuple[int, int]) -> Detections:
        """Verifying is slow, so take only the promising boxes and the best few of the others."""
        scales = self.proposer.window.scales(proposed.boxes)
        promise = proposed.scores - self.sizes.handicap(scales, photo_size) / 2
        count = np.count_nonzero(promise > _PROMISING) + _LONG_SHOTS
        return proposed.take(best_first(promise)[:count])

    @classmethod
    def train(
        cls, examples: Examples, label: str | None = None, *, hold_out: bool = True, seed: int = 0
    ) -> "Detector":
        """Learn an object from photos in which every example of it has a box.

        Parameters
        ----------
        examples : path, Labels, or sequence of (picture, boxes)
            A path names a folder or a file of Pascal VOC, COCO, YOLO, imglab or LabelMe labels.
            Boxes are rows of ``x0, y0, x1, y1``, and a photo may have none.
        label : str, optional
            The class to learn, if the files hold several. For pairs, the object's name.
        hold_out : bool
            False saves the extra fits that give the held-out score, and leaves the threshold at 0.
        seed : int
        """
        from .training import train_detector  # Detecting need not wait for scikit-learn to load.

        return train_detector(examples, label, hold_out, seed)

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = True) -> None:
        """Write the detector to one ``.npz`` file."""
        arrays: dict[str, Any] = {
            "object_name": self.name,
            "threshold": self.threshold,
            "sizes": astuple(self.sizes),
            "windows": [astuple(self.proposer.window), astuple(self.verifier.window)],
            "support": self.verifier.support.astype(np.float16),
        }
        for name, part in self._linear_parts().items():
            arrays |= {f"{name}_weights": part.weights, f"{name}_bias": part.bias}
        # Training rounds the two large arrays to 16 bits, so nothing is lost here.
        arrays["projection_weights"] = arrays["projection_weights"].astype(np.float16)
        save_weights(user_path(path), _KIND, _FORMAT, arrays, overwrite=overwrite)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Detector | FaceDetector":
        """Read any saved detector, or the one that ships for ``"people"`` or ``"faces"``.

        A file that a :class:`FaceDetector` wrote gives a ``FaceDetector``, which has the same
        ``name``, ``threshold``, ``detect`` and ``save``.
        """
        if path == "faces":
            return FaceDetector.pretrained()
        file = SHIPPED_PEOPLE if path == "people" else user_path(path)
        saved = load_weights(file, _KIND, _FORMAT)
        if "object_name" not in saved:
            return FaceDetector.load(file)

        def part(name: str) -> Linear:
            return Linear(_finite(saved[f"{name}_weights"]), _finite(saved[f"{name}_bias"]))

        try:
            coarse, fine = (Window(*map(int, row)) for row in saved["windows"])
            support = _finite(saved["support"])
            detector = cls(
                str(saved["object_name"]),
                Proposer(coarse, part("template"), part("first_correction")),
                Verifier(fine, part("projection"), support, part("votes"), part("last_correction")),
                SizeRange(*saved["sizes"].tolist()),
                float(saved["threshold"]),
            )
            # A trial on a blank picture shows whether the parts fit together.
            blank = Octaves.of(np.zeros((coarse.rows, coarse.columns, 3), np.uint8))
            trial = detector.proposer.propose(blank, np.ones(1), threshold=-np.inf)
            detector.verifier.verify(blank, trial.boxes[:1])
        except (KeyError, TypeError, ValueError, IndexError) as error:
            raise ValueError(
                f"{path} is not a complete detector ({error}); copy it or train it again."
            ) from error
        return detector

    def _linear_parts(self) -> dict[str, Linear]:
        return {
            "template": self.proposer.template,
            "first_correction": self.proposer.correction,
            "projection": self.verifier.projection,
            "votes": self.verifier.votes,
            "last_correction": self.verifier.correction,
        }

    def __repr__(self) -> str:
        window = self.proposer.window
        return f"Detector of {self.name!r}, {window.columns} cells wide and {window.rows} tall"


def _finite(array: np.ndarray) -> np.ndarray:
    return np.asarray_chkfinite(array, np.float32)
