"""The stages of project 2: the learner's own classifier, from a folder to an honest score."""

from pathlib import Path
from typing import Any

import numpy as np

from ._engine import Answer, Case, Draw
from ._engine.stages import BelowTheBarError, Stage, require, waiting

BAR = 0.9
"""The cross-validated accuracy to reach on the practice folder."""


def read_picture(path: str | Path) -> np.ndarray:
    """The middle square of a photo, upright, as ``(96, 96, 3)`` of ``uint8``."""
    from hogcourse import load_image
    from hogcourse.descriptors.preprocessing import centre_square, resize

    return resize(centre_square(load_image(path)), 96)


def label_files(files: list[str]) -> tuple[list[str], list[str]]:
    endings = (".jpg", ".jpeg", ".png", ".heic", ".webp", ".avif", ".gif", ".bmp", ".tif", ".tiff")
    kept, labels = [], []
    for file in files:
        parts = file.split("/")
        is_picture = file.lower().endswith(endings)
        is_hidden = any(part.startswith(".") for part in parts)
        if is_picture and not is_hidden and len(parts) > 1:
            kept.append(file)
            labels.append(parts[0])
    return kept, labels


def find_originals(pictures: list[np.ndarray]) -> np.ndarray:
    first_seen: dict[bytes, int] = {}
    for index, picture in enumerate(pictures):
        first_seen.setdefault(picture.tobytes(), index)
    return np.array([first_seen[picture.tobytes()] for picture in pictures])


def deal_folds(labels: np.ndarray, originals: np.ndarray, count: int) -> np.ndarray:
    is_original = originals == np.arange(len(originals))
    folds = np.zeros(len(labels), dtype=int)
    for label in np.unique(labels):
        pile = is_original & (labels == label)
        folds[pile] = np.arange(pile.sum()) % count
    return folds[originals]  # each copy follows its original


def make_model() -> Any:
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    return make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))


def held_out_answers(
    features: np.ndarray, labels: np.ndarray, folds: np.ndarray, new_model: Answer
) -> np.ndarray:
    answers = np.empty_like(labels)
    for fold in np.unique(folds):
        held_out = folds == fold
        model = new_model().fit(features[~held_out], labels[~held_out])
        answers[held_out] = model.predict(features[held_out])
    return answers


def describe(picture: np.ndarray) -> np.ndarray:
    from skimage.feature import hog

    shape = hog(picture, 9, (32, 32), (3, 3), channel_axis=-1)  # a single block of 81 numbers
    middle = picture[24:72, 24:72]  # the background would only dilute the colour
    colour = [np.histogram(middle[..., c], 8, (0, 256))[0] / 48**2 for c in range(3)]
    return np.concatenate([shape, *colour])


def build_classifier(folder: Path) -> tuple[Any, float]:
    files = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))
    files, names = label_files(files)
    pictures = [read_picture(folder / file) for file in files]
    features, labels = np.array([describe(picture) for picture in pictures]), np.array(names)
    folds = deal_folds(labels, find_originals(pictures), 5)
    score = np.mean(held_out_answers(features, labels, folds, make_model) == labels)
    return make_model().fit(features, labels), score


def _copes_with_any_units(answer: Answer) -> str:
    model = answer()
    require(not isinstance(model, type), "That is a class. Call it to make a model: `SVC()`.")
    require(hasattr(model, "predict"), "Return a scikit-learn model, with `fit` and `predict`.")
    require(answer() is not model, "Make a new model at each call, so that no fold sees another's.")
    rng = np.random.default_rng(0)
    labels = np.arange(200) % 2
    # The first column holds the answer in tiny units, and the second is noise in huge ones.
    features = np.column_stack([labels + rng.normal(0, 0.1, 200), rng.normal(size=200)])
    features *= [1e-3, 1e3]
    score = np.mean(model.fit(features[:100], labels[:100]).predict(features[100:]) == labels[100:])
    require(
        score > 0.9,
        f"Your model scored {score:.0%} where the useful column held small numbers and a useless "
        "one held large numbers. Put a `StandardScaler` before it, in a pipeline.",
    )
    return f"It scored {score:.0%} on columns whose units differ a millionfold."


def _tells_the_flowers_apart(answer: Answer) -> str:
    from ..datasets.project_folders import practice_folder

    theirs = getattr(answer, "__globals__", {}).get("make_model", make_model)
    (stage,) = [stage for stage in EXERCISES if stage.solution is make_model]
    new_model = theirs if stage.judge(theirs).status == "right" else make_model
    with waiting("Describing the practice flowers"):
        paths = sorted(practice_folder().glob("*/flower_*"))
        rows = [np.asarray(answer(read_picture(path)), dtype=float) for path in paths]
        require(all(row.ndim == 1 for row in rows), "Return one flat array: use `np.concatenate`.")
        require(len({len(row) for row in rows}) == 1, "Every picture needs equally many numbers.")
        require(np.isfinite(rows).all(), "Your features hold NaN or infinity.")
        labels = np.array([path.parent.name for path in paths])
        folds = deal_folds(labels, np.arange(len(labels)), 5)
        answers = held_out_answers(np.array(rows), labels, folds, new_model)
    words = np.array([[name.split() for name in names] for names in (answers, labels)])
    colour, shape = np.mean(words[0] == words[1], axis=0)
    score = np.mean(answers == labels)
    result = f"Your {len(rows[0]):,} numbers name {score:.1%} of the flowers"
    if score < BAR:
        raise BelowTheBarError(
            f"{result}, and the bar is {BAR:.0%}. They get the colour right for {colour:.0%} and "
            f"the shape for {shape:.0%}, so work on the {'colour' if colour < shape else 'shape'}."
        )
    return f"{result}."


