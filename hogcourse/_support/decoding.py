"""Picture files to upright pixels, through Pillow."""

import io
from contextlib import suppress
from typing import IO

import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError
from pillow_heif import register_heif_opener

register_heif_opener()

# Naming the formats keeps out those that Pillow hands to other programs, such as PostScript.
_FORMATS = ("JPEG", "PNG", "GIF", "TIFF", "BMP", "WEBP", "AVIF", "HEIF", "PPM", "JPEG2000")
_NO_PICTURE = "it is empty or not a picture. Use a JPEG, PNG or HEIC file"
_ODD_TIFF = (
    "it is a TIFF that is damaged, or whose kind of pixel cannot be read, such as floating-point, "
    "signed or 32-bit colour. Save it with 8 or 16 unsigned bits"
)
_JPEG, _PNG = b"\xff\xd8", b"\x89PNG"
_TIFF_STARTS = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_TAG = ExifTags.Base
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class _Refused(ValueError):
    """The file is sound, but is not one that we read."""


def decode(source: IO[bytes] | Image.Image, max_pixels: int) -> np.ndarray:
    """Give a picture's pixels as RGB, RGBA or deep grey, turned as its EXIF tag asks.

    Whatever a decoder raises becomes a ``ValueError`` that gives the cause.
    """
    try:
        if isinstance(source, Image.Image):
            return _upright_pixels(source, max_pixels)
        return _read_file(source, max_pixels)
    except (_Refused, MemoryError):
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise ValueError(f"it has too many pixels; {_limit(max_pixels)}") from error
    except Exception as error:
        raise ValueError(f"it is damaged or cut short ({error}). Copy or save it again") from error


def _read_file(file: IO[bytes], max_pixels: int) -> np.ndarray:
    start = file.read(4)
    try:
        return _upright_pixels(open_picture(file), max_pixels)
    except (_Refused, MemoryError):
        raise
    except Exception as error:
        if not start.startswith((_JPEG, _PNG)):
            if isinstance(error, UnidentifiedImageError):
                raise _Refused(_ODD_TIFF if start in _TIFF_STARTS else _NO_PICTURE) from error
            raise
    # Pillow gives up on some faulty metadata, though the pixels are sound.
    file.seek(0)
    bare, exif = (_bare_jpeg if start.startswith(_JPEG) else _bare_png)(file.read())
    picture = open_picture(io.BytesIO(bare))
    picture.info["exif"] = exif
    return _upright_pixels(picture, max_pixels)


def _limit(max_pixels: int) -> str:
    return f"the limit is {max_pixels // 10**6} megapixels, so shrink it first"


def open_picture(file: IO[bytes]) -> Image.Image:
    """Read the header of a picture in one of our formats, but not yet its pixels."""
    Image.init()
    return Image.open(file, formats=[name for name in _FORMATS if name in Image.OPEN])


def _upright_pixels(picture: Image.Image, max_pixels: int) -> np.ndarray:
    if picture.width * picture.height > max_pixels:
        raise _Refused(f"it is {picture.width}×{picture.height} pixels; {_limit(max_pixels)}")
    picture.load()  # a TIFF turns itself as it loads, and drops its tag
    tiff_tags, turn = getattr(picture, "tag_v2", {}), None
    # Only this one tag is read, so a fault in any other cannot matter.
    with suppress(Exception):
        turn = _TURNS[int(picture.getexif()[_TAG.Orientation])]
    return _true_colours(picture if turn is None else picture.transpose(turn), tiff_tags)


def _true_colours(picture: Image.Image, tiff_tags: dict) -> np.ndarray:
    """Resolve palettes and colour spaces, without Pillow's clipping of deep pictures."""
    bits = tiff_tags.get(_TAG.BitsPerSample)
    is_signed = 2 in tiff_tags.get(_TAG.SampleFormat, ())
    if is_signed and picture.mode == "L" and np.asarray(picture).max() > 127:
        raise _Refused("it holds negative values. Rescale it, and save it with unsigned pixels")
    if picture.mode != "F" and not picture.mode.startswith("I"):
        mode = "RGBA" if picture.has_transparency_data else "RGB"
        return np.array(picture if picture.mode == mode else picture.convert(mode))
    grey, white = np.array(picture), 1
    if picture.mode != "F":
        # Pillow also keeps the 16 bits of a PGM or of a signed TIFF in its 32-bit mode.
        has_32_bits = picture.mode == "I" and picture.format != "PPM" and bits != (16,)
        # Programs fill 32 bits with anything from 0 to 1 to the whole range, and none says which.
        if grey.min() < 0 or grey.max() > 65535 or has_32_bits:
            raise _Refused(
                "it holds negative or 32-bit values, so its white is unknown. Rescale it, and "
                "save it with 8 or 16 unsigned bits"
            )
        grey, white = grey.astype(np.uint16), 65535
        grey[grey == picture.info.get("transparency", -1)] = white
        if bits == (12,):
            grey = grey << 4 | grey >> 8
    # Pillow inverts only the shallow TIFFs in which zero stands for white.
    return white - grey if tiff_tags.get(_TAG.PhotometricInterpretation) == 0 else grey


def _bare_jpeg(data: bytes) -> tuple[bytes, bytes]:
    """The segments of a JPEG that decide its pixels, and its EXIF block."""
    kept, exif, at = [data[:2]], b"", 2
    while data[at : at + 1] == b"\xff" and data[at + 1] != 0xDA:  # DA starts the pixels
        marker, end = data[at + 1], at + 2 + int.from_bytes(data[at + 2 : at + 4])
        if marker < 0xE0 or marker == 0xEE:  # EE says which colour space they are in
            kept.append(data[at:end])
        elif data.startswith(b"Exif", at + 4):
            exif = exif or data[at + 4 : end]
        at = end
    return b"".join([*kept, data[at:]]), exif


def _bare_png(data: bytes) -> tuple[bytes, bytes]:
    """The chunks of a PNG that decide its pixels, and its EXIF block."""
    kept, exif, at = [data[:8]], b"", 8
    while at < len(data):
        kind, end = data[at + 4 : at + 8], at + 12 + int.from_bytes(data[at : at + 4])
        if kind[:1].isupper() or kind == b"tRNS":
            kept.append(data[at:end])
        elif kind == b"eXIf":
            exif = data[at + 8 : end - 4]
        at = end
    return b"".join(kept), exif
