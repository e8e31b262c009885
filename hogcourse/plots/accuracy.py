"""Results of exams: ladders, gains, confusion matrices, and the leak."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, ListedColormap, PowerNorm
from matplotlib.patches import Patch
from sklearn.metrics import confusion_matrix

from ..classification.results import Result
from ..datasets.collection import PictureSet
from .panels import plain
from .style import BLUE, GREY, ORANGE, RED, SKY, Figure, ink, paper, styled

ARTICLE_ACCURACY = 0.946
"""What the flower article reports."""

_RIGHT: dict[str, Any] = {"ha": "right", "va": "center"}


def verdict(result: Result, other: Result) -> str:
    """Say in a sentence how two results on one exam compare, allowing for luck."""
    gain, luck = result.gain_over(other)
    finding = "too close to call" if abs(gain) <= luck else "better" if gain > 0 else "worse"
    figures = f"{_gain_in_points(result, other)} points"
    return f"“{result.title}” against “{other.title}”: {figures}, {finding}."


@styled
def show_ladder(results: Sequence[Result], *, mark_article: bool = False) -> Figure:
    """One bar for each result, with its 95% interval; perhaps also the article's figure."""
    figure = Figure(8, 1.15 + 0.33 * len(results))
    axes = figure.add_subplot(xlim=(0, 101))
    for row, result in enumerate(results):
        _draw_accuracy(axes, row, result, ORANGE if result.seen.any() else "C0")
    _name_rows(axes, [result.title for result in results])
    if mark_article:
        label = f"the article reports {ARTICLE_ACCURACY:.1%}"
        axes.axvline(100 * ARTICLE_ACCURACY, color=RED, linestyle="--", linewidth=1.2)
        axes.set_title(label, loc="right", color=RED, size=10)
    axes.set_xlabel("test accuracy (%), with its 95% interval")
    axes.set_title(plain(results[0].dataset), loc="left")
    return figure


@styled
def show_gains(results: Sequence[Result], baseline: Result) -> Figure:
    """How far each result lies above or below the `baseline`, with the gain's 95% interval."""
    figure = Figure(8, 1.3 + 0.36 * len(results))
    axes = figure.add_subplot()
    for row, result in enumerate(results):
        gain, luck = 100 * np.array(result.gain_over(baseline))
        axes.errorbar(gain, row, xerr=luck, fmt="o", color="C0", capsize=4)
        text = _gain_in_points(result, baseline)
        axes.text(1.02, row, text, va="center", transform=axes.get_yaxis_transform())
    axes.axvline(0, color=ink(), linewidth=1)
    _name_rows(axes, [result.title for result in results])
    axes.set_xlabel("gain in test accuracy (percentage points), with its 95% interval")
    axes.set_title(plain(f"{baseline.dataset}: against {baseline.accuracy:.1%} ({baseline.title})"))
    return figure


@styled
def show_steps(steps: Sequence[Result]) -> Figure:
    """A ladder of changes on one exam, with each step's gain over the one before it."""
    figure = show_ladder(steps)
    figure.set_figwidth(8.6)
    (axes,) = figure.axes
    gains = (_gain_in_points(after, before) for before, after in pairwise(steps))
    for row, text in enumerate(["gain", *gains]):
        axes.annotate(text, (101, row), (124, 0), textcoords="offset points", **_RIGHT)
    return figure


@styled
def show_confusion(result: Result, class_names: Sequence[str]) -> Figure:
    """Count, for each true class (a row), how often each answer (a column) was given."""
    positions, names = range(len(class_names)), [plain(name) for name in class_names]
    counts = confusion_matrix(result.truth, result.predicted, labels=positions)
    figure = Figure(7, 6.8)
    axes = figure.add_subplot(xlabel="the classifier's answer", ylabel="the true kind")
    # A root keeps the few mistakes visible beside the many right answers.
    shade = PowerNorm(0.6, 0, counts.sum(axis=1).max())
    axes.imshow(counts, LinearSegmentedColormap.from_list("counts", [paper(), BLUE]), shade)
    for row, column in np.argwhere(counts):
        colour = "white" if shade(counts[row, column]) > 0.62 else ink()
        axes.text(column, row, counts[row, column], ha="center", va="center", color=colour, size=8)
    axes.set_xticks(positions, names, rotation=50, ha="right", rotation_mode="anchor")
    axes.set_yticks(positions, names)
    axes.spines[:].set_visible(True)
    heading = f"{result.title}: {result.accuracy:.1%} of {len(result.truth):,} test answers right"
    axes.set_title(plain(f"{heading}\n{result.dataset}"))
    return figure


