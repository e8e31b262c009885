"""Files to arrays: every picture enters the course through :func:`load_image`."""

import io
import os
from pathlib import Path
from typing import IO

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

register_heif_opener()

ImageSource = str | os.PathLike[str] | bytes | bytearray | memoryview | Image.Image | np.ndarray

MAX_PIXELS = 80_000_000
"""The largest picture that is decoded. As RGB it takes 240 MB."""

# Naming the formats keeps out those that Pillow hands to other programs, such as PostScript.
_FORMATS = ("JPEG", "PNG", "GIF", "TIFF", "BMP", "WEBP", "AVIF", "HEIF", "PPM", "JPEG2000")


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
        return _from_array(source)
    if isinstance(source, Image.Image):
        return _decode(source, name or getattr(source, "filename", "") or "the picture")
    if isinstance(source, bytes | bytearray | memoryview):
        return _decode(io.BytesIO(source), name or "the given bytes")
    if not isinstance(source, str | os.PathLike):
        raise ValueError(
            f"Cannot read a picture from a {type(source).__name__}; "
            "give a path, bytes, a Pillow image or a NumPy array."
        )
    path = Path(source).expanduser()
    try:
        with path.open("rb") as file:
            return _decode(file, name or str(path))
    except (IsADirectoryError, PermissionError) as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}. Give a picture file.") from error


def _decode(source: IO[bytes] | Image.Image, name: str) -> np.ndarray:
    """Decode a picture, and turn whatever a decoder raises into one error that names it."""
    limit = f"the limit is {MAX_PIXELS // 10**6} megapixels, so shrink it first"
    try:
        if isinstance(source, Image.Image):
            picture = source
        else:
            Image.init()
            picture = Image.open(source, formats=[f for f in _FORMATS if f in Image.OPEN])
        if picture.width * picture.height > MAX_PIXELS:
            raise ValueError(f"it is {picture.width}×{picture.height} pixels; {limit}")
        if picture is source:
            picture = picture.copy()  # the caller's image must not turn
        ImageOps.exif_transpose(picture, in_place=True)
        return _from_array(_true_colours(picture))
    except UnidentifiedImageError as error:
        raise ValueError(
            f"Cannot read {name}: it is empty or not a picture. Use a JPEG, PNG or HEIC file."
        ) from error
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise ValueError(f"Cannot read {name}: it has too many pixels; {limit}.") from error
    except (OSError, SyntaxError, EOFError, RuntimeError) as error:
        raise ValueError(
            f"Cannot read {name}: it is damaged or cut short ({error}). Copy or save it again."
        ) from error
    except ValueError as error:
        raise ValueError(f"Cannot read {name}: {str(error).strip().rstrip('.')}.") from error


def _true_colours(picture: Image.Image) -> np.ndarray:
    """Resolve palettes and colour spaces, without Pillow's clipping of deep pictures."""
    if picture.mode == "F":
        return np.array(picture)
    if picture.mode.startswith("I"):
        grey = np.asarray(picture).clip(0, 65535).astype(np.uint16)
        grey[grey == picture.info.get("transparency", -1)] = 65535
        return grey
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    return np.array(picture if picture.mode == mode else picture.convert(mode))


def _from_array(array: np.ndarray) -> np.ndarray:
    """Bring any supported array to three channels of 8 bits."""
    channels = array.shape[2] if array.ndim == 3 else 1
    if array.ndim not in (2, 3) or channels > 4 or array.size == 0:
        raise ValueError(
            f"An array of shape {array.shape} is not a picture; "
            "use (height, width) or (height, width, channels) with 1 to 4 channels."
        )
    pixels = np.atleast_3d(_to_8_bits(array))
    if channels in (2, 4):
        layer = Image.fromarray(pixels)
        paper = Image.new("RGB", layer.size, "white")
        paper.paste(layer, mask=layer)
        return np.array(paper)
    return pixels if channels == 3 else np.repeat(pixels, 3, axis=2)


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
