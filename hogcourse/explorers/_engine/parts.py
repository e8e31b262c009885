"""Marks and panels that many explorers need, put together from the six plain marks."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...plots.raster import as_rgb
from .gestures import Choose
from .marks import Boxes, Colours, Labels, Line, Mark, Raster
from .view import Axis, Chart, Picture


def bars(edges: ArrayLike, heights: ArrayLike, colour: Colours = "blue", **look: Any) -> Boxes:
    """Upright bars. There is one more of the `edges` than of the `heights`."""
    edges, top = np.asarray(edges, dtype=float), np.asarray(heights, dtype=float)
    gap = 0.06 * np.diff(edges) if len(top) <= 64 else 0  # thin bars need no gaps
    boxes = np.column_stack([edges[:-1] + gap, 0 * top, edges[1:] - gap, top])
    return Boxes(boxes, colour, **{"width": 0, "fill": 1, **look})


def segments(
    x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, colour: str = "blue", **look: Any
) -> Line:
    """Separate straight lines, such as intervals. The four coordinates are broadcast."""
    x0, y0, x1, y1, gap = np.broadcast_arrays(x0, y0, x1, y1, [np.nan])
    return Line(np.ravel([x0, x1, gap], "F"), np.ravel([y0, y1, gap], "F"), colour, **look)


def band(x: ArrayLike, low: ArrayLike, high: ArrayLike, colour: str = "blue", **look: Any) -> Line:
    """The shaded area between two curves."""
    x, low, high = np.broadcast_arrays(x, low, high)
    look = {"width": 0, "fill": 0.2, **look}
    return Line(np.r_[x, x[::-1]], np.r_[low, high[::-1]], colour, **look)


def grid(width: int, height: int, step: int) -> list[Mark]:
    """Faint lines round a picture's whole cells, and a shade over what is left over."""
    xs, ys = np.arange(0, width + 1, step), np.arange(0, height + 1, step)
    # Dark lines under light ones show on a photo of any brightness.
    shades = {"black": min(0.3, 9 / len(xs)), "white": min(0.4, 12 / len(xs))}
    left_over = [(xs[-1], 0, width, ys[-1]), (0, ys[-1], width, height)]
    lines = [
        line
        for colour, opacity in shades.items()
        for line in (
            segments(xs, 0, xs, ys[-1], colour, width=1, opacity=opacity),
            segments(0, ys, xs[-1], ys, colour, width=1, opacity=opacity),
        )
    ]
    return [*lines, Boxes(left_over, "black", width=0, fill=0.75)]


def numbers(values: np.ndarray, colours: np.ndarray, form: str = "g", size: float = 15) -> Labels:
    """Write ``(H, W)`` values on the pixels of a picture, in black or white to suit its colours.

    `form` is a format such as ``".2f"``.
    """
    y, x = np.indices(values.shape).reshape(2, -1) + 0.5
    texts = [format(value, form).replace("-", "−") for value in values.flat]
    inks = np.where(as_rgb(colours).mean(axis=2) > 125, "black", "white").ravel().tolist()
    return Labels(x, y, texts, inks, size=size, room=0.9)


def gallery(
    title: str,
    pictures: Sequence[np.ndarray],
    captions: Sequence[str] = (),
    *,
    columns: int = 4,
    rows: int | None = None,
    frames: Sequence[str | None] = (),
    choose: str | None = None,
    hint: str = "Click a picture",
    alt: str = "",
) -> Picture:
    """Small pictures in rows, each fitted into a square.

    Parameters
    ----------
    title : str
    pictures : sequence of arrays
        About 128 pixels a side is enough.
    captions : sequence of str
        A word or two under each.
    columns, rows : int
        Give `rows` if the number of pictures changes, so that they keep their size.
    frames : sequence of colours or None
        An outline for each.
    choose : str, optional
        The name of a value that a click sets to the picture's index.
    hint, alt : str
    """
    pitch = np.array([1.06, 1.3 if len(captions) else 1.06])
    corners = np.column_stack(np.divmod(np.arange(len(pictures)), columns)[::-1]) * pitch + 0.03
    tiles = np.hstack([corners, corners + 1])
    marks: list[Mark] = []
    for middle, pixels in zip(corners + 0.5, pictures, strict=True):
        half = np.array(pixels.shape[1::-1]) / max(pixels.shape[:2]) / 2
        marks.append(Raster(pixels, [*middle - half, *middle + half]))
    marks += [Boxes(tiles[index], colour, width=3) for index, colour in enumerate(frames) if colour]
    if len(captions):
        marks.append(Labels(corners[:, 0] + 0.5, corners[:, 1] + 1.14, captions, room=1.04))
    width, height = pitch * (columns, rows or max(1, math.ceil(len(pictures) / columns)))
    gesture = Choose(choose, tiles, hint=hint) if choose else None
    alt = alt or ", ".join(captions)
    return Picture(title, None, marks, size=(width, height), gesture=gesture, alt=alt)


def matrix(
    title: str,
    counts: np.ndarray,
    names: Sequence[str],
    *,
    xlabel: str = "predicted",
    ylabel: str = "true",
    choose: str | None = None,
    chosen: tuple[int, int] | None = None,
    hint: str = "Click a square",
) -> Chart:
    """A square table of counts, such as a confusion matrix.

    A click sets the value named `choose` to ``(row, column)``, and the cell `chosen` is outlined.
    """
    size = len(names)
    y, x = np.indices((size, size)).reshape(2, -1)
    cells = np.column_stack([x, y, x + 1, y + 1])
    # The square root keeps a few mistakes visible beside a full diagonal.
    strength, filled = np.sqrt(counts / (counts.max() or 1)), counts.ravel() > 0
    inks = np.where(strength.ravel()[filled] > 0.65, "paper", "ink").tolist()
    texts = [f"{count:g}" for count in counts.ravel()[filled]]
    marks: list[Mark] = [
        Raster(strength, colour="blue", smooth=False),
        Labels(x[filled] + 0.5, y[filled] + 0.5, texts, inks, size=11, room=0.95),
    ]
    if chosen is not None:
        marks.append(Boxes(cells[chosen[0] * size + chosen[1]], "orange", width=2.5))
    ticks, options = np.arange(size) + 0.5, list(np.ndindex(size, size))
    return Chart(
        title,
        Axis(xlabel, 0, size, ticks, names),
        Axis(ylabel, size, 0, ticks, names),
        marks,
        gesture=Choose(choose, cells, options, hint=hint) if choose else None,
        alt=f"{np.trace(counts):g} of {counts.sum():g} lie on the diagonal",
    )
