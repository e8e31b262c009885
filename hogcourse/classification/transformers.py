"""scikit-learn transformers that turn each picture into one row of numbers."""

import os
from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from .._support.batches import map_batches
from .._support.validation import Size, one_of, positive_int, positive_pair
from ..descriptors.color import color_histogram
from ..descriptors.descriptor import hog
from ..descriptors.preprocessing import resize, to_grey
from ..descriptors.texture import texture_histogram
from ..images import ImageSource, load_image


def as_pictures(X: Any) -> list[ImageSource]:
    """Return `X` as a list, and refuse one picture where a sequence of them is needed."""
    is_one_array = isinstance(X, np.ndarray) and (X.ndim == 2 or (X.ndim == 3 and X.shape[2] <= 4))
    if is_one_array or isinstance(X, str | bytes | os.PathLike) or not isinstance(X, Iterable):
        raise ValueError("X must be a sequence of pictures; put a single one in a list: [picture].")
    pictures = list(X)
    if not pictures:
        raise ValueError("X holds no pictures; give at least one path or array.")
    return pictures


class PictureFeatures(TransformerMixin, BaseEstimator):
    """The base of every transformer of pictures. A subclass need only write `describe`."""

    def describe(self, image: ImageSource) -> np.ndarray:
        """Turn one picture into one vector."""
        raise NotImplementedError

    def fit(self, X: Any, y: Any = None) -> Self:
        """Learn nothing: each picture is described on its own."""
        return self

    def transform(self, X: Sequence[ImageSource]) -> np.ndarray:
        """Describe a sequence of paths or arrays in parallel, as ``(pictures, features)``."""
        pictures = as_pictures(X)
        rows = map_batches(self.describe, pictures, "Describing")
        first = next(rows)
        table = np.empty((len(pictures), *first.shape), first.dtype)
        table[0] = first
        for index, row in enumerate(rows, 1):
            table[index] = row
        return table

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        tags.input_tags.two_d_array = False
        return tags


class HOGFeatures(PictureFeatures):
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
    """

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
        from ..compiled.resize import resize_like_skimage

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


class ColorFeatures(PictureFeatures):
    """The article's colour features: a histogram of each channel of the full-size picture.

    Parameters
    ----------
    bins : int
    channels : {1, 2, 3}
        How many of red, green and blue to count.
    normalize : bool
        Make each histogram sum to 1.

    Examples
    --------
    >>> ColorFeatures().transform([np.eye(8)]).shape
    (1, 768)
    """

    def __init__(self, bins: int = 256, channels: int = 3, normalize: bool = True) -> None:
        self.bins = bins
        self.channels = channels
        self.normalize = normalize

    def describe(self, image: ImageSource) -> np.ndarray:
        """Turn one picture into its histograms, end to end."""
        one_of(self.channels, (1, 2, 3), "channels")
        histograms = color_histogram(image, self.bins, normalize=self.normalize)
        return histograms[: self.channels * self.bins]


class TextureFeatures(PictureFeatures):
    """Histograms of local binary patterns, one for each of the `radii`, on a grey copy.

    Examples
    --------
    >>> TextureFeatures().transform([np.eye(8)]).shape
    (1, 768)
    """

    def __init__(self, image_size: Size = 256, radii: tuple[int, ...] = (1, 2, 4)) -> None:
        self.image_size = image_size
        self.radii = radii

    def describe(self, image: ImageSource) -> np.ndarray:
        """Turn one picture into its histograms, end to end."""
        grey = to_grey(resize(load_image(image), self.image_size))
        return texture_histogram(grey.round(), self.radii)


class SideBySide(PictureFeatures):
    """Several descriptions in one row of ``float32``, from one reading of the file.

    Parameters
    ----------
    shape, colour, texture : PictureFeatures, optional
    balance : bool
        Give each part the same length, however many numbers it has, by taking the square roots
        of its shares. Each part then counts equally in a distance between two rows.

    Examples
    --------
    >>> SideBySide(colour=ColorFeatures(), texture=TextureFeatures()).transform([np.eye(8)]).shape
    (1, 1536)
    """

    def __init__(
        self,
        shape: PictureFeatures | None = None,
        colour: PictureFeatures | None = None,
        texture: PictureFeatures | None = None,
        *,
        balance: bool = False,
    ) -> None:
        self.shape = shape
        self.colour = colour
        self.texture = texture
        self.balance = balance

    def parts(self) -> list[PictureFeatures]:
        """The descriptions that were given, in their order in a row."""
        return [part for part in (self.shape, self.colour, self.texture) if part is not None]

    def describe(self, image: ImageSource) -> np.ndarray:
        """Turn one picture into its parts' vectors, end to end."""
        pixels, parts = load_image(image), self.parts()
        if not parts:
            raise ValueError("SideBySide has no parts; give it a shape, a colour or a texture.")
        vectors = [part.describe(pixels) for part in parts]
        return np.concatenate(
            list(map(root_shares, vectors)) if self.balance else vectors, dtype="f4"
        )


def root_shares(counts: np.ndarray) -> np.ndarray:
    """The square root of each count's share of the total, which makes a vector of length 1.

    Examples
    --------
    >>> root_shares(np.array([9, 16]))
    array([0.6, 0.8])
    """
    return np.sqrt(counts / (counts.sum() or 1))