@styled
def show_splits(dataset: PictureSet, count: int = 40) -> Figure:
    """Show what each split does with each of the first `count` pictures."""
    roles = np.zeros((len(dataset.splits), len(dataset.pictures)), int)
    for row, split in zip(roles, dataset.splits, strict=True):
        row[split.validation], row[split.test] = 1, 2
    roles = roles[:, :count]
    colours = {"training": SKY, "validation": GREY, "test": RED}
    figure = Figure(8, 2.1)
    axes = figure.add_subplot(xlabel="picture number", title=plain(dataset.name))
    edges = np.arange(roles.shape[1] + 1) - 0.5, np.arange(len(roles) + 1) - 0.5
    palette = ListedColormap(list(colours.values()))
    axes.pcolormesh(*edges, roles, cmap=palette, vmin=0, vmax=2, edgecolors=paper(), linewidth=1)
    axes.set_yticks(range(len(roles)), [f"split {k + 1}" for k in range(len(roles))])
    axes.invert_yaxis()
    handles = [Patch(color=colour, label=role) for role, colour in colours.items()]
    figure.legend(handles=handles, loc="outside right center")
    return figure


@styled
def show_leak(joined: Result, honest: Result) -> Figure:
    """Explain the score on the joined splits: its rows, its two parts, and the honest figure."""
    figure = Figure(8, 4.4)
    rows, bars = figure.subplots(2, 1, height_ratios=(1, 3.4))
    parts = {"seen in training": (joined.seen, ORANGE), "new": (~joined.seen, "C0")}
    start = 0
    for name, (members, colour) in parts.items():
        rows.barh(0, members.sum(), left=start, color=colour)
        middle, text_colour = start + members.sum() / 2, "black" if colour == ORANGE else paper()
        label = f"{members.sum():,} {name}"
        rows.text(middle, 0, label, ha="center", va="center", color=text_colour)
        start += members.sum()
    rows.set(xlim=(0, start), xlabel="test rows")
    rows.set_yticks([0], ["The three test lists, joined"])
    scores = {
        "All the joined test rows": (joined, GREY),
        "Those seen in training": (joined.only(joined.seen), ORANGE),
        "Those that are new": (joined.only(~joined.seen), "C0"),
        "The splits kept apart": (honest, "C0"),
    }
    scores = {name: pair for name, pair in scores.items() if len(pair[0].truth)}
    for row, (result, colour) in enumerate(scores.values()):
        _draw_accuracy(bars, row, result, colour)
    _name_rows(bars, list(scores))
    bars.set(xlim=(0, 101), xlabel="accuracy (%), with its 95% interval")
    figure.suptitle(plain(f"Where {joined.accuracy:.1%} comes from ({joined.dataset})"))
    return figure


def _draw_accuracy(axes: Axes, row: int, result: Result, colour: str) -> None:
    low, high = 100 * np.array(result.interval)
    axes.barh(row, 100 * result.accuracy, height=0.68, color=colour)
    axes.plot([low, high], [row, row], "|-", color=ink(), linewidth=1.2)
    text = f"{result.accuracy:.1%}"
    axes.annotate(text, (101, row), (44, 0), textcoords="offset points", **_RIGHT)


def _gain_in_points(result: Result, other: Result) -> str:
    gain, luck = 100 * np.array(result.gain_over(other))
    return f"{gain:+.1f} ± {luck:.1f}".replace("-", "−")


def _name_rows(axes: Axes, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), [plain(name) for name in names])
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")
