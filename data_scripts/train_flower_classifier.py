"""Rebuild the flower classifier that ships with the package.

It learns from the training and validation pictures of the first official split, less any photo
that is there twice or has a twin among that split's test pictures. Those stay unseen, to check it.
The face-free scenes of the faces data set, and some drawn clutter, stand for "none of these".

    python data_scripts/train_flower_classifier.py [OUT.npz]
"""

from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from clutter import CLUTTER, clutter

from hogcourse.classification.models import FLOWER_WEIGHTS, load_classifier, save_classifier
from hogcourse.classification.recipes import make_classifier
from hogcourse.datasets.copies import find_copies
from hogcourse.datasets.download import dataset_folder
from hogcourse.datasets.flowers import load_flowers


def main(out: Annotated[Path, typer.Argument()] = FLOWER_WEIGHTS) -> None:
    """Train, save, and examine the saved file."""
    flowers = load_flowers()
    names = np.array(flowers.class_names)
    train, validation, test = flowers.splits[0]
    photo = find_copies(flowers.pictures).alike
    learnt = np.r_[train, validation]
    learnt = learnt[np.unique(photo[learnt], return_index=True)[1]]
    pictures, labels = flowers.take(learnt[~np.isin(photo[learnt], photo[test])])
    scenes = sorted((dataset_folder("faces") / "train_non_face_scenes").glob("*.jpg"))
    model = make_classifier("fisher")
    table = model[0].fit(pictures).transform(pictures)
    background = model[0].transform([*scenes, *map(clutter, range(CLUTTER))])
    model[-1].fit(table, names[labels], background=background)
    save_classifier(model, out)
    print(f"Learnt from {len(pictures)} pictures; {out} takes {out.stat().st_size / 1e6:.2f} MB.")

    model = load_classifier(out)
    pictures, labels = flowers.take(test)
    table = model[0].transform(pictures)
    probabilities, known = model[-1].predict_proba(table), model[-1].is_known(table)
    correct = model.classes_[probabilities.argmax(axis=1)] == names[labels]
    stated = probabilities.max(axis=1)
    print(
        f"On {len(test)} unseen pictures: {correct.mean():.1%} right, {stated.mean():.1%} stated."
    )
    print(f"It names {known.mean():.1%}, and {correct[known].mean():.1%} of those rightly.")
    for low, high in [(0, 0.6), (0.6, 0.9), (0.9, 1)]:
        band = (stated > low) & (stated <= high)
        print(
            f"  stated {low:.0%} to {high:.0%}: {band.sum()} pictures, "
            f"{stated[band].mean():.1%} stated on average, {correct[band].mean():.1%} right"
        )


if __name__ == "__main__":
    typer.run(main)