def _is_accurate_and_honest(answer: Answer) -> str:
    from ..datasets.project_folders import noise_folder, practice_folder

    with waiting("Building your classifier on two folders"):
        result = answer(noise_folder())
        is_pair = isinstance(result, tuple) and len(result) == 2 and hasattr(result[0], "predict")
        require(is_pair, "Return two values: the fitted model, and then its score.")
        require(0 <= result[1] <= 1, "Give the score as a share from 0 to 1.")
        guess = f"You report {result[1]:.0%} on a folder of pure noise, where guessing gets 25%."
        require(
            result[1] < 0.55, f"{guess} Is there a leak, with a picture or its copy on both sides?"
        )
        require(result[1] > 0, f"{guess} The score is the share of the answers that are right.")
        model, score = answer(practice_folder())
    require(hasattr(model, "classes_"), "Fit the model on all the pictures before you return it.")
    kinds = sorted(path.name for path in practice_folder().iterdir() if path.is_dir())
    require(list(model.classes_) == kinds, "Train the model on the folders' names as its labels.")
    if score < BAR:
        raise BelowTheBarError(f"No leak showed, but {score:.1%} is short of the bar of {BAR:.0%}.")
    return f"It scores {score:.1%} on the flowers and {result[1]:.0%} on noise. The bar is passed."


class _Nearest:
    """The smallest model that a leak can flatter: it repeats the nearest training label."""

    def fit(self, features: np.ndarray, labels: np.ndarray) -> "_Nearest":
        self.features, self.labels = np.asarray(features), np.asarray(labels)
        return self

    def predict(self, features: np.ndarray) -> np.ndarray:
        distances = np.abs(np.asarray(features)[:, None] - self.features).sum(axis=2)
        return self.labels[distances.argmin(axis=1)]


def nearest_neighbour() -> _Nearest:
    return _Nearest()


def _judged_as(files: list[str], disguise: Answer) -> tuple[list[str], list[str]]:
    """The result of an answer that sees each path only as `disguise` shows it."""
    kept = [file for file in files if label_files([disguise(file)])[0]]
    return kept, [file.split("/")[0] for file in kept]


def _in_order_of_folds(*arguments: Any) -> np.ndarray:
    return held_out_answers(*arguments)[np.argsort(arguments[2], kind="stable")]


def _path(draw: Draw) -> str:
    folders = [draw.pick("cat", "Dog", "v1.2", ".old", "sea lion") for _ in range(draw.whole(0, 2))]
    ending = draw.pick(".jpg", ".JPG", ".jpeg", ".png", ".PNG", ".heic", ".txt", ".jpg.bak", "png")
    return "/".join([*folders, draw.pick("1", "2", "a.b", "._3") + ending])


def _pile(draw: Draw) -> Case:
    count = 2 * draw.length("N")
    labels = np.array(["cat", "dog", "owl"])[draw.whole(0, 2, count)]
    return labels, find_originals(list(draw.whole(0, count, count))), draw.whole(2, 5)


def _table(draw: Draw) -> Case:
    folds = np.concatenate([[1, 0], draw.whole(0, 3, "N")])
    labels = np.array(["cat", "dog", "sea lion"])[draw.whole(0, 2, len(folds))]
    _, folds = np.unique(folds, return_inverse=True)  # so that none is empty
    return draw.scattered(len(folds), "D"), labels, folds, nearest_neighbour


_PIXELS = [np.array([row], dtype=np.uint8) for row in ([1, 2], [2, 1], [1, 2], [5, 5], [1, 2])]
_KINDS = np.array(["a", "a", "b", "a", "b", "a"])

