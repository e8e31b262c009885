"""Figures 14 to 16: the flower classifiers."""

from typing import Any

from .._support.fingerprints import fingerprint
from ..classification.protocol import run_joined_splits, run_ladder, run_protocol
from ..datasets.samples import CREDITS
from ..plots.accuracy import show_confusion, show_ladder, show_leak
from .inputs import Drawing, Inputs


def _record(inputs: Inputs, **settings: Any) -> dict[str, Any]:
    flowers = inputs.flowers
    digest = fingerprint([flowers.pictures, flowers.labels])
    return {"data": flowers.name, "digest": digest, "credit": CREDITS["daffodil"], **settings}


def leak(inputs: Inputs) -> Drawing:
    """Where the article's score may come from."""
    joined, honest = run_joined_splits(inputs.flowers), run_protocol("article", inputs.flowers)
    return Drawing(
        show_leak(joined, honest),
        f"With the official splits joined, the article's recipe scores {joined.accuracy:.1%}, "
        f"but {joined.seen.sum():,} of the {len(joined.seen):,} test rows are also training rows. "
        f"Under the official protocol it scores {honest.accuracy:.1%}. That the article joined "
        "them is our inference, from its counts and its score.",
        "A bar of test rows, most of them marked as seen in training, above bars of accuracy that "
        "are far longer with those rows than without.",
        _record(inputs, recipe="article"),
    )


def ladder(inputs: Inputs) -> Drawing:
    """Every recipe's accuracy."""
    results = run_ladder(inputs.flowers)
    best = max(results, key=lambda result: result.accuracy)
    return Drawing(
        show_ladder(results, mark_article=True),
        "Each recipe's accuracy on test pictures: the mean of the three official splits, with its "
        "95% interval.",
        f"A chart of {len(results)} horizontal bars. The longest is {best.title}, at "
        f"{best.accuracy:.1%}.",
        _record(inputs, accuracies={result.title: result.accuracies for result in results}),
    )


def confusion(inputs: Inputs) -> Drawing:
    """Which flowers are taken for which."""
    result, names = run_protocol("article", inputs.flowers), inputs.flowers.class_names
    return Drawing(
        show_confusion(result, names),
        f"The answers of the article's recipe on the three official test sets together. The "
        f"diagonal holds the right ones: {result.accuracy:.1%}.",
        f"A grid of {len(names)} by {len(names)} counts, with a row for each true kind and a "
        "column for each answer. The largest lie on the diagonal.",
        _record(inputs, recipe="article"),
    )
