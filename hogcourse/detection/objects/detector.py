"""The whole detector: a search with a name and a threshold, to train, save and load."""

import os
from collections.abc import Sequence
from dataclasses import astuple, dataclass, field, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from ..._support.storage import user_path
from ..._support.weights import SHIPPED_WEIGHTS, load_weights, save_weights
from ...datasets.copies import Album
from ...datasets.labels.photos import Examples
from ...images import ImageSource, load_image
from ..boxes import Detections
from ..detector import FaceDetector, check_number, check_smallest, least_score
from .assessment import Assessment
from .features import Octaves, Window
from .search import Searcher
from .sizes import FINEST_SCALE, SizeRange
from .stages import Linear, Proposer, Verifier

SHIPPED_PEOPLE = SHIPPED_WEIGHTS / "people.npz"
_KIND, _FORMAT = "detector", 2


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Detector(Searcher):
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
    learnt : Album
        Enough of each training photo to know it again. Files of version 0.2.0 have none.
    smallest : float, optional
        As in :meth:`detect`. It is not saved.

    Examples
    --------
    >>> Detector.load("people").name
    'person'
    """

    name: str
    threshold: float = 0
    held_out: Assessment | None = None
    notes: Sequence[str] = field(default_factory=list)
    learnt: Album = field(default_factory=Album)
    smallest: float | None = None

    def __post_init__(self) -> None:
        check_number(self.threshold, "threshold")
        check_smallest(self.smallest, FINEST_SCALE * self.proposer.window.rows)

    def detect(
        self,
        image: ImageSource,
        threshold: float | Literal["default"] | None = "default",
        *,
        smallest: float | None = None,
    ) -> Detections:
        """Find the objects in a picture, with the arguments of :meth:`FaceDetector.detect`.

        The result is ``(N, 4)`` boxes of whole pixels and their ``(N,)`` scores, best first. A
        `threshold` of None reports every candidate.
        """
        least = least_score(threshold, self.threshold)
        if smallest is not None:
            return replace(self, smallest=smallest).detect(image, threshold)
        photo, sizes = Octaves.of(load_image(image)), self.sizes
        if self.smallest is not None:
            sizes = sizes.starting_at(self.smallest / self.proposer.window.rows, photo.size)
        return replace(self, sizes=sizes).candidates(photo).above(least)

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
        # Detecting need not wait for scikit-learn to load.
        from .training import as_labels, train_detector

        labels = as_labels(examples, label)
        results = train_detector(labels, hold_out, seed)._asdict()
        return cls(**vars(results.pop("searcher")), name=labels.name, **results)

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = True) -> None:
        """Write the detector to one ``.npz`` file."""
        arrays: dict[str, Any] = {
            "object_name": self.name,
            "threshold": self.threshold,
            "sizes": astuple(self.sizes),
            "windows": [astuple(self.proposer.window), astuple(self.verifier.window)],
            "support": self.verifier.support.astype(np.float16),
            "digests": self.learnt.digests,
            "sketches": self.learnt.sketches.astype(np.float16),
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
                Proposer(coarse, part("template"), part("first_correction")),
                Verifier(fine, part("projection"), support, part("votes"), part("last_correction")),
                SizeRange(*saved["sizes"].tolist()),
                name=str(saved["object_name"]),
                threshold=float(saved["threshold"]),
                learnt=Album(saved.get("digests", ()), _finite(saved.get("sketches", ()))),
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


def _finite(array: ArrayLike) -> np.ndarray:
    return np.asarray_chkfinite(array, np.float32)
