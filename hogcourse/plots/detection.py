"""Pictures of detectors: their templates, their boxes and their curves."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.patheffects import withStroke
from PIL import Image, ImageDraw

from ..descriptors.glyphs import draw_stars
from ..detection.boxes import Detections, iou
from ..detection.scoring import Curve, match
from ..detection.template import Template
from .panels import draw_picture, plain, show_pictures
from .raster import DIVERGING, PANEL, as_rgb, at_most, colourise
from .style import ORANGE, RED, SKY, YELLOW, Figure, styled

_LINES = ("-", "--", "-.", ":")
_MOST_LABELS = 60


def mosaic(crops: np.ndarray, columns: int = 8) -> np.ndarray:
    """Tile ``(N, H, W)`` crops of ``uint8`` into one picture, with thin white gaps.

    Examples
    --------
    >>> mosaic(np.zeros((5, 36, 36), np.uint8), columns=3).shape
    (76, 114)
    """
    blanks = -len(crops) % columns if len(crops) else columns
    tiles = np.pad(crops, [(0, blanks), (1, 1), (1, 1)], constant_values=255)
    _, height, width = tiles.shape
    return tiles.reshape(-1, columns, height, width).swapaxes(1, 2).reshape(-1, columns * width)


def edge_strengths(cells: np.ndarray) -> np.ndarray:
    """Add up the three numbers that speak of each edge direction: ``(..., 31)`` to ``(..., 9)``."""
    return cells[..., :27].reshape(*cells.shape[:-1], 3, 9).sum(axis=-2)


def uoctti_glyphs(cells: np.ndarray, side: int = PANEL, full: float | None = None) -> np.ndarray:
    """Draw ``(rows, columns, 31)`` features or weights as glyphs, in floats from 0 to 1.

    Negative values are not drawn, and `full` (by default, nearly the largest) is white.
    """
    strengths = edge_strengths(cells).clip(min=0)
    brightness = (strengths / (full or np.quantile(strengths, 0.995) or 1)).clip(max=1)
    size = max(5, side // max(cells.shape[:2]))
    # These bins are centred on 0°, 20°, ..., half a bin before those of the flowers' HOG.
    return draw_stars(brightness, np.arange(0, 180, 20), size)


def template_pictures(template: Template, side: int = PANEL) -> dict[str, np.ndarray]:
    """A template's positive and negative weights as glyphs, on one scale."""
    full = float(np.quantile(np.abs(edge_strengths(template.weights)), 0.99))
    return {
        "Edges that raise the score": uoctti_glyphs(template.weights, side, full),
        "Edges that lower it": uoctti_glyphs(-template.weights, side, full),
    }


def show_template(template: Template, title: str = "") -> Figure:
    """Show a learned template as glyphs."""
    return show_pictures(template_pictures(template), title=title)


