"""Oxford 17 Flowers (Nilsback and Zisserman, 2006), with its three official splits."""

import numpy as np
from scipy.io import loadmat
from scipy.io.matlab import MatReadError

from .collection import PictureSet, Split
from .download import DataUnavailableError, dataset_folder
from .practice_flowers import practice_flowers

NAME = "Oxford 17 Flowers"
PER_CLASS = 80

# In the order of the files. Some published lists give another order, which the pictures refute.
CLASS_NAMES = (
    "daffodil",
    "snowdrop",
    "lily of the valley",
    "bluebell",
    "crocus",
    "iris",
    "tiger lily",
    "tulip",
    "fritillary",
    "sunflower",
    "daisy",
    "colt's foot",
    "dandelion",
    "cowslip",
    "buttercup",
    "windflower",
    "pansy",
)


def load_flowers() -> PictureSet:
    """The 1,360 photos, as paths. They are downloaded on first use.

    Each split deals out all the photos afresh, 40, 20 and 20 of each kind, so one split's test
    pictures are another's training pictures. Never join the splits.

    Raises
    ------
    DataUnavailableError
        If the set is neither on this computer nor to be had.
    """
    folder = dataset_folder("flowers17")
    labels = np.repeat(np.arange(len(CLASS_NAMES)), PER_CLASS)
    paths = [folder / "jpg" / f"image_{number:04}.jpg" for number in range(1, len(labels) + 1)]
    try:
        lists = loadmat(folder / "datasplits.mat")
        splits = tuple(
            Split(*(lists[f"{part}{k}"].ravel().astype(int) - 1 for part in ("trn", "val", "tst")))
            for k in (1, 2, 3)
        )
    except (MatReadError, OSError, ValueError, KeyError, IndexError) as error:
        raise ValueError(
            f"{folder / 'datasplits.mat'} is damaged; delete it and run `hogcourse data`."
        ) from error
    return PictureSet(NAME, list(paths), labels, CLASS_NAMES, splits)


def lesson_flowers() -> tuple[PictureSet, str]:
    """The real flowers or, failing that, the drawn ones; and a notice that says which.

    This is for lessons only. Loaders and commands never put one set in place of another.
    """
    try:
        flowers = load_flowers()
    except DataUnavailableError as error:
        return practice_flowers(), (
            "PRACTICE SET. The real photos could not be had, so this lesson runs on drawn "
            "flowers. Every step works, but the text describes the real photos, and your "
            f"figures will differ from it. {error}"
        )
    return flowers, f"This lesson uses the real photos of {NAME} (Nilsback and Zisserman, 2006)."
