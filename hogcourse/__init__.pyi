from .classification.recipes import make_classifier as make_classifier
from .descriptors.color import color_histogram as color_histogram
from .descriptors.descriptor import hog as hog
from .descriptors.uoctti import uoctti_hog as uoctti_hog
from .detection.detector import FaceDetector as FaceDetector
from .extractors import ColorHistogramExtractor as ColorHistogramExtractor
from .extractors import HOGExtractor as HOGExtractor
from .images import load_image as load_image