EXERCISES = [
    Stage(
        solution=label_files,
        cases=[
            (["cat/1.jpg", "cat/notes.txt", "dog/2.JPG", "dog/._2.JPG", "cover.png"],),
            (["cat", "cat/old/3.jpeg", "cat/.ipynb_checkpoints/1.png", "sea lion/4.heic"],),
        ],
        inputs=lambda draw: ([_path(draw) for _ in range(2 * draw.length("N"))],),
        mistakes={
            "Cameras often write `.JPG`. Compare the ending in lower case.": (
                lambda files: _judged_as(files, lambda f: f if f[-1].islower() else "")
            ),
            "A hidden file got through. Skip a path if any of its parts starts with a dot.": (
                lambda files: _judged_as(files, lambda f: f"x{f}".replace("/.", "/x")),
                lambda files: _judged_as(
                    files, lambda f: f"x/{f.split('/')[-1]}" if "/" in f else f
                ),
            ),
            "A picture that lies in no subfolder has no label. Skip it.": (
                lambda files: _judged_as(files, lambda f: f"x/{f}")
            ),
            "The label is the outermost folder's name, and not the innermost one's.": (
                lambda files: (
                    label_files(files)[0],
                    [file.split("/")[-2] for file in label_files(files)[0]],
                )
            ),
        },
        hints=[
            '`file.split("/")` gives the parts of a path, and the first part is the label.',
            "`file.lower().endswith((...))` takes several endings at once.",
        ],
    ),
    Stage(
        solution=find_originals,
        cases=[(_PIXELS,)],
        inputs=lambda draw: (
            list(draw.whole(0, 1, 2 * draw.length("N"), 2, 1, 3).astype(np.uint8)),
        ),
        mistakes={
            "Different pictures can have the same sum or mean. Compare all their pixels.": (
                lambda pictures: find_originals([picture.sum() for picture in pictures])
            ),
            "You numbered the different pictures 0, 1, 2, ... Give the original's own index.": (
                lambda pictures: np.unique(find_originals(pictures), return_inverse=True)[1]
            ),
        },
        hints=[
            "Two loops and `np.array_equal` will pass, but they grow slow on a large folder.",
            "`picture.tobytes()` can be a dictionary's key. Keep the first index for each key.",
        ],
    ),
    Stage(
        solution=deal_folds,
        cases=[(_KINDS, np.arange(6), 3), (_KINDS, np.array([0, 0, 2, 3, 2, 5]), 2)],
        inputs=_pile,
        mistakes={
            "You deal all the pictures from one pile. Deal each kind on its own, from fold 0.": (
                lambda labels, originals, count: deal_folds(labels != "", originals, count)
            ),
            "A copy has been parted from its original, which is a leak. Give it the same fold.": (
                lambda labels, originals, count: deal_folds(labels, np.arange(len(labels)), count)
            ),
            "A copy is using up a turn. Deal only the originals, and let the copies follow.": (
                lambda labels, originals, count: deal_folds(labels, np.arange(len(labels)), count)[
                    originals
                ]
            ),
        },
        hints=[
            "Picture `i` is an original if `originals[i] == i`. Count, for each label, how many "
            "originals you have dealt so far.",
            "An original's fold is that number `% count`. A copy's is `folds[originals[i]]`.",
        ],
    ),
    Stage(
        solution=make_model,
        trial=_copes_with_any_units,
        hints=[
            "`make_pipeline(first, second)` from `sklearn.pipeline` joins steps into one model.",
            "Start with `StandardScaler()`, and end with `LogisticRegression(max_iter=1000)` or "
            "`SVC()`. A `RandomForestClassifier` needs no scaler.",
        ],
    ),
    Stage(
        solution=held_out_answers,
        cases=[
            (
                np.array([[0.0], [1.0], [5.0], [6.0], [10.0], [12.0]]),
                np.array([0, 1, 1, 2, 2, 0]),
                np.array([0, 1, 2, 0, 1, 2]),
                nearest_neighbour,
            )
        ],
        inputs=_table,
        mistakes={
            "Every answer is the picture's own label, so the model has seen the pictures that it "
            "is asked about. Fit on the other folds only.": lambda features, labels, *_: labels,
            "The answers are grouped by fold. Put each at its own picture's index.": (
                _in_order_of_folds
            ),
            "That is the accuracy. Return the answers themselves, one for each picture.": (
                lambda *arguments: np.mean(held_out_answers(*arguments) == arguments[1])
            ),
        },
        hints=[
            "`folds == fold` is a mask of the held-out rows, and `~` turns a mask inside out.",
            "Start from `np.empty_like(labels)`. For each fold, fit a `new_model()` and write its "
            "predictions into the held-out places.",
        ],
    ),
    Stage(
        solution=describe,
        trial=_tells_the_flowers_apart,
        hints=[
            "The kinds differ in shape and in colour, so you need numbers for each (lesson 07).",
            "Join `skimage.feature.hog(picture, ..., channel_axis=-1)` to three `np.histogram`s. "
            "With so few pictures, large cells and few bins work best.",
            "Most pixels are leaves, so count the colours in the middle of the picture only. "
            "And many HOG numbers drown a few of colour: one block of 3 × 3 cells is plenty.",
        ],
    ),
    Stage(
        solution=build_classifier,
        trial=_is_accurate_and_honest,
        hints=[
            "The line that listed the folder near the top of this notebook gives you the files. "
            "Then go through your stages in order, and make `labels` a NumPy array.",
            "The score comes from `held_out_answers`. The model is one more `make_model()`, "
            "fitted on everything.",
        ],
    ),
]
