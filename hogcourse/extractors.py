"""The flower article's two classes: scikit-learn transformers that can also show their work."""

from typing import TYPE_CHECKING

import numpy as np

from .classification.transformers import ColorFeatures, HOGFeatures
from .descriptors.pipeline import HOGSettings, hog_steps
from .images import ImageSource, load_image

if TYPE_CHECKING:
    from .plots.style import Figure

_NOTHING_TO_SHOW = "There is nothing to show yet; call extract_features(image) first."


class HOGExtractor(HOGFeatures):
    """The article's shape features, with the arguments of :class:`HOGFeatures`.

    Examples
    --------
    >>> from skimage.data import coffee
    >>> HOGExtractor((256, 256), (16, 16), (2, 2), 9).extract_features(coffee()).shape
    (8100,)
    """

    _last: np.ndarray | None = None

    def extract_features(self, image: ImageSource) -> np.ndarray:
        """Describe one picture, and remember it for :meth:`visualize`."""
        self._last = self.prepare(image)
        return self.blocks(self._last).ravel()

    def visualize(self) -> "Figure":
        """Return a figure of the last extracted picture beside its glyphs."""
        from .plots.steps import show_glyphs

        if self._last is None:
            raise ValueError(_NOTHING_TO_SHOW)
        settings = HOGSettings(
            cell_size=self.cell_size, bins=self.band_count, signed=self.signed, block_size=1
        )
        return show_glyphs(hog_steps(self._last, settings))


class ColorHistogramExtractor(ColorFeatures):
    """The article's colour features, with the arguments of :class:`ColorFeatures`.

    Examples
    --------
    >>> from skimage.data import coffee
    >>> ColorHistogramExtractor(bins=256, channels=3).extract_features(coffee()).shape
    (768,)
    """

    _last: tuple[np.ndarray, np.ndarray] | None = None

    def extract_features(self, image: ImageSource, normalize: bool | None = None) -> np.ndarray:
        """Describe one picture, and remember it. `normalize` overrides the extractor's own."""
        pixels = load_image(image)
        normalize = self.normalize if normalize is None else normalize
        features = ColorFeatures(self.bins, self.channels, normalize).describe(pixels)
        self._last = pixels, features.reshape(self.channels, -1).copy()
        return features

    def visualize(self) -> "Figure":
        """Return a figure of the last extracted picture above its histograms."""
        from .plots.histograms import show_colour_histograms

        if self._last is None:
            raise ValueError(_NOTHING_TO_SHOW)
        return show_colour_histograms(*self._last)
