"""Reference implementations for a course on Histograms of Oriented Gradients.

Start with the three files in :mod:`hogcourse.reference`. Each name here loads on first use, so
the readable code needs nothing but NumPy.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # for editors and type checkers
    from . import reference as reference
    from .classification.recipes import make_classifier as make_classifier
    from .descriptors.color import color_histogram as color_histogram
    from .descriptors.descriptor import hog as hog
    from .descriptors.pipeline import HOGSettings as HOGSettings
    from .descriptors.pipeline import hog_steps as hog_steps
    from .descriptors.uoctti import uoctti_hog as uoctti_hog
    from .detection.detector import FaceDetector as FaceDetector
    from .detection.objects.detector import Detector as Detector
    from .extractors import ColorHistogramExtractor as ColorHistogramExtractor
    from .extractors import HOGExtractor as HOGExtractor
    from .images import load_image as load_image

_HOMES = {
    "ColorHistogramExtractor": "extractors",
    "Detector": "detection.objects.detector",
    "FaceDetector": "detection.detector",
    "HOGExtractor": "extractors",
    "HOGSettings": "descriptors.pipeline",
    "color_histogram": "descriptors.color",
    "hog": "descriptors.descriptor",
    "hog_steps": "descriptors.pipeline",
    "load_image": "images",
    "make_classifier": "classification.recipes",
    "uoctti_hog": "descriptors.uoctti",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name == "reference":
        return import_module(".reference", __name__)
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(f".{_HOMES[name]}", __name__), name)
    return globals()[name]


def __dir__() -> list[str]:
    return [*__all__, "reference"]
