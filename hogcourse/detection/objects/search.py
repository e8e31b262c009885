"""Searching one photo: propose, verify, merge."""

from dataclasses import dataclass

import numpy as np

from ..boxes import Detections, area, best_first
from ..suppression import suppress
from .features import Octaves
from .geometry import discount_parts, merge
from .sizes import SizeRange
from .stages import Proposer, Verifier

_VERIFIER_SHARE = 0.7  # The template gives the rest of the score.
_MAX_OVERLAP = 0.45
_PROMISING, _LONG_SHOTS = -0.3, 20


@dataclass(frozen=True, eq=False, repr=False)
class Searcher:
    """The two stages, and the `sizes` at which they look."""

    proposer: Proposer
    verifier: Verifier
    sizes: SizeRange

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
