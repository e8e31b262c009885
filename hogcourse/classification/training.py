"""From a folder of pictures to a classifier, an honest score and a report."""

import os
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from sklearn.metrics import recall_score
from sklearn.pipeline import Pipeline

from .._support.progress import progress
from .._support.report import Report
from .._support.validation import one_of
from ..datasets.clutter import clutter
from ..datasets.folder import PictureFolder, load_folder
from .recipes import TITLES, make_classifier
from .reporting import classifier_report
from .results import Result

RECIPES = ("layout", "fisher")
"""The recipes that are compared, the cheaper first."""

TIE = 0.01
"""Fisher vectors take many times as long, so they must win by more than this to be chosen."""

GOOD_ENOUGH = 0.985
"""At this accuracy the cheap recipe leaves too little room to win, and Fisher is not tried."""

CLUTTER = 32
"""How many drawn pictures stand for "none of these"."""


@dataclass(frozen=True, repr=False)
class Training:
    """What :func:`train_on_folder` made. A notebook shows its report.

    Attributes
    ----------
    model : Pipeline
        It has learnt from every picture, and predicts the classes' names.
    recipe : str
    held_out : Result, or None if no picture could be held out
        From before the model saw those pictures.
    dataset : PictureFolder
    notes : list of str
        What was skipped or moved.
    summary : list of str
        How the pictures were split, and which recipe was chosen and why.
    """

    model: Pipeline
    recipe: str
    held_out: Result | None
    dataset: PictureFolder
    notes: list[str]
    summary: list[str]

    @cached_property
    def report(self) -> Report:
        """The page of accuracies and mistakes; ``report.save(path)`` writes it."""
        return classifier_report(self.held_out, self.dataset, self.notes, self.summary)

    def _repr_html_(self) -> str:
        return self.report._repr_html_()

    def __repr__(self) -> str:
        return "\n".join(self.summary + ([repr(self.held_out)] if self.held_out else []))


class _Candidate(NamedTuple):
    """A recipe fitted to the training part, and its cross-validated balanced accuracy there."""

    recipe: str
    model: Pipeline
    table: np.ndarray
    background: np.ndarray
    accuracy: float


def train_on_folder(folder: str | os.PathLike[str], recipe: str = "auto") -> Training:
    """Choose a recipe, examine it on held-out pictures, and then let it learn from those too.

    Parameters
    ----------
    folder : path
        With one subfolder for each class, or with ``train`` and ``test`` folders of those.
    recipe : {"auto", "layout", "fisher"}
        By default, cross-validation on the training part chooses.
    """
    one_of(recipe, ("auto", *RECIPES), "The recipe")
    dataset, notes = load_folder(folder)
    train, test = np.concatenate(dataset.splits[0][:2]), dataset.splits[0].test
    (recipe, model, table, background, _), reason = _choose(recipe, dataset, train)
    summary = [*_describe_split(dataset), f"Recipe: {recipe} ({TITLES[recipe]}). {reason}"]
    held_out = None
    if len(test):
        asked = model[0].transform(dataset.take(test)[0])
        predicted = model[-1].scores(asked).argmax(axis=1)
        no_leak = np.zeros(len(test), bool)  # load_folder keeps a photo's copies on one side
        answers = (np.zeros_like(test), test, dataset.labels[test], predicted, no_leak, no_leak)
        held_out = Result(TITLES[recipe], dataset.name, *answers)
        if declined := np.sum(~model[-1].is_known(asked)):
            summary.append(
                f'It answered "none of these" to {declined} of the held-out pictures. '
                "The accuracy counts its nearest name for them."
            )
        table = np.concatenate([table, asked])
        _fit_ridge(model, table, background, dataset, np.r_[train, test])
    return Training(model, recipe, held_out, dataset, notes, summary)


def _choose(recipe: str, dataset: PictureFolder, train: np.ndarray) -> tuple[_Candidate, str]:
    """The recipe to use, fitted to the pictures at `train`, and a sentence that says why."""
    if recipe != "auto":
        return _try(recipe, dataset, train), "You asked for it."
    cheap = _try("layout", dataset, train)
    scored = f"In cross-validation on the training part, layout scored {cheap.accuracy:.1%}"
    if cheap.accuracy >= GOOD_ENOUGH:
        return cheap, f"{scored}, which the much slower fisher could hardly beat."
    costly = _try("fisher", dataset, train)
    scored += f" and fisher {costly.accuracy:.1%}"
    if abs(costly.accuracy - cheap.accuracy) <= TIE:
        return cheap, f"{scored}. That is a tie, and layout is cheaper."
    return max(cheap, costly, key=lambda candidate: candidate.accuracy), f"{scored}."


def _try(recipe: str, dataset: PictureFolder, train: np.ndarray) -> _Candidate:
    model, (pictures, labels) = make_classifier(recipe), dataset.take(train)
    table = model[0].fit(pictures).transform(pictures)
    background = model[0].transform([clutter(seed) for seed in range(CLUTTER)])
    _fit_ridge(model, table, background, dataset, train)
    accuracy = recall_score(labels, model[-1].held_out_.argmax(axis=1), average="macro")
    return _Candidate(recipe, model, table, background, accuracy)


def _fit_ridge(
    model: Pipeline,
    table: np.ndarray,
    background: np.ndarray,
    dataset: PictureFolder,
    rows: np.ndarray,
) -> None:
    names = np.array(dataset.class_names)[dataset.labels[rows]]
    with progress("Fitting the classifier"):
        model[-1].fit(table, names, dataset.groups[rows], background)


def _describe_split(dataset: PictureFolder) -> list[str]:
    train, validation, test = map(len, dataset.splits[0])
    lines = [f"{len(dataset.pictures):,} pictures in {len(dataset.class_names)} classes."]
    if not test:
        return [*lines, "No held-out accuracy: each class's pictures are copies of a single photo."]
    source = "The folder's own split" if dataset.has_own_split else "A random split"
    also = f" ({validation:,} of them from its validation folder)" if validation else ""
    lines.append(f"{source}: {train + validation:,} to train on{also}, and {test:,} held out.")
    if twins := np.sum(np.bincount(dataset.groups)[dataset.groups] > 1):
        lines.append(
            f"{twins:,} pictures have a twin: the same photo resized, saved again, mirrored or "
            "turned. Twins stay on one side of the split."
        )
    return lines
