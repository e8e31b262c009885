"""Learning a template from crops of an object, and from scenes without it."""

import os
from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from sklearn.linear_model import SGDClassifier
from sklearn.svm import LinearSVC

from .._support.batches import map_batches
from .._support.progress import progress
from .._support.validation import Size, positive_int, positive_pair
from ..datasets.grey import load_grey
from ..descriptors.preprocessing import resize
from ..images import ImageSource
from .boxes import best_first
from .leaks import refuse_objects_in_scenes
from .scanning import pyramid, scan
from .template import Template, crop_features

REGULARISATION = 1e-4
"""The SVM's λ: how much large weights cost."""

_SMALL_TABLE = 30_000_000

MAX_GIGABYTES = 6
"""The most memory that the examples and their features may take."""


def positive_crops(
    pictures: Sequence[ImageSource] | np.ndarray, window: tuple[int, int], *, mirror: bool = True
) -> np.ndarray:
    """Bring pictures of the object to the window's size, and perhaps add their mirror images.

    Returns
    -------
    (N, *window) or (2 N, *window) ndarray of uint8
    """
    crops = np.stack([resize(load_grey(picture), window) for picture in pictures])
    return np.concatenate([crops, crops[:, :, ::-1]]) if mirror else crops


def random_crops(
    scenes: Sequence[np.ndarray], window: tuple[int, int], count: int, seed: int = 0
) -> np.ndarray:
    """Cut `count` windows from grey scenes, at random places and scales.

    Returns
    -------
    (count, *window) ndarray of uint8
    """
    rng = np.random.default_rng(seed)
    levels = [level for scene in scenes for level in pyramid(scene, window, scale_step=0.7)]
    if not levels:
        raise ValueError(f"No scene is as large as the {window} window; use larger scenes.")
    views = [sliding_window_view(level, window) for level in levels]
    # Shares in proportion to the area would leave the small levels with almost no crops.
    shares = np.sqrt([view.shape[0] * view.shape[1] for view in views])
    counts = rng.multinomial(count, shares / shares.sum())
    crops = [
        view[rng.integers(view.shape[0], size=n), rng.integers(view.shape[1], size=n)]
        for view, n in zip(views, counts, strict=True)
    ]
    return rng.permutation(np.concatenate(crops))


def fit_template(
    positives: np.ndarray,
    negatives: np.ndarray,
    cell_size: int,
    regularisation: float = REGULARISATION,
    seed: int = 0,
) -> Template:
    """Fit a linear SVM, which minimises ``λ/2 × |weights|² + the mean hinge loss``.

    Parameters
    ----------
    positives, negatives : (N, H, W) ndarray of uint8
    cell_size : int
    regularisation : float
        λ. In the terms of ``LinearSVC``, C is ``1 / (λ × examples)``.
    seed : int
    """
    labels = np.repeat([1, -1], [len(positives), len(negatives)])
    with progress(f"Fitting an SVM to {len(labels):,} crops", total=2) as bar:
        features = _feature_table(np.concatenate([positives, negatives]), cell_size)
        bar.update()
        weights, bias = fit_svm(features.reshape(len(labels), -1), labels, regularisation, seed)
    return Template(weights.reshape(features.shape[1:]), bias, cell_size)


def fit_svm(
    table: np.ndarray, labels: np.ndarray, regularisation: float = REGULARISATION, seed: int = 0
) -> tuple[np.ndarray, float]:
    """Return the weights and bias of a linear SVM, for ``(N, D)`` features and labels of ±1.

    To save memory, `table` is centred in place.
    """
    centre = table.mean(axis=0)
    table -= centre  # The solvers are much quicker on centred numbers.
    svm = _solver(len(table), len(centre), regularisation, seed).fit(table, labels)
    weights = svm.coef_[0].astype(np.float32)
    return weights, float(svm.intercept_[0] - weights @ centre)


