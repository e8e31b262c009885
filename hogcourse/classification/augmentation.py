"""More training rows from the same photos: each one mirrored, or turned a little.

The views of a photo travel in one row until the classifier is fitted. No split or
cross-validation can therefore put a photo on one side and its mirror image on the other.
"""

from typing import Any, Self

import numpy as np
from PIL import Image
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils.validation import check_is_fitted

from ..images import ImageSource, load_image
from .transformers import PictureFeatures


def turn(image: np.ndarray, degrees: float) -> np.ndarray:
    """Turn an RGB picture anticlockwise, and zoom in just enough to leave no empty corners.

    Examples
    --------
    >>> int(turn(np.full((30, 40, 3), 200, dtype=np.uint8), 15).min())
    200
    """
    height, width = image.shape[:2]
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    zoom = abs(cos) + abs(sin) * max(height / width, width / height)
    matrix, centre = np.array([[cos, -sin], [sin, cos]]) / zoom, np.array([width, height]) / 2
    source_of_each_pixel = np.c_[matrix, centre - matrix @ centre].ravel().tolist()
    turned = Image.fromarray(image).transform(
        (width, height), Image.Transform.AFFINE, source_of_each_pixel, Image.Resampling.BILINEAR
    )
    return np.array(turned)


class Views(PictureFeatures):
    """Describe a picture as it is, then mirrored if `mirror`, then turned by each of `angles`."""

    def __init__(
        self, features: PictureFeatures, mirror: bool = False, angles: tuple[float, ...] = ()
    ) -> None:
        self.features = features
        self.mirror = mirror
        self.angles = angles

    def describe(self, image: ImageSource) -> np.ndarray:
        """Turn one picture into a ``(views, features)`` array."""
        pixels = load_image(image)
        mirrored = [np.ascontiguousarray(pixels[:, ::-1])] if self.mirror else []
        views = [pixels, *mirrored, *(turn(pixels, degrees) for degrees in self.angles)]
        return np.array([self.features.describe(view) for view in views])


class LearnFromViews(ClassifierMixin, BaseEstimator):
    """Fit a `classifier` on every view that :class:`Views` made, and predict from the first."""

    def __init__(self, classifier: Any) -> None:
        self.classifier = classifier

    def fit(self, X: np.ndarray, y: Any) -> Self:
        """Learn from ``(pictures, views, features)``, with one label for each picture."""
        rows = X.reshape(-1, X.shape[2])
        self.classifier_ = clone(self.classifier).fit(rows, np.repeat(y, X.shape[1]))
        self.classes_ = self.classifier_.classes_
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        """The most likely class of each picture."""
        check_is_fitted(self)
        return self.classifier_.predict(X[:, 0])

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        """The classifier's ``(pictures, classes)`` probabilities."""
        check_is_fitted(self)
        return self.classifier_.predict_proba(X[:, 0])
