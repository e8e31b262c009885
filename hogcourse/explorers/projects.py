"""The projects' rewards: explorers that run the learner's own code on any picture."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..datasets.changes import move
from ..descriptors.blocks import average_over_blocks
from ..descriptors.pipeline import HOGSettings, hog_steps
from ..descriptors.preprocessing import centre_square, resize, to_grey_bytes
from ..images import ImageSource
from ..plots.raster import glyph_mask
from . import Axis, Boxes, Chart, Explorer, Picture, View, counted, slider, stops, switch

Function = Callable[..., Any]


def explore_your_hog(my_hog: Function, picture: ImageSource = "astronaut") -> Explorer:
    """Draw the glyphs of the learner's HOG, and compare its numbers with the package's."""
    side = 160

    def draw(picture: np.ndarray, cell: int, bins: int, block: int, colour: bool) -> View:
        image = picture if colour else to_grey_bytes(picture)
        # Channels of whole numbers often tie. Dimming two by a millionth settles which one wins.
        given = image * (1 - np.arange(3) / 2**20) if colour else image.copy()
        wanted = hog_steps(given, HOGSettings(cell_size=cell, bins=bins, block_size=block)).blocks
        numbers = np.asarray(my_hog(given, cell, bins, block), dtype=float)
        if numbers.size != wanted.size or not np.isfinite(numbers).all():
            raise ValueError(
                f"my_hog should return {wanted.size:,} finite numbers, and it returns "
                f"{np.isfinite(numbers).sum():,}"
            )
        blocks = numbers.reshape(wanted.shape)
        glyphs = glyph_mask(average_over_blocks(blocks), 480 // (side // cell))
        agreeing = np.isclose(blocks, wanted, rtol=0, atol=1e-5).sum()
        return View(
            [Picture("The picture", image), Picture(f"{_whose(my_hog)} HOG", glyphs)],
            f"my_hog returned {counted(blocks.size, 'number')}, and {agreeing:,} of them agree "
            "with the course's own.",
        )

    controls = {
        "cell": stops("Cell size", [8, 10, 16, 20, 32], 10),
        "bins": stops("Bins", [2, 3, 4, 6, 9, 12, 18], 9),
        "block": slider("Block size", 1, 3, 2),
        "colour": switch("In colour", True),
    }
    return Explorer(
        f"{_whose(my_hog)} HOG at work",
        _showing_errors(draw),
        controls,
        picture=picture,
        prepare=lambda image: resize(centre_square(image), side),
    )


def explore_your_classifier(describe: Function, model: Any, picture: ImageSource) -> Explorer:
    """Show what the learner's features and fitted model make of a picture, turned and dimmed."""

    def draw(picture: np.ndarray, turn: int, light: int) -> View:
        turned = np.dstack([move(picture[..., c], degrees=turn) for c in range(3)])
        shown = (turned * light / 100).round().clip(0, 255).astype(np.uint8)
        features = np.array([describe(shown.copy())])
        name = model.predict(features)[0]
        has_probabilities = hasattr(model, "predict_proba")
        shares = model.predict_proba(features)[0] if has_probabilities else model.classes_ == name
        best = np.argsort(-100.0 * shares)[:5]
        bars = [(0, row - 0.35, 100 * shares[index], row + 0.35) for row, index in enumerate(best)]
        chart = Chart(
            "The likeliest names" if has_probabilities else "The model's one answer",
            Axis("probability (%)" if has_probabilities else "chosen (%)", 0, 100),
            Axis("", len(best) - 0.5, -0.5, range(len(best)), model.classes_[best]),
            [Boxes(bars, "blue", width=0, fill=1)],
        )
        return View(
            [Picture("What the classifier is given", shown), chart],
            f"From {counted(features.size, 'feature')}, it answers: {name}.",
        )

    return Explorer(
        f"{_whose(describe)} classifier at work",
        _showing_errors(draw),
        {"turn": slider("Turn (°)", -90, 90, 0), "light": slider("Light (%)", 20, 150, 100)},
        picture=picture,
        prepare=lambda image: resize(centre_square(image), 96),
    )


def explore_your_detector(detect: Function, picture: ImageSource = "astronaut") -> Explorer:
    """Run the learner's detector once on a picture, and show its best boxes.

    The slider counts boxes, because each learner's scores have a scale of their own.
    """

    def search(image: np.ndarray) -> tuple[np.ndarray, Any]:
        try:
            return image, detect(to_grey_bytes(image) / 255)
        except Exception as error:  # `draw` reports it
            return image, error

    def draw(picture: tuple[np.ndarray, Any], count: int) -> View:
        image, found = picture
        if isinstance(found, Exception):
            raise found
        boxes, scores = map(np.asarray, found)
        shown = np.argsort(-scores)[:count]
        marks = Boxes(boxes[shown], labels=[f"{score:.2f}" for score in scores[shown]])
        return View(
            [Picture("The best boxes, with their scores", image, [marks])],
            f"Showing {len(shown):,} of the {counted(len(scores), 'box', 'boxes')} that detect "
            f"returned. It searched a copy of {image.shape[1]} × {image.shape[0]} pixels, in "
            "which a face must be about 36 pixels wide or more.",
        )

    return Explorer(
        f"{_whose(detect)} detector at work",
        _showing_errors(draw),
        {"count": slider("Boxes to show", 1, 50, 10)},
        picture=picture,
        prepare=search,
        longest_side=640,
    )


def _showing_errors(draw: Callable[..., View]) -> Callable[..., View]:
    """Turn a fault in the learner's code into a sentence under the picture, and no traceback."""

    def draw_or_explain(picture: Any, **values: Any) -> View:
        try:
            return draw(picture, **values)
        except Exception as error:
            image = picture[0] if isinstance(picture, tuple) else picture
            note = f"{type(error).__name__}: {error}. Look above for a stage that does not pass."
            return View([Picture("The picture", image)], note)

    return draw_or_explain


def _whose(function: Function) -> str:
    return "Our" if str(function.__module__).startswith("hogcourse.") else "Your"
