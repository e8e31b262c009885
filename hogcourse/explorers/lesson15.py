"""Explorers for lesson 15: harder negatives."""

from functools import lru_cache

import numpy as np
from PIL import Image, ImageFilter

from ..datasets.grey import load_grey
from ..detection.boxes import Detections
from ..detection.detector import FaceDetector
from ..detection.scanning import scan
from ..images import ImageSource
from ..plots.detection import boxed_picture
from ..plots.raster import PANEL, enlarge
from ..plots.style import ORANGE, SKY
from .controls import slider
from .explorer import Explorer, View


def explore_two_stages(picture: ImageSource = "astronaut") -> Explorer:
    """The shipped detector on any photo: what the template proposes, and what the network keeps."""
    detector = FaceDetector.pretrained()

    def prepare(image: np.ndarray) -> tuple[np.ndarray, int, np.ndarray, Detections]:
        grey = load_grey(image)
        levels = scan(grey, detector.template, detector.candidate_threshold, detector.scale_step)
        proposed = np.concatenate([np.empty((0, 4)), *(level.boxes for level in levels)])
        panel = boxed_picture(image, {SKY: proposed}, width=1)
        zoom = PANEL / max(grey.shape)
        boxes, scores = detector.detect(grey, threshold=None)
        return enlarge(image, smooth=True), len(proposed), panel, Detections(boxes * zoom, scores)

    def draw(picture: tuple[np.ndarray, int, np.ndarray, Detections], threshold: float) -> View:
        image, proposals, panel, found = picture
        kept = found.above(threshold)
        best = ", ".join(f"{score:.1f}" for score in found.scores[:8]) or "none"
        return View(
            {
                f"The template proposes {proposals:,}": panel,
                f"The second stage keeps {len(kept.boxes)}": boxed_picture(
                    image, {ORANGE: kept.boxes}
                ),
            },
            f"The best scores: {best}. The usual threshold is {detector.threshold:g}.",
        )

    controls = {"threshold": slider("Threshold", 0, 60, detector.threshold, 0.5)}
    return Explorer("Propose, then look closer", draw, controls, picture=picture, prepare=prepare)


def explore_limits(picture: ImageSource = "astronaut") -> Explorer:
    """The shipped detector on a photo that is tilted, shrunk, darkened and blurred."""
    detector = FaceDetector.pretrained()

    @lru_cache(maxsize=4)
    def grain(shape: tuple[int, ...]) -> np.ndarray:
        return np.random.default_rng(0).normal(0, 2, (*shape[:2], 1)).astype(np.float32)

    def prepare(image: np.ndarray) -> Image.Image:
        return Image.fromarray(enlarge(image, 320, smooth=True))

    def draw(picture: Image.Image, tilt: int, size: int, light: int, blur: float) -> View:
        small = picture.resize([max(1, length * size // 100) for length in picture.size])
        changed = Image.new("RGB", picture.size, "grey")
        changed.paste(
            small, ((picture.width - small.width) // 2, (picture.height - small.height) // 2)
        )
        changed = changed.rotate(tilt, Image.Resampling.BILINEAR, fillcolor="grey")
        pixels = np.asarray(changed.filter(ImageFilter.GaussianBlur(blur)))
        # A camera's noise stays when the light goes.
        image = (
            (pixels * np.float32(light / 100) + grain(pixels.shape)).clip(0, 255).astype(np.uint8)
        )
        found = detector.detect(image, threshold=None)
        boxes = {ORANGE: found.above(detector.threshold).boxes}
        brightened = (image * np.float32(100 / light)).clip(0, 255).astype(np.uint8)
        return View(
            {
                "What the detector is given": boxed_picture(image, boxes),
                "The same, brightened again": boxed_picture(brightened, boxes),
            },
            f"Faces found: {len(boxes[ORANGE])}. The best score is "
            f"{found.scores.max(initial=0):.1f}, and {detector.threshold:g} is needed.",
        )

    controls = {
        "tilt": slider("Tilt (°)", -90, 90, 0, 5),
        "size": slider("Size (%)", 20, 100, 100, 5),
        "light": slider("Light (%)", 1, 100, 100),
        "blur": slider("Blur (pixels)", 0, 8, 0, 0.5),
    }
    return Explorer("Make it fail", draw, controls, picture=picture, prepare=prepare)
