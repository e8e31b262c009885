"""Files to arrays: every picture enters the course through :func:`load_image`."""

import io
import os
from typing import IO, TYPE_CHECKING, Union

import numpy as np

from ._support.storage import user_path
from ._support.validation import plain_array

if TYPE_CHECKING:
    from PIL.Image import Image

ImageSource = Union[str, os.PathLike[str], bytes, bytearray, memoryview, "Image", np.ndarray]

MAX_PIXELS = 80_000_000
"""The largest picture that is decoded. As RGB it takes 240 MB."""


def load_image(source: ImageSource, *, name: str | None = None) -> np.ndarray:
    """Read a picture as an upright RGB array.

    Parameters
    ----------
    source : path, bytes, Pillow image or array
        An array is ``(H, W)``, or ``(H, W, C)`` for grey, grey and alpha, RGB or RGBA.
        It holds booleans, floats from 0 to 1, ``uint16``, or other integers from 0 to 255.
    name : str, optional
        What errors call the picture; by default, its path.

    Returns
    -------
    (H, W, 3) ndarray of uint8
        Turned as its EXIF tag asks, with transparent parts on white and 16 bits scaled to 8.
        An array that is already in this form is returned as it is, not copied.

    Raises
    ------
    FileNotFoundError
        If there is no such file.
    ValueError
        If it is not a readable picture, or has more than `MAX_PIXELS` pixels.

    Examples
    --------
    >>> load_image(np.array([[0, 1000, 65535]], dtype=np.uint16))[..., 0]
    array([[  0,   4, 255]], dtype=uint8)
    """
    if isinstance(source, np.ndarray):
        return _from_array(plain_array(source))
    if isinstance(source, bytes | bytearray | memoryview):
        return _decode(io.BytesIO(source), name or "the given bytes")
    if isinstance(source, str | os.PathLike):
        path = user_path(source)
        try:
            with path.open("rb") as file:
                return _decode(
                    file if file.seekable() else io.BytesIO(file.read()), name or str(path)
                )
        except (IsADirectoryError, PermissionError) as error:
            raise ValueError(
                f"Cannot read {path}: {error.strerror}. Give a picture file."
            ) from error
    from PIL.Image import Image

    if isinstance(source, Image):
        return _decode(source, name or getattr(source, "filename", "") or "the picture")
    raise ValueError(
        f"Cannot read a picture from a {type(source).__name__}; "
        "give a path, bytes, a Pillow image or a NumPy array."
    )


def _decode(source: "IO[bytes] | Image", name: str) -> np.ndarray:
    """Decode a picture, and name it in any error."""
    from ._support.decoding import decode  # arrays need no Pillow

    try:
        return _from_array(decode(source, MAX_PIXELS))
    except ValueError as error:
        raise ValueError(f"Cannot read {name}: {str(error).strip().rstrip('.')}.") from error


def _from_array(array: np.ndarray) -> np.ndarray:
    """Bring any supported array to three channels of 8 bits."""
    channels = array.shape[2] if array.ndim == 3 else 1
    if array.ndim not in (2, 3) or channels > 4 or array.size == 0:
        raise ValueError(
            f"An array of shape {array.shape} is not a picture; "
            "use (height, width) or (height, width, channels) with 1 to 4 channels."
        )
    pixels = np.atleast_3d(_to_8_bits(array))
    if channels in (2, 4):  # the last channel is opacity, which scales the distance from white
        ink = np.multiply(255 - pixels[..., :-1], pixels[..., -1:], dtype=np.uint16)
        ink += 127
        ink //= 255
        pixels = 255 - ink.astype(np.uint8)
    return pixels if pixels.shape[2] == 3 else np.repeat(pixels, 3, axis=2)


def _to_8_bits(array: np.ndarray) -> np.ndarray:
    """Scale by the range that the type implies; never guess a range from the values."""
    if array.dtype == np.uint8:
        return array
    if array.dtype.kind not in "biuf":
        raise ValueError(f"An array of {array.dtype} is not a picture; use real numbers.")
    is_16_bit = array.dtype.kind == "u" and array.dtype.itemsize == 2
    white = 65535 if is_16_bit else 1 if array.dtype.kind in "bf" else 255
    low, high = float(array.min()), float(array.max())
    slack = 0.01 if array.dtype.kind == "f" else 0  # resampling overshoots a little
    if not (low >= -slack and high <= white + slack):
        raise ValueError(
            f"A picture of {array.dtype} must hold values from 0 to {white}, but this one "
            f"runs from {low:g} to {high:g}; rescale it, or convert it to uint8."
        )
    scaled = np.multiply(array, 255 / white, dtype=np.float32)
    return np.rint(scaled, out=scaled).clip(0, 255, out=scaled).astype(np.uint8)
