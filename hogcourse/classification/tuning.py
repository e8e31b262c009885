"""Choosing HOG's settings on each split's validation pictures. No test picture is consulted."""

from collections.abc import Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np
from sklearn.svm import SVC

from .._support.batches import map_batches
from .._support.caching import cached
from .._support.progress import progress
from ..datasets.collection import PictureSet, Split
from ..images import ImageSource
from .fitting import feature_table
from .recipes import make_classifier
from .transformers import (
    ColorFeatures,
    HOGFeatures,
    PictureFeatures,
    SideBySide,
    TextureFeatures,
    root_shares,
)

CELL_SIZES = (16, 32, 64, 128)
BINS = (3, 6, 9, 18)


class Setting(NamedTuple):
    """The like-named arguments of `HOGFeatures`. With a stride of 2, blocks do not overlap."""

    cell_size: int
    band_count: int
    signed: bool
    stride: int


SETTINGS = [Setting(*values) for values in product(CELL_SIZES, BINS, (False, True), (1, 2))]


def finest_cells(image: ImageSource) -> np.ndarray:
    """A picture's smallest cells, with 36 signed bins. Every setting's cells are sums of these."""
    from ..compiled.cells import image_to_cells

    return image_to_cells(HOGFeatures().prepare(image), (CELL_SIZES[0],) * 2, 36, signed=True)


class FinestCells(PictureFeatures):
    """:func:`finest_cells` as a transformer, so that its table can be cached."""

    def describe(self, image: ImageSource) -> np.ndarray:
        """Turn one picture into its ``(16, 16, 36)`` cells."""
        return finest_cells(image)


def merge_cells(finest: np.ndarray, setting: Setting) -> np.ndarray:
    """Add up the ``(pictures, 16, 16, 36)`` finest cells into a setting's cells and bins."""
    span = 36 if setting.signed else 18
    new_bin = np.arange(36) % span * setting.band_count // span
    # A matrix of ones and zeros adds the bins up much faster than many short sums would.
    cells = finest.reshape(-1, 36) @ np.eye(setting.band_count, dtype=finest.dtype)[new_bin]
    group = setting.cell_size // CELL_SIZES[0]
    count = finest.shape[1] // group
    return cells.reshape(-1, count, group, count, group, setting.band_count).sum(2).sum(3)


def setting_table(finest: np.ndarray, setting: Setting) -> np.ndarray:
    """What the "balanced" recipe's HOG part gives with this setting, for every picture."""
    from ..compiled.blocks import cells_to_blocks

    scale, step = 1 / setting.cell_size**2, slice(None, None, setting.stride)
    blocks = (
        cells_to_blocks(c, (2, 2), "L2-Hys", scale, "f4") for c in merge_cells(finest, setting)
    )
    return np.array([root_shares(each[step, step].ravel()) for each in blocks])


def _validate(
    setting: Setting, finest: np.ndarray, labels: np.ndarray, splits: Sequence[Split]
) -> list[float]:
    """Each split's validation accuracy under ``SVC(C=10)``, from one table of distances."""
    table = setting_table(finest, setting)
    products = table @ table.T
    squared_distance = products.diagonal()[:, None] + products.diagonal() - 2 * products
    accuracies = []
    for train, validation, _ in splits:
        gamma = 1 / (table.shape[1] * table[train].var() or 1)  # scikit-learn's "scale"
        kernel = np.exp(-gamma * squared_distance[:, train])
        svm = SVC(C=10, kernel="precomputed").fit(kernel[train], labels[train])
        accuracies.append(svm.score(kernel[validation], labels[validation]))
    return accuracies


@cached
def sweep_settings(dataset: PictureSet) -> dict[Setting, list[float]]:
    """For each of the `SETTINGS`, the validation accuracy of HOG alone in each split."""
    finest = feature_table(FinestCells(), dataset.pictures)
    validate = partial(_validate, finest=finest, labels=dataset.labels, splits=dataset.splits)
    accuracies = map_batches(validate, SETTINGS, "Validating", batch_size=1, unit="setting")
    return dict(zip(SETTINGS, accuracies, strict=True))


def best_settings(sweep: dict[Setting, list[float]]) -> list[Setting]:
    """Each split's own winner. One split's validation pictures are another's test pictures."""
    settings = list(sweep)
    return [settings[index] for index in np.argmax(list(sweep.values()), axis=0)]


@cached
def predict_with_best_settings(dataset: PictureSet) -> list[np.ndarray]:
    """Name each split's test pictures with the "balanced" recipe and that split's winning HOG."""
    # The recipe's three parts come from tables that the lessons have made already.
    finest = feature_table(FinestCells(), dataset.pictures)
    colour = feature_table(SideBySide(colour=ColorFeatures()), dataset.pictures)
    texture = feature_table(TextureFeatures(), dataset.pictures)
    others = [np.array([root_shares(row) for row in part]) for part in (colour, texture)]
    winners, answers = best_settings(sweep_settings(dataset)), []
    with progress("Training and testing", len(winners), "split") as bar:
        for setting, (train, _, test) in zip(winners, dataset.splits, strict=True):
            table = np.hstack([setting_table(finest, setting), *others])
            svm = make_classifier("balanced")[-1].fit(table[train], dataset.labels[train])
            answers.append(svm.predict(table[test]))
            bar.update()
    return answers
