"""Marking any detector against labelled photos, and choosing its threshold."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import NamedTuple, Protocol

import numpy as np

from ..._support.batches import map_batches
from ..._support.wording import counted
from ...datasets.copies import Album, Signature, group_relatives, signature
from ...datasets.labels.photos import LabelledPhoto, Labels
from ...images import ImageSource
from ..boxes import Detections, best_first, iou
from ..scoring import Curve, match, score_detections
from .geometry import share_inside

PASCAL_OVERLAP = 0.5
"""The usual rule for objects, from the Pascal VOC contest. The faces' rule is more lenient."""


class AnyDetector(Protocol):
    """What :func:`assess` needs of a detector."""

    @property
    def threshold(self) -> float:
        """The score that a detection needs by default."""

    def detect(self, image: ImageSource, threshold: None) -> Detections:
        """Every candidate, best first."""


class Mistake(NamedTuple):
    """A box in a photo, and a score. For a miss, that is the best near it, or −∞ if none is."""

    photo: LabelledPhoto
    box: np.ndarray
    score: float


@dataclass(frozen=True, eq=False, repr=False)
class Assessment:
    """A detector's `candidates` in each of some labelled `photos`, and what follows from them.

    The counts, the precision, the recall and the mistakes are those at `threshold`. A detection
    is right if its IoU with a box that no better one has taken is at least `min_overlap`.
    """

    photos: Sequence[LabelledPhoto]
    candidates: Sequence[Detections]
    threshold: float
    min_overlap: float = PASCAL_OVERLAP
    notes: Sequence[str] = ()

    @cached_property
    def marked(self) -> list[Detections]:
        """The candidates, without those whose only fault is to lie on an ignored box."""
        marked = []
        for photo, found in zip(self.photos, self.candidates, strict=True):
            is_right = match(found.boxes, photo.boxes, self.min_overlap) >= 0
            is_excused = (share_inside(found.boxes, photo.ignored) >= 0.5).any(axis=1)
            marked.append(found.take(is_right | ~is_excused))
        return marked

    @cached_property
    def curve(self) -> Curve:
        """Precision and recall at every threshold."""
        truths = [photo.boxes for photo in self.photos]
        return score_detections(self.marked, truths, self.min_overlap)

    @property
    def average_precision(self) -> float:
        """AP, which does not depend on the threshold."""
        return self.curve.average_precision

    @property
    def precision(self) -> float:
        """The share of the detections that are right, or 0 if there are none."""
        right, wrong = self.curve.counts(self.threshold)
        return right / max(right + wrong, 1)

    @property
    def recall(self) -> float:
        """The share of the objects that are found."""
        return self.curve.counts(self.threshold)[0] / self.curve.true_count

    @property
    def false_alarms(self) -> list[Mistake]:
        """The wrong detections, the most confident first."""
        mistakes = []
        for photo, found in zip(self.photos, self.marked, strict=True):
            found = found.above(self.threshold)
            wrong = found.take(match(found.boxes, photo.boxes, self.min_overlap) < 0)
            mistakes += [Mistake(photo, *pair) for pair in zip(*wrong, strict=True)]
        return sorted(mistakes, key=lambda mistake: -mistake.score)

    @property
    def misses(self) -> list[Mistake]:
        """The objects that were not found, starting with those that came least near to it."""
        mistakes = []
        for photo, found in zip(self.photos, self.marked, strict=True):
            taken = match(found.above(self.threshold).boxes, photo.boxes, self.min_overlap)
            for box in np.delete(photo.boxes, taken[taken >= 0], axis=0):
                near = found.scores[iou([box], found.boxes)[0] >= self.min_overlap]
                mistakes.append(Mistake(photo, box, near.max(initial=-np.inf)))
        return sorted(mistakes, key=lambda mistake: mistake.score)

    def __repr__(self) -> str:
        right, wrong = self.curve.counts(self.threshold)
        return (
            f"AP {self.average_precision:.3f} at IoU {self.min_overlap:g}, on "
            f"{counted(len(self.photos), 'photo')}. At the threshold of {self.threshold:.2f}: "
            f"precision {self.precision:.2f}, recall {self.recall:.2f} ({right:,} of "
            f"{self.curve.true_count:,} found, {counted(wrong, 'false alarm')})."
        )


def assess(
    detector: AnyDetector, labels: Labels, min_overlap: float = PASCAL_OVERLAP
) -> Assessment:
    """Run a detector on labelled photos. An unreadable photo is left out, with a note."""

    def examine(photo: LabelledPhoto) -> Detections | str:
        try:
            found = detector.detect(photo.picture, threshold=None)
        except (ValueError, OSError) as error:
            return f"Skipped a photo. {error}"
        return found.take(best_first(found.scores))

    outcomes = list(map_batches(examine, labels.photos, "Detecting", batch_size=4))
    photos = [p for p, o in zip(labels.photos, outcomes, strict=True) if not isinstance(o, str)]
    notes = [*labels.notes, *(outcome for outcome in outcomes if isinstance(outcome, str))]
    if not any(len(photo.boxes) for photo in photos):
        raise ValueError(f"No readable photo has a box. {' '.join(notes[:3])}".strip())
    candidates = [outcome for outcome in outcomes if not isinstance(outcome, str)]
    return Assessment(photos, candidates, detector.threshold, min_overlap, notes)


def only_new_photos(labels: Labels, learnt: Album) -> Labels:
    """Leave out, with a note, the photos that a detector `learnt` from, and their relatives."""

    def read(photo: LabelledPhoto) -> Signature:
        try:
            return signature(photo.picture, photo.boxes)
        except (ValueError, OSError):
            return signature(np.zeros((1, 1)), photo.boxes)  # `assess` will name the fault.

    new, notes = labels.photos, list(labels.notes)
    if len(learnt.digests) and new:
        signatures = list(map_batches(read, new, "Reading"))
        groups = group_relatives(signatures, names=[photo.name for photo in new])
        is_known = [learnt.has_relative(own) for own in signatures]
        new = list(compress(new, ~np.isin(groups, groups[is_known])))
    if known := len(labels.photos) - len(new):
        reason = f"The detector learned from {known:,} of these photos, or from their relatives."
        if not any(len(photo.boxes) for photo in new):
            raise ValueError(f"{reason} That leaves no box to score; give it new photos.")
        notes.append(f"{reason} They are left out of the score.")
    if not len(learnt.sketches):
        notes.append(
            "This detector has no full record of its training photos. The score holds only if it "
            "learned from none of the photos scored, nor from a copy of one."
        )
    return replace(labels, photos=new, notes=notes)


def best_threshold(curve: Curve) -> float:
    """The middle of the thresholds whose F1 score is within 3% of the best; 0 if none finds any.

    The very best would hang on one or two detections.

    Examples
    --------
    >>> best_threshold(Curve(np.array([3.0, 2, 1, 0]), np.array([True, True, False, False]), 2))
    1.5
    """
    if not curve.is_right.any():
        return 0.0
    # F1 is the harmonic mean of precision and recall, which comes to this.
    f1 = 2 * np.cumsum(curve.is_right) / (np.arange(len(curve.scores)) + 1 + curve.true_count)
    scores = np.append(curve.scores, curve.scores[-1] - 2)
    good = np.flatnonzero(f1 >= 0.97 * f1.max())
    return float(scores[good[0]] + scores[good[-1] + 1]) / 2