def score_picture(grey: np.ndarray, template: Template, scores: np.ndarray) -> np.ndarray:
    """Paint each window's score at the window's centre: red above 0, blue below, full at ±4."""
    cell, picture = template.cell_size, as_rgb(grey // 3)
    top, left = ((length - cell) // 2 for length in template.window)
    colours = colourise(scores, -4, 4, DIVERGING).repeat(cell, axis=0).repeat(cell, axis=1)
    region = picture[top:, left:][: colours.shape[0], : colours.shape[1]]
    region += colours[: region.shape[0], : region.shape[1]] // 3 * 2  # the photo shows through
    return picture


def annotate(image: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """Outline boxes on a full-size copy of a picture, with lines that suit its size."""
    picture, width = Image.fromarray(as_rgb(image)).copy(), max(3, max(image.shape) // 300)
    pen = ImageDraw.Draw(picture)
    for x0, y0, x1, y1 in boxes.tolist():
        x1, y1 = max(x0, x1 - 1), max(y0, y1 - 1)
        # A dark rim keeps the outline visible on a background of its own colour.
        pen.rectangle((x0 - 1, y0 - 1, x1 + 1, y1 + 1), outline="black", width=width + 2)
        pen.rectangle((x0, y0, x1, y1), outline=ORANGE, width=width)
    return np.array(picture)


def label_places(
    boxes: np.ndarray, size: np.ndarray, width: int, height: int
) -> dict[int, np.ndarray]:
    """Find a top left corner for each box's label, above or below it, where it covers nothing.

    The labels are `size` wide and high. A box with no room for its label is left out.

    Examples
    --------
    >>> label_places(np.array([[0, 10, 20, 30], [0, 32, 20, 50]]), np.array([15, 8]), 50, 50)
    {0: array([0, 2])}
    """
    places, taken = {}, boxes
    for index, (x0, y0, _, y1) in enumerate(boxes[:_MOST_LABELS]):
        x = min(x0, width - size[0])
        for corner in np.array([(x, y0 - size[1]), (x, y1)]):
            label = np.r_[corner, corner + size]
            if label[1] >= 0 and label[3] <= height and iou([label], taken).max() < 1e-9:
                places[index], taken = corner, np.vstack([taken, label])
                break
    return places


@styled
def show_detections(
    image: np.ndarray, detections: Detections, truth: np.ndarray | None = None, title: str = ""
) -> Figure:
    """Show detections (best first) and their scores; given true boxes, mark right and wrong."""
    height, width = image.shape[:2]
    inches = min(7.5 / width, 5.2 / height)
    figure = Figure(max(inches * width, 5.0), inches * height + 0.4 + 0.35 * (truth is not None))
    axes = figure.subplots()
    draw_picture(axes, at_most(image, 2048))
    axes.images[0].set_extent((0, width, height, 0))
    axes.set(title=plain(title), xlim=(0, width), ylim=(height, 0))
    boxes, scores = detections
    rim: Any = [withStroke(linewidth=2.8, foreground="black")]
    if truth is None:
        groups: dict[str, Any] = {"Detection": (boxes, ORANGE, "-")}
    else:
        is_right = match(boxes, truth) >= 0
        groups = {
            "True box": (truth, YELLOW, ":"),
            "Right": (boxes[is_right], SKY, "-"),
            "False positive": (boxes[~is_right], RED, "--"),
        }
        keys = [
            Line2D([], [], color=c, linestyle=s, linewidth=1.6, path_effects=rim)
            for _, c, s in groups.values()
        ]
        labels = [f"{name} ({len(group[0])})" for name, group in groups.items()]
        figure.legend(keys, labels, loc="outside lower center", ncols=3)
    for group, colour, line in groups.values():
        for x0, y0, x1, y1 in group:
            outline = Rectangle((x0, y0), x1 - x0, y1 - y0, fill=False, color=colour, linewidth=1.6)
            axes.add_patch(outline).set(linestyle=line, path_effects=rim)
    size = np.array([0.32, 0.16]) / inches
    for index, (x, y) in label_places(boxes, size, width, height).items():
        text = f"{round(scores[index], 1) + 0:.1f}"
        label = axes.text(x, y + size[1] / 2, text, va="center", color="white", fontsize=8)
        label.set_path_effects(rim)
    return figure


@styled
def show_precision_recall(
    curves: Mapping[str, Curve], title: str = "", *, shade: bool = False
) -> Figure:
    """Show precision against recall, with each curve's AP; `shade` draws that as an area."""
    figure = Figure(5.5, 4.0)
    axes = figure.subplots()
    for (name, curve), dashes in zip(curves.items(), cycle(_LINES)):
        label = f"{plain(name)}: AP {curve.average_precision:.3f}"
        axes.plot(curve.recall, curve.precision, dashes, label=label)
    if shade:
        for curve, line in zip(curves.values(), axes.lines, strict=True):
            line.set_marker("o")
            heights = curve.envelope[curve.is_right]
            edges = np.arange(len(heights) + 1) / curve.true_count
            axes.stairs(heights, edges, fill=True, color=line.get_color(), alpha=0.2)
    axes.set(xlabel="recall", ylabel="precision", xlim=(0, 1), ylim=(0, 1.02), title=plain(title))
    axes.grid()
    axes.legend(loc="lower left")
    return figure


@styled
def show_recall_against_false_positives(curves: Mapping[str, Curve], title: str = "") -> Figure:
    """Show recall against the count of false positives, as Viola and Jones plot it."""
    figure = Figure(5.5, 4.0)
    axes = figure.subplots()
    for (name, curve), line in zip(curves.items(), cycle(_LINES)):
        axes.plot(curve.false_positives, curve.recall, line, label=plain(name))
    axes.set(xlabel="false positives", ylabel="recall", xlim=(0, 300), ylim=(0, 1.02))
    axes.set_title(plain(title))
    axes.grid()
    axes.legend(loc="lower right")
    return figure


@styled
def show_score_histograms(scores: Mapping[str, np.ndarray], title: str = "") -> Figure:
    """Show how an SVM's scores spread for each group, with its margin from −1 to 1 shaded."""
    figure = Figure(6.0, 3.0)
    axes = figure.subplots()
    edges = np.histogram_bin_edges(np.concatenate(list(scores.values())), 50)
    axes.axvspan(-1, 1, color="grey", alpha=0.2, linewidth=0, label="the margin")
    for (name, values), line in zip(scores.items(), cycle(_LINES)):
        share = 100 * np.histogram(values, edges)[0] / len(values)
        axes.stairs(share, edges, linestyle=line, linewidth=1.8, label=plain(name))
    axes.set(xlabel="score", ylabel="share of the group (%)", title=plain(title))
    figure.legend(loc="outside right center")
    return figure
