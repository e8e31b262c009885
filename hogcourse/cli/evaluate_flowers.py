"""``hogcourse evaluate flowers``."""

import json
from typing import Annotated

import typer


def flowers(
    recipes: Annotated[
        list[str] | None,
        typer.Option(
            "--recipe",
            metavar="NAME",
            help="article, hog, colour, lbp, svm, flips, rotations, balanced, tuned, layout, "
            "words, fisher, deep, or all. May be repeated.  [default: article, fisher]",
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of text.")] = False,
) -> None:
    """Score classifiers on the three official splits of Oxford 17 Flowers."""
    from .._support.validation import one_of
    from ..classification.deep import MODEL, load_network
    from ..classification.protocol import RUNGS, ladder_recipes, run_protocol
    from ..datasets.flowers import load_flowers

    recipes = recipes or ["article", "fisher"]
    for recipe in recipes:
        one_of(recipe, [*RUNGS, "all"], "The recipe")
    if "deep" in recipes:
        load_network(MODEL)  # a missing extra should show before the other recipes have run
    dataset = load_flowers()
    if not as_json:
        typer.echo(f"{dataset.name}: test accuracy (%) on the official splits\n")
        typer.echo(f"{'recipe':<10}{'mean':>6}{'95% interval':>15}{'splits':>18}{'no twins':>10}")
    records = []
    for recipe in ladder_recipes() if "all" in recipes else dict.fromkeys(recipes):
        result = run_protocol(recipe, dataset)
        without_twins = result.only(~result.twin).accuracy
        records.append(
            {
                "recipe": recipe,
                "dataset": result.dataset,
                "accuracy": result.accuracy,
                "interval": result.interval,
                "splits": result.accuracies,
                "accuracy_without_twins": without_twins,
            }
        )
        if not as_json:
            interval = " to ".join(f"{100 * end:.1f}" for end in result.interval)
            splits = " ".join(f"{100 * accuracy:.1f}" for accuracy in result.accuracies)
            typer.echo(
                f"{recipe:<10}{100 * result.accuracy:>6.1f}{interval:>15}{splits:>18}"
                f"{100 * without_twins:>10.1f}"
            )
    if as_json:
        typer.echo(json.dumps(records, indent=2))
    else:
        typer.echo(
            f"\nThe set holds some photos twice. 'No twins' leaves out the {result.twin.sum()} of "
            f"{len(result.twin):,} test rows\nwhose photo, saved again, is a training picture."
        )
