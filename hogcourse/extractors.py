"""The flower article's two classes: scikit-learn transformers that can also show their work."""

from typing import TYPE_CHECKING

import numpy as np

from ._support.validation import Size, positive_int, positive_pair
from .classification.transformers import ColorFeatures, PictureFeatures
from .descriptors.descriptor import hog
from .descriptors.pipeline import HOGSettings, hog_steps
from .images import ImageSource, load_image

if TYPE_CHECKING:
    from .plots.style import Figure

_NOTHING_TO_SHOW = "There is nothing to show yet; call extract_features(image) first."


class HOGExtractor(PictureFeatures):
    """The article's shape features: scikit-image's ``resize``, then its ``hog`` in colour.

    Parameters
    ----------
    image_size, cell_size : int or (rows, columns)
        In pixels.
    block_size : int or (rows, columns)
        In cells.
    band_count : int
        The number of bins; the article calls them bands.
    signed : bool
        Let the bins span 360° instead of 180°.
    stride : int or (rows, columns)
        How many cells lie between one block and the next.

    Examples
    --------
    >>> from skimage.data import coffee
    >>> HOGExtractor((256, 256), (16, 16), (2, 2), 9).extract_features(coffee()).shape
    (8100,)
    """

    _last: np.ndarray | None = None

    def __init__(
        self,
        image_size: Size = (256, 256),
        cell_size: Size = (16, 16),
        block_size: Size = (2, 2),
        band_count: int = 9,
        *,
        signed: bool = False,
        stride: Size = 1,
    ) -> None:
        self.image_size = image_size
        self.cell_size = cell_size
        self.block_size = block_size
        self.band_count = band_count
        self.signed = signed
        self.stride = stride

    def prepare(self, image: ImageSource) -> np.ndarray:
        """Read and resize a picture, as ``(rows, columns, 3)`` floats from 0 to 1."""
        from .compiled.resize import resize_like_skimage

        return resize_like_skimage(load_image(image), self.image_size)

    def describe(self, image: ImageSource) -> np.ndarray:
        """Turn one picture into its HOG descriptor."""
        return self.blocks(self.prepare(image)).ravel()

    def blocks(self, prepared: np.ndarray) -> np.ndarray:
        """A prepared picture's ``(block rows, block columns, rows, columns, bins)`` blocks."""
        down, across = positive_pair(self.stride, "stride")
        every_block = hog(
            prepared,
            positive_int(self.band_count, "band_count"),
            positive_pair(self.cell_size, "cell_size"),
            positive_pair(self.block_size, "block_size"),
            feature_vector=False,
            channel_axis=-1,
            signed=self.signed,
        )
        return every_block[::down, ::across]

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
    """Describe a picture's colours, with one histogram for each of red, green and blue.

    Parameters
    ----------
    bins : int
    channels : {1, 2, 3}
    normalize : bool
        Make each histogram sum to 1.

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
