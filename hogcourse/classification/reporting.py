"""A page that shows where a classifier went wrong."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from .._support import report as html
from .._support.batches import map_batches
from ..datasets.collection import PictureSet
from ..images import load_image
from .results import Result

FEW = 5
"""A class with fewer test pictures than this is pointed out."""

MAX_MATRIX = 100
"""With more classes than this, the confusion matrix is given as a list of its mistakes."""

MAX_HEADINGS = 60
"""If the names have more letters than this in all, the columns are numbered, so that they fit."""


def describe_accuracy(result: Result, class_names: Sequence[str]) -> list[str]:
    """Sentences that give the plain and the balanced accuracy, and say what they rest on."""
    plain, balanced = (
        f"95% interval {low:.1%} to {high:.1%}"
        for low, high in (result.interval, result.balanced_interval)
    )
    lines = [
        f"Held-out accuracy: {result.accuracy:.1%} on {len(result.truth):,} pictures ({plain}).",
        f"Balanced accuracy: {result.balanced_accuracy:.1%} ({balanced}). "
        "It counts each tested class equally.",
    ]
    counts = np.bincount(result.truth, minlength=len(class_names))
    if rare := [f"{class_names[k]} ({count})" for k, count in enumerate(counts) if count < FEW]:
        lines.append(f"Too few held-out pictures to judge: {', '.join(rare)}.")
    return lines


def classifier_report(
    result: Result | None,
    dataset: PictureSet,
    notes: Sequence[str] = (),
    summary: Sequence[str] = (),
) -> html.Report:
    """Show the accuracy, the confusion matrix, every mistake and what was skipped.

    Parameters
    ----------
    result : Result or None
        As from ``run_protocol(recipe, dataset)``; None if no picture could be held out.
    dataset : PictureSet
    notes : sequence of str
        As from ``load_folder``.
    summary : sequence of str
        Sentences to begin with.

    Returns
    -------
    Report
        A notebook shows it, and ``save(path)`` writes it as one HTML file.
    """
    parts = [html.paragraph(line) for line in summary]
    if result is not None:
        parts += [html.heading("Accuracy")]
        parts += map(html.paragraph, describe_accuracy(result, dataset.class_names))
        parts += [html.heading("Confusion matrix"), *_confusions(result, dataset.class_names)]
        parts += [html.heading(f"Mistakes ({np.sum(~result.correct):,})")]
        parts += [_mistakes(result, dataset)]
    parts += [html.heading("What was skipped or moved")]
    parts += [html.bullets(notes) if notes else html.paragraph("Nothing.")]
    title = Path(dataset.name).resolve().name if Path(dataset.name).is_dir() else dataset.name
    return html.Report(f"A classifier for {title}", parts)


def _confusions(result: Result, names: Sequence[str]) -> list[str]:
    counts = np.zeros((len(names), len(names)), int)
    np.add.at(counts, (result.truth, result.predicted), 1)
    if len(names) > MAX_MATRIX:
        pairs = [(names[a], names[b], counts[a, b]) for a, b in np.argwhere(counts) if a != b]
        return [html.table(["True class", "Named", "Pictures"], pairs)]
    totals = counts.sum(axis=1)
    columns, explanation = list(names), "each column is the name that was given."
    if len("".join(names)) > MAX_HEADINGS:
        columns = [str(number) for number in range(1, len(names) + 1)]
        names = [f"{number}. {name}" for number, name in zip(columns, names, strict=True)]
        explanation = "each column is the number of the class that was named."
    rows = [
        [name, *(count or "" for count in counts[k]), f"{counts[k, k]} of {totals[k]}"]
        for k, name in enumerate(names)
    ]
    shades = np.c_[counts / np.maximum(totals, 1)[:, None], np.zeros(len(names))]
    return [
        html.paragraph(f"Each row is a true class, and {explanation}"),
        html.table(["True class", *columns, "Right"], rows, shades),
    ]


def _mistakes(result: Result, dataset: PictureSet) -> str:
    def show(row: int) -> str:
        index = result.picture[row]
        picture, file = dataset.pictures[index], f"picture {index}"
        if isinstance(picture, os.PathLike):
            file = os.fspath(picture).removeprefix(dataset.name + os.sep)
        named = dataset.class_names[result.predicted[row]]
        caption = f"{file}\nTrue: {dataset.name_of(index)}\nNamed: {named}"
        return html.thumbnail(load_image(picture), caption, side=190)

    wrong = np.flatnonzero(~result.correct).tolist()
    if not wrong:
        return html.paragraph("Every held-out picture was named rightly.")
    return html.gallery(map_batches(show, wrong, "Collecting mistakes"))
