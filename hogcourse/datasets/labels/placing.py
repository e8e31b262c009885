"""Bringing boxes from the picture on which they were drawn on to the upright photo."""

import io
from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import ExifTags

from ..._support.decoding import open_picture
from ...images import load_image
from .formats import Entry


def stored_shape(picture: Path | bytes) -> tuple[np.ndarray, int]:
    """A photo's upright ``(width, height)`` and its EXIF orientation, from its header alone."""
    file = io.BytesIO(picture) if isinstance(picture, bytes) else picture.open("rb")
    with suppress(Exception), file, open_picture(file) as opened:
        # HEIF's decoder turns the picture itself, and keeps the tag under another name.
        turn = int(opened.getexif().get(ExifTags.Base.Orientation, 1))
        is_turned = 5 <= turn <= 8 and opened.format != "TIFF"  # A TIFF gives its upright size.
        size = np.array(opened.size[::-1] if is_turned else opened.size)
        return size, opened.info.get("original_orientation") or turn
    # The header is faulty, so this either gets round the fault or names it.
    return np.array(load_image(picture).shape[1::-1]), 1


def turn_boxes(boxes: np.ndarray, upright_size: np.ndarray, orientation: int) -> np.ndarray:
    """Move boxes drawn on a photo's stored pixels as its EXIF `orientation` moves the pixels.

    Examples
    --------
    >>> turn_boxes(np.array([[0, 0, 2, 1]]), np.array([10, 20]), 6)
    array([[ 9,  0, 10,  2]])
    """
    corners = boxes.reshape(-1, 2, 2)
    if orientation >= 5:
        corners = corners[..., ::-1]
    is_flipped = [orientation in (2, 3, 6, 7), orientation in (3, 4, 7, 8)]
    return np.sort(np.where(is_flipped, upright_size - corners, corners), axis=1).reshape(-1, 4)


def place_boxes(entry: Entry, size: np.ndarray, orientation: int) -> tuple[np.ndarray, str]:
    """An entry's ``(N, 4)`` boxes on the upright photo, and what had to be done to them.

    Some tools obey a photo's EXIF rotation and some do not. The size that a file states shows
    which kind wrote it.
    """
    boxes = np.array([mark.box for mark in entry.marks]).reshape(-1, 4)
    stated = np.array(entry.size)
    stored = size[::-1] if orientation >= 5 else size
    if entry.format == "YOLO":
        return boxes * np.tile(size, 2), ""
    if stated.min() <= 0:
        # Without a size, go by the view in which the boxes fit. dlib's tools never turn a photo.
        fits_upright, fits_stored = ((boxes[:, 2:] <= side + 1).all() for side in (size, stored))
        is_stored = fits_stored if fits_stored != fits_upright else entry.format == "imglab"
        stated = stored if is_stored else size
    else:
        fits_upright, fits_stored = _is_alike(stated, size), _is_alike(stated, stored)
        is_stored = not fits_upright or (fits_stored and entry.format == "imglab")
        if not fits_upright and not fits_stored and len(boxes):
            raise ValueError(
                f"{entry.file} labels {entry.names[-1] or entry.names[0]} as a picture of "
                f"{stated[0]:g}×{stated[1]:g} pixels, but it has {size[0]}×{size[1]}. If it was "
                "cropped or turned since, label it again; otherwise correct the size."
            )
    zoom = (stored if is_stored else size) / stated
    boxes = boxes * np.tile(zoom, 2)
    if is_stored and 2 <= orientation <= 8:
        return turn_boxes(boxes, size, orientation), "Turned the boxes upright with their photo"
    return boxes, "" if (zoom == 1).all() else "Scaled the boxes to a photo that was resized"


def _is_alike(size: np.ndarray, other: np.ndarray) -> bool:
    """Whether two sizes have the same proportions, to a hundredth."""
    return bool(np.isclose(size[0] / size[1], other[0] / other[1], rtol=0.01))
