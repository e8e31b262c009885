"""From a folder of pictures to a classifier, an honest score and a report."""

import os
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from PIL import Image
from PIL.ImageEnhance import Brightness
from sklearn.base import clone
from sklearn.metrics import recall_score
from sklearn.pipeline import Pipeline

from .._support.batches import map_batches
from .._support.progress import progress
from .._support.report import Report
from .._support.validation import one_of
from ..datasets.background import background_pictures
from ..datasets.folder import PictureFolder, load_folder
from ..datasets.splitting import TOO_FEW_GROUPS
from ..images import load_image
from .layout import edges_line_up
from .recipes import TITLES, make_classifier
from .reporting import classifier_report
from .results import Result

RECIPES = ("layout", "fisher")
"""The recipes that are compared, the cheaper first."""

TIE = 0.01
"""Fisher vectors take many times as long, so they must win by more than this to be chosen."""

LAYOUT_LEAD = 0.1
"""Where edges do not line up, layout names too many strangers, so it must win by this much."""

GOOD_ENOUGH = 0.985
"""At this accuracy the cheap recipe leaves too little room to win, and Fisher is not tried."""

RELIT, BRIGHTNESSES = 48, (0.7, 1.25)
"""Up to this many pictures are also learnt darker and brighter, so that other light is familiar."""

LIGHT_MATTERS = 0.05
"""If those copies lower the right class's score by this much, the classes differ in light."""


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
    rows: np.ndarray  # for each row of the table, the index of its picture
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
    chosen, reason = _choose(recipe, dataset, train)
    recipe, model, table, background, rows, _ = _with_other_light(chosen, dataset)
    del chosen  # its table may take gigabytes
    summary = [*_describe_split(dataset), f"Recipe: {recipe} ({TITLES[recipe]})."]
    held_out = None
    if len(test):
        summary[-1] += f" {reason}"  # Otherwise its scores would come from relatives, too.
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
        _fit_ridge(model, table, background, dataset, np.r_[rows, test])
    return Training(model, recipe, held_out, dataset, notes, summary)


def _choose(recipe: str, dataset: PictureFolder, train: np.ndarray) -> tuple[_Candidate, str]:
    """The recipe to use, fitted to the pictures at `train`, and a sentence that says why."""
    if recipe != "auto":
        return _try(recipe, dataset, train), "You asked for it."
    cheap = _try("layout", dataset, train)
    scored = f"In cross-validation on the training part, layout scored {cheap.accuracy:.1%}"
    lines_up = edges_line_up(cheap.table, dataset.labels[train], cheap.background)
    if lines_up and cheap.accuracy >= GOOD_ENOUGH:
        return cheap, f"{scored}, which the much slower fisher could hardly beat."
    costly = _try("fisher", dataset, train)
    scored += f" and fisher {costly.accuracy:.1%}"
    if not lines_up and cheap.accuracy - costly.accuracy <= LAYOUT_LEAD:
        return costly, f"{scored}. Fisher suits these pictures, whose edges do not line up."
    if abs(costly.accuracy - cheap.accuracy) <= TIE:
        return cheap, f"{scored}. That is a tie, and layout is cheaper."
    return max(cheap, costly, key=lambda candidate: candidate.accuracy), f"{scored}."


def _try(recipe: str, dataset: PictureFolder, train: np.ndarray) -> _Candidate:
    model, (pictures, labels) = make_classifier(recipe), dataset.take(train)
    table = model[0].fit(pictures).transform(pictures)
    background = model[0].transform(background_pictures())
    _fit_ridge(model, table, background, dataset, train)
    accuracy = recall_score(labels, model[-1].held_out_.argmax(axis=1), average="macro")
    return _Candidate(recipe, model, table, background, train, accuracy)


def _with_other_light(plain: _Candidate, dataset: PictureFolder) -> _Candidate:
    """Fit again with darker and brighter copies, unless they blur the classes together."""
    model = Pipeline([plain.model.steps[0], ("classifier", clone(plain.model[-1]))])

    def describe(index: int) -> list[np.ndarray]:
        photo = Image.fromarray(load_image(dataset.pictures[index]))
        return [model[0].describe(Brightness(photo).enhance(factor)) for factor in BRIGHTNESSES]

    some = np.random.default_rng(0).permutation(plain.rows)[:RELIT]
    table = np.vstack([plain.table, *map_batches(describe, some.tolist(), "Changing the light")])
    rows = np.r_[plain.rows, some.repeat(len(BRIGHTNESSES))]
    _fit_ridge(model, table, plain.background, dataset, rows)
    labels = dataset.labels[plain.rows]
    if _own_score(model, labels) < _own_score(plain.model, labels) - LIGHT_MATTERS:
        return plain
    return plain._replace(model=model, table=table, rows=rows)


def _own_score(model: Pipeline, labels: np.ndarray) -> float:
    """The mean score for their own class that the first training rows got while left out."""
    return model[-1].held_out_[np.arange(len(labels)), labels].mean()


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
    if related := np.sum(np.bincount(dataset.groups)[dataset.groups] > 1):
        lines.append(
            f"{related:,} pictures are altered copies of others, or frames next to them. Those "
            "stay on one side of the split."
        )
    if not test:
        return [*lines, f"No held-out accuracy. {TOO_FEW_GROUPS}"]
    source = "The folder's own split" if dataset.has_own_split else "A random split"
    also = f" ({validation:,} of them from its validation folder)" if validation else ""
    lines.append(f"{source}: {train + validation:,} to train on{also}, and {test:,} held out.")
    if untested := set(dataset.class_names) - set(map(dataset.name_of, dataset.splits[0].test)):
        lines.append(f"The accuracy leaves out {', '.join(sorted(untested))}: none was held out.")
    return lines
