"""Fitting both stages to a set of labelled photos."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from sklearn.metrics import euclidean_distances

from ..._support.batches import map_batches
from ..boxes import area
from .features import Window
from .geometry import mirror_some
from .learning import fit_correction, fit_kernel_svm, fit_template
from .mining import (
    TrainingPhoto,
    hard_negatives,
    object_windows,
    random_background,
    wrong_proposals,
)
from .search import Searcher
from .sizes import SizeRange
from .stages import Proposer, Verifier

Tables = dict[str, np.ndarray]
MINING_ROUNDS = 2

# These counts are shared among all the photos, so the tables do not grow with the set.
COPIES, FEWEST_POSITIVES, MOST_POSITIVES = 8, 600, 3000
RANDOM_NEGATIVES, HARD_NEGATIVES, WRONG_PROPOSALS = 1500, 2500, 3000


def choose_windows(boxes: np.ndarray) -> tuple[Window, Window]:
    """The two stages' windows. Objects of very few pixels get fewer cells."""
    cells = np.clip(np.quantile(area(boxes), 0.1) / 6, 16, 48)
    return Window.shaped_like(boxes, cells, 4), Window.shaped_like(boxes, cells * 4 / 3, 5)


def choose_sizes(photos: Sequence[TrainingPhoto], scales: np.ndarray) -> SizeRange:
    """A little more than the range of the objects' `scales`, without the odd slip of the mouse."""
    quantiles = np.quantile(scales, [0.02, 0.25, 0.98]) * [0.9, 1, 1.2]
    side = np.median([np.sqrt(np.prod(photo.size)) for photo in photos])
    return SizeRange(*np.append(quantiles, side).tolist())


def fit_searcher(photos: Sequence[TrainingPhoto], seed: int, effort: float = 1) -> Searcher:
    """Learn from all the photos, with `effort` times the counts above."""
    boxes = np.concatenate([photo.labels.boxes for photo in photos])
    coarse, fine = choose_windows(boxes)
    scales = coarse.scales(boxes)
    positives = effort * np.clip(COPIES * len(boxes), FEWEST_POSITIVES, MOST_POSITIVES)
    fitting = _Fitting(photos, scales, choose_sizes(photos, scales), positives, effort, seed)
    proposer, mirror_misleads = fitting.proposer(coarse)
    if mirror_misleads:
        fitting = replace(fitting, mirror=False)
        proposer, _ = fitting.proposer(coarse)
    return Searcher(proposer, fitting.verifier(fine, proposer), fitting.sizes)


def mirror_is_background(plain: np.ndarray, mirrored: np.ndarray, negatives: np.ndarray) -> bool:
    """Whether the objects' mirror images lie far nearer to the negatives than the objects do.

    Mirror images are usually free examples, but not when a left arrow has a box and a right
    arrow has none. All three arguments are tables of features.
    """
    if not len(negatives):
        return False
    gaps = [euclidean_distances(own, negatives).min(axis=1) for own in (plain, mirrored)]
    return bool(np.median(gaps[1]) < 0.88 * np.median(gaps[0]))


@dataclass(frozen=True)
class _Fitting:
    """What both stages learn from. `scales` has the coarse window's scale for every box."""

    photos: Sequence[TrainingPhoto]
    scales: np.ndarray
    sizes: SizeRange
    positives: float
    effort: float
    seed: int
    mirror: bool = True

    def proposer(self, window: Window) -> tuple[Proposer, bool]:
        """Fit a template to random negatives, and then again to the windows that fool it.

        Also say whether the objects' mirror images turned up among those windows.
        """

        def cut(photo: TrainingPhoto, rng: np.random.Generator) -> Tables:
            pixels, boxes = photo.pixels(), self._copies(photo, rng)
            others = random_background(
                photo, window, self.scales, self._each(RANDOM_NEGATIVES), rng
            )
            sample = window.fit(photo.labels.boxes[: self._each(64)])
            positives, _ = object_windows(pixels, boxes, window, 0.06, self.mirror, rng)
            off_centre, corrections = object_windows(pixels, boxes, window, 0.12, self.mirror, rng)
            return {
                "positives": positives,
                "negatives": window.describe(pixels, others),
                "plain": window.describe(pixels, sample),
                "mirrored": window.describe(pixels, sample[:, [2, 1, 0, 3]]),
                "off centre": off_centre,
                "corrections": corrections,
            }

        def mine(photo: TrainingPhoto, _: np.random.Generator) -> Tables:
            scales, limit = self.sizes.scales(photo.size), self._each(HARD_NEGATIVES)
            return {"hard": hard_negatives(photo, window, template, scales, limit)}

        tables = self._gather(cut, "Cutting examples", stage=0)
        positives, negatives = tables["positives"], tables["negatives"]
        template = fit_template(positives, negatives)
        for _ in range(MINING_ROUNDS):
            negatives = np.concatenate([negatives, self._gather(mine, "Mining", stage=0)["hard"]])
            template = fit_template(positives, negatives)
        correction = fit_correction(tables["off centre"], tables["corrections"])
        misleads = mirror_is_background(tables["plain"][:256], tables["mirrored"][:256], negatives)
        return Proposer(window, template, correction), misleads

    def verifier(self, window: Window, proposer: Proposer) -> Verifier:
        """Fit the second stage to the objects and to the first stage's mistakes."""

        def cut(photo: TrainingPhoto, rng: np.random.Generator) -> Tables:
            pixels, boxes = photo.pixels(), self._copies(photo, rng)
            scales, limit = self.sizes.scales(photo.size), self._each(WRONG_PROPOSALS)
            wrong = wrong_proposals(photo, pixels, proposer, scales, limit)
            count = self._each(RANDOM_NEGATIVES)
            others = random_background(photo, proposer.window, self.scales, count, rng)
            others = window.fit(np.concatenate([wrong, others]))
            is_mirrored = (np.arange(len(others)) % 2 == 1) & self.mirror
            positives, _ = object_windows(pixels, boxes, window, 0.05, self.mirror, rng)
            off_centre, corrections = object_windows(pixels, boxes, window, 0.1, self.mirror, rng)
            return {
                "positives": positives,
                "negatives": window.describe(pixels, mirror_some(others, is_mirrored)),
                "off centre": off_centre,
                "corrections": corrections,
            }

        tables = self._gather(cut, "Collecting mistakes", stage=1)
        if not len(tables["negatives"]):
            raise ValueError("The boxes leave no background to learn from; add wider photos.")
        svm = fit_kernel_svm(tables["positives"], tables["negatives"], self.seed)
        return Verifier(window, *svm, fit_correction(tables["off centre"], tables["corrections"]))

    def _each(self, total: int) -> int:
        return max(int(self.effort * total) // len(self.photos), 1)

    def _copies(self, photo: TrainingPhoto, rng: np.random.Generator) -> np.ndarray:
        """A photo's boxes, each repeated for its share of the positives, rounded by chance."""
        boxes = photo.labels.boxes
        repeats = self.positives / len(self.scales) + rng.random(len(boxes))
        return np.repeat(boxes, repeats.astype(int), axis=0)

    def _gather(
        self,
        cut: Callable[[TrainingPhoto, np.random.Generator], Tables],
        description: str,
        stage: int,
    ) -> Tables:
        """Join the tables that `cut` makes of each photo. Each has a generator of its own."""

        def run(index: int) -> Tables:
            return cut(self.photos[index], np.random.default_rng([self.seed, stage, index]))

        parts = list(map_batches(run, range(len(self.photos)), description, batch_size=4))
        return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
