"""Pictures of detectors: their templates, their boxes and their curves."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.patheffects import withStroke

from ..descriptors.glyphs import stroke
from ..detection.boxes import Detections
from ..detection.scoring import Curve, match
from ..detection.template import Template
from .panels import draw_picture, plain, show_pictures
from .raster import DIVERGING, PANEL, as_rgb, at_most, colourise, draw_boxes, enlarge
from .style import ORANGE, RED, SKY, YELLOW, Figure, styled

_LINES = ("-", "--", "-.", ":")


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
    strokes = [np.kron(brightness[..., k].astype("f4"), stroke(20 * k, size)) for k in range(9)]
    return np.maximum.reduce(strokes)


def template_pictures(template: Template) -> dict[str, np.ndarray]:
    """A template's positive and negative weights as glyphs, on one scale."""
    full = float(np.quantile(np.abs(edge_strengths(template.weights)), 0.99))
    return {
        "Edges that raise the score": uoctti_glyphs(template.weights, full=full),
        "Edges that lower it": uoctti_glyphs(-template.weights, full=full),
    }


def show_template(template: Template, title: str = "") -> Figure:
    """Show a learned template as glyphs."""
    return show_pictures(template_pictures(template), title=title)


def boxed_picture(
    image: np.ndarray, boxes: Mapping[str, np.ndarray], side: int = PANEL, width: int = 3
) -> np.ndarray:
    """Scale a picture so that its longer side is `side`, and outline boxes, keyed by colour."""
    picture, zoom = enlarge(image, side, smooth=True), side / max(image.shape[:2])
    for colour, group in boxes.items():
        picture = draw_boxes(picture, (np.reshape(group, (-1, 4)) * zoom).round(), colour, width)
    return picture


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
    return draw_boxes(as_rgb(image), boxes.tolist(), width=max(3, max(image.shape) // 300))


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
    for (x0, y0, _, _), score in zip(boxes[:40], scores, strict=False):
        label = axes.text(
            x0, y0, f" {round(score, 1) + 0:.1f}", va="top", color="white", fontsize=8
        )
        label.set_path_effects(rim)
    return figure


def draw_precision_recall(axes: Axes, curves: Mapping[str, Curve]) -> None:
    """Draw each curve's precision against its recall, labelled with its AP."""
    for (name, curve), line in zip(curves.items(), cycle(_LINES)):
        label = f"{plain(name)}: AP {curve.average_precision:.3f}"
        axes.plot(curve.recall, curve.precision, line, label=label)


@styled
def show_precision_recall(curves: Mapping[str, Curve], title: str = "") -> Figure:
    """Show precision against recall, with each curve's average precision."""
    figure = Figure(5.5, 4.0)
    axes = figure.subplots()
    draw_precision_recall(axes, curves)
    axes.set(xlabel="recall", ylabel="precision", xlim=(0, 1), ylim=(0, 1.02), title=plain(title))
    axes.grid()
    axes.legend(loc="lower left")
    return figure


@styled
def show_recall_against_false_positives(
    curves: Mapping[str, Curve], title: str = "", most: int = 300
) -> Figure:
    """Show recall against the count of false positives, as Viola and Jones plot it."""
    figure = Figure(5.5, 4.0)
    axes = figure.subplots()
    for (name, curve), line in zip(curves.items(), cycle(_LINES)):
        axes.plot(curve.false_positives, curve.recall, line, label=plain(name))
    axes.set(xlabel="false positives", ylabel="recall", xlim=(0, most), ylim=(0, 1.02))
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
    figure.legend(loc="outside right upper")
    return figure
