"""Figures to files. Nothing here records a date, so that two runs give identical bytes."""

import io
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from .._support.storage import atomic_path
from ..plots.style import Figure

FORMATS = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
"""Each format, and the metadata that must be left out of it."""


def save_figure(figure: Figure, path: Path, dpi: int) -> None:
    """Write a figure in the format that the suffix of `path` names."""
    with atomic_path(path) as temporary:
        figure.savefig(temporary, dpi=dpi, bbox_inches="tight", metadata=FORMATS[path.suffix[1:]])


def render_frames(figures: Iterable[Figure], dpi: int = 100) -> list[Image.Image]:
    """Turn like figures into pictures, all laid out as the first is, so that nothing jitters."""
    frames, places = [], None
    for figure in figures:
        if places:
            figure.set_layout_engine("none")
            for axes, place in zip(figure.axes, places, strict=True):
                axes.set_position(place)
        buffer = io.BytesIO()
        figure.savefig(buffer, format="tiff", dpi=dpi)
        places = places or [axes.get_position() for axes in figure.axes]
        frames.append(Image.open(buffer).convert("RGB"))
    return frames


def save_animation(frames: Sequence[Image.Image], path: Path, milliseconds: int = 250) -> None:
    """Write a looping GIF that rests on its last frame."""
    # One palette for all: colours do not flicker, and only what changes has to be stored.
    samples = np.vstack([np.asarray(frames[i]) for i in (0, len(frames) // 2, -1)])
    palette = Image.fromarray(samples).quantize(255, kmeans=1)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [milliseconds] * len(rest) + [1200]
    with atomic_path(path) as temporary:
        first.save(temporary, save_all=True, append_images=rest, duration=durations, loop=0)
