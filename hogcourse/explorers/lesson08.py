"""The explorer for lesson 08: a classifier's mistakes."""

from collections.abc import Sequence

import numpy as np
from sklearn.metrics import confusion_matrix

from ..classification.results import Result
from ..datasets.collection import PictureSet
from ..plots.flowers import square_reader
from . import Explorer, View, choice, counted, gallery, matrix, state

_SHOWN = 8


def explore_mistakes(flowers: PictureSet, results: Sequence[Result]) -> Explorer:
    """Click a square of a confusion matrix, and see the photos that it counts."""
    names, tile = flowers.class_names, square_reader(flowers)
    by_title = {result.title: result for result in results}
    counts = {
        title: confusion_matrix(result.truth, result.predicted, labels=range(len(names)))
        for title, result in by_title.items()
    }
    train = flowers.splits[0].train

    def draw(classifier: str, cell: tuple[int, int]) -> View:
        result, (kind, answer) = by_title[classifier], cell
        rows = (result.truth == kind) & (result.predicted == answer)
        photos = np.unique(result.picture[rows])
        examples = train[flowers.labels[train] == answer][:4]
        tiles = [tile(index) for index in (*examples, *photos[:_SHOWN])]
        captions = [names[answer]] * len(examples)
        captions += [f"{'✓' if kind == answer else '✗'} {names[kind]}"] * len(photos[:_SHOWN])
        frames = [None] * len(examples) + ["orange"] * len(photos[:_SHOWN])
        others = (f"{table[cell]} under “{title}”" for title, table in counts.items())
        return View(
            [
                matrix(
                    f"{result.accuracy:.1%} right",
                    counts[classifier],
                    names,
                    xlabel="the classifier's answer",
                    ylabel="the true kind",
                    choose="cell",
                    chosen=cell,
                ),
                gallery(
                    f"Training photos, and test photos called {names[answer]}",
                    tiles,
                    captions,
                    rows=3,
                    frames=frames,
                ),
            ],
            f"True kind {names[kind]}, answer {names[answer]}: {counted(int(rows.sum()), 'time')} "
            f"in {np.sum(result.truth == kind)}, on {counted(len(photos), 'test photo')}"
            f"{f' (the first {_SHOWN} are shown)' if len(photos) > _SHOWN else ''}.\n"
            f"This square holds {', '.join(others)}.",
        )

    mistakes = counts[results[0].title] * (1 - np.eye(len(names)))
    controls = {
        "classifier": choice("Classifier", list(by_title)),
        "cell": state(divmod(int(mistakes.argmax()), len(names))),
    }
    return Explorer("The mistakes", draw, controls, credit=f"Pictures: {flowers.name}")
