"""The whole recipe of Ernests Rudzitis's flower article: shape, colour and a random forest.

A picture is an ``(H, W, 3)`` RGB array of ``uint8``, of any size. Lesson 08 explains each step.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from skimage.transform import resize
from sklearn.ensemble import RandomForestClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from hogcourse import hog


def describe(picture: np.ndarray) -> np.ndarray:
    """Turn one picture into 8,100 numbers for its shape, and then 768 for its colours."""
    if np.ndim(picture) != 3 or picture.shape[2] != 3 or picture.dtype != np.uint8:
        raise ValueError("A picture must be (H, W, 3) of uint8; hogcourse.load_image gives that.")
    # Shape: 15 × 15 blocks of 2 × 2 cells, with 9 bins in each cell (lesson 06).
    square = resize(picture, (256, 256))
    shape = hog(square, 9, pixels_per_cell=(16, 16), cells_per_block=(2, 2), channel_axis=-1)
    # Colour: the share of the pixels at each value of red, of green and of blue (lesson 07).
    pixels = picture.reshape(-1, 3)
    colours = [np.bincount(channel, minlength=256) / len(pixels) for channel in pixels.T]
    return np.concatenate([shape, *colours])


def train(pictures: Sequence[np.ndarray], labels: ArrayLike) -> Pipeline:
    """Learn from pictures with one label each, and return the model."""
    forest = RandomForestClassifier(
        n_estimators=300,
        max_depth=50,
        min_samples_split=5,
        min_samples_leaf=2,
        max_features="sqrt",  # each question chooses among 94 random features of the 8,868
        class_weight="balanced_subsample",  # a rare class counts as much as a common one
        random_state=0,
        n_jobs=-1,
    )
    # The pipeline keeps the training pictures' means and deviations, for use on any others.
    model = make_pipeline(StandardScaler(), forest)
    return model.fit([describe(picture) for picture in pictures], labels)


def predict(model: Pipeline, pictures: Sequence[np.ndarray]) -> np.ndarray:
    """Give each picture its likeliest label. Only pictures that `train` never saw make a test."""
    return model.predict([describe(picture) for picture in pictures])