def _solver(examples: int, numbers: int, regularisation: float, seed: int) -> Any:
    """Choose a solver. The exact one needs seven times the table's memory, so it has a limit."""
    if examples * numbers <= _SMALL_TABLE:
        cost = 1 / (regularisation * examples)
        # This solver penalises the bias too. Scaling it up makes that penalty negligible.
        return LinearSVC(
            loss="hinge", C=cost, intercept_scaling=3, tol=0.02, max_iter=20_000, random_state=seed
        )
    passes = max(15, 1_000_000 // examples)
    return SGDClassifier(
        loss="hinge",
        alpha=regularisation,
        max_iter=passes,
        tol=None,
        average=passes * examples // 2,  # the mean of the descent's second half is steadier
        random_state=seed,
    )


def _feature_table(crops: np.ndarray, cell_size: int) -> np.ndarray:
    """The crops' features in one contiguous array, without a second copy of them all."""
    shape = (len(crops), *crop_features(crops[:1], cell_size).shape[1:])
    features = np.empty(shape, np.float32)
    for start in range(0, len(crops), 256):
        features[start : start + 256] = crop_features(crops[start : start + 256], cell_size)
    return features


def hardest_crops(scene: np.ndarray, template: Template, limit: int) -> np.ndarray:
    """Cut out the `limit` windows that fool a template most, in a scene without the object.

    Only a score above −1 counts: below that, the SVM has nothing to learn from a window.
    """
    crops, scores = [np.empty((0, *template.window), np.uint8)], [np.empty(0)]
    for candidates in scan(scene, template, threshold=-1, scale_step=0.8):
        worst = best_first(candidates.scores)[:limit]
        crops.append(candidates.crops(worst))
        scores.append(candidates.scores[worst])
    return np.concatenate(crops)[best_first(np.concatenate(scores))[:limit]]


def mine_negatives(scenes: Sequence[np.ndarray], template: Template, limit: int) -> np.ndarray:
    """Collect at most `limit` hard negatives, with an equal allowance for each scene."""
    mine = partial(hardest_crops, template=template, limit=ceil(limit / len(scenes)))
    return np.concatenate(list(map_batches(mine, scenes, "Mining", unit="scene")))[:limit]


def train_template(
    crops: Sequence[ImageSource] | np.ndarray,
    scenes: Sequence[ImageSource],
    *,
    template_size: Size = 36,
    cell_size: int = 6,
    negatives: int | None = None,
    mining_rounds: int = 1,
    regularisation: float = REGULARISATION,
    mirror: bool = True,
    seed: int = 0,
) -> Template:
    """Learn a template.

    Parameters
    ----------
    crops : sequence of paths or arrays
        Pictures that the object fills. Each is resized to the template.
    scenes : sequence of paths or arrays
        Pictures without the object.
    template_size : int or (rows, columns)
        In pixels: the smallest object that will be found. A whole number of cells.
    cell_size : int
    negatives : int, optional
        How many random windows to cut from the scenes. By default 30 for each crop, but from
        2,000 to 40,000: a few dozen crops would drown in more.
    mining_rounds : int
        How often to add the windows that fool the template (up to a quarter as many
        as `negatives`), and fit again.
    regularisation : float
        The SVM's λ.
    mirror : bool
        Also learn the crops' mirror images. Turn it off for letters, arrows and the like.
    seed : int
    """
    window = positive_pair(template_size, "template_size")
    _check_settings(window, positive_int(cell_size, "cell_size"), mining_rounds, regularisation)
    for name, pictures in {"crops": crops, "scenes": scenes}.items():
        is_one_picture = isinstance(pictures, np.ndarray) and (
            pictures.ndim < 3 or (pictures.ndim == 3 and pictures.shape[2] <= 4)
        )
        is_path = isinstance(pictures, str | bytes | os.PathLike)
        if is_path or is_one_picture or not hasattr(pictures, "__len__") or not len(pictures):
            raise ValueError(
                f"{name} must be a list of pictures, and not an empty one; "
                'for a folder, use sorted(Path(folder).glob("*.jpg")).'
            )
    usual = min(max(30 * len(crops), 2_000), 40_000)
    negatives = positive_int(usual if negatives is None else negatives, "negatives")
    examples = (2 if mirror else 1) * len(crops) + negatives * (1 + mining_rounds / 4)
    _check_memory(examples, window, cell_size)
    greys = list(map_batches(load_grey, scenes, "Reading"))
    positives = positive_crops(crops, window, mirror=mirror)
    others = random_crops(greys, window, negatives, seed)
    template = fit_template(positives, others, cell_size, regularisation, seed)
    refuse_objects_in_scenes(crops, positives, greys, template)
    for _ in range(mining_rounds):
        others = np.concatenate([others, mine_negatives(greys, template, ceil(negatives / 4))])
        template = fit_template(positives, others, cell_size, regularisation, seed)
    return template


def _check_settings(
    window: tuple[int, int], cell_size: int, mining_rounds: int, regularisation: float
) -> None:
    if window[0] % cell_size or window[1] % cell_size or min(window) < 3:
        raise ValueError(
            f"template_size is {window} and cell_size is {cell_size}; "
            "make each side a whole number of cells, and at least 3 pixels."
        )
    if not isinstance(mining_rounds, int | np.integer) or mining_rounds < 0:
        raise ValueError(f"mining_rounds is {mining_rounds!r}; use a whole number of 0 or more.")
    if not 0 < regularisation < np.inf:
        raise ValueError(f"regularisation is {regularisation!r}; use a number above 0.")


def _check_memory(examples: float, window: tuple[int, int], cell_size: int) -> None:
    # Two copies of each crop's pixels, and 31 numbers of four bytes for each of its cells.
    gigabytes = examples * window[0] * window[1] * (2 + 31 * 4 / cell_size**2) / 1e9
    if gigabytes > MAX_GIGABYTES:
        raise ValueError(
            f"Training would take {gigabytes:.1f} GB, and the limit is {MAX_GIGABYTES}; "
            "use fewer examples (negatives), larger cells or a smaller template."
        )
