"""Deciding which pictures to hold out. Each group of relatives stays whole, on one side."""

from collections.abc import Sequence

import numpy as np

from .subfolders import TEST, TRAIN, VALIDATION

FEWEST_GROUPS = 3
"""With fewer, one group would judge what one other had taught, and the score would be luck."""

TOO_FEW_GROUPS = (
    f"There are too few independent photos: a score needs {FEWEST_GROUPS} of each class. The "
    "altered copies of a photo count as one, and so do the frames of a clip."
)


def deal_folds(kinds: np.ndarray, groups: np.ndarray, folds: int, seed: int = 0) -> np.ndarray:
    """Give each picture a fold, so that every fold has its share of the groups of each kind.

    A kind, such as a class, that has under `FEWEST_GROUPS` gets −1, and is never held out.

    Examples
    --------
    >>> deal_folds(np.array([0, 0, 0, 0, 1, 1]), groups=np.array([0, 0, 1, 2, 3, 4]), folds=3)
    array([ 1,  1,  2,  0, -1, -1])
    """
    rng, fold_of_group = np.random.default_rng(seed), np.full(groups.max() + 1, -1)
    for kind in np.unique(kinds):
        own = rng.permutation(np.unique(groups[kinds == kind]))
        if len(own) >= FEWEST_GROUPS:
            fold_of_group[own] = np.arange(len(own)) * folds // len(own)
    return fold_of_group[groups]


def fair_parts(
    given: Sequence[int], groups: np.ndarray, names: list[str], notes: list[str]
) -> np.ndarray:
    """Mend a ready-made split, and add to `notes` each test picture that has to leave it.

    `given` and the result have `TRAIN`, `VALIDATION` or `TEST` for each picture. If there is no
    test part, the validation part becomes it. A part that comes alone is for training.
    """
    parts = np.array(given)
    if TEST not in parts:
        parts[parts == VALIDATION] = TEST
    if np.all(parts == TEST):
        return np.full_like(parts, TRAIN)
    learnt = {groups[index]: names[index] for index in np.flatnonzero(parts != TEST)}
    for index in np.flatnonzero((parts == TEST) & np.isin(groups, list(learnt))):
        parts[index] = TRAIN
        notes.append(
            f"Moved {names[index]} to the training side: it looks like the same photo as "
            f"{learnt[groups[index]]}, or a frame near it."
        )
    return parts
