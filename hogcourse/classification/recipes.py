"""Every classifier of the course, by name."""

from collections.abc import Callable
from typing import Any

from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from .._support.validation import one_of
from .augmentation import LearnFromViews, Views
from .deep import DeepFeatures
from .encoders import BagOfWords, FisherFeatures
from .forest import RandomForest
from .layout import EDGE_COLUMNS, LayoutFeatures
from .ridge import CalibratedRidge
from .transformers import ColorFeatures, HOGFeatures, SideBySide, TextureFeatures


def article_features() -> SideBySide:
    """The article's 8,100 numbers of shape, and then its 768 of colour."""
    return SideBySide(HOGFeatures(), ColorFeatures())


def article_forest() -> RandomForest:
    """The article's random forest, with a fixed seed so that a result can be repeated."""
    return RandomForest(
        n_estimators=300,
        max_depth=50,
        min_samples_split=5,
        min_samples_leaf=2,
        max_features="sqrt",
        class_weight="balanced_subsample",
        random_state=0,
        n_jobs=-1,
    )


def _scaled(features: Any, classifier: Any) -> Pipeline:
    steps = [("features", features), ("scale", StandardScaler()), ("classifier", classifier)]
    return Pipeline(steps)


def _direct(features: Any, classifier: Any) -> Pipeline:
    return Pipeline([("features", features), ("classifier", classifier)])


def _augmented(**views: Any) -> Pipeline:
    classifier = LearnFromViews(make_pipeline(StandardScaler(), article_forest()))
    return _direct(Views(article_features(), **views), classifier)


def _three_parts(*, balance: bool) -> SideBySide:
    return SideBySide(HOGFeatures(), ColorFeatures(), TextureFeatures(), balance=balance)


_RECIPES: dict[str, tuple[str, Callable[[], Pipeline]]] = {
    "article": ("The article's recipe", lambda: _scaled(article_features(), article_forest())),
    "hog": ("HOG alone", lambda: _scaled(SideBySide(HOGFeatures()), article_forest())),
    "colour": (
        "Colour alone",
        lambda: _scaled(SideBySide(None, ColorFeatures()), article_forest()),
    ),
    "lbp": ("Article + LBP", lambda: _scaled(_three_parts(balance=False), article_forest())),
    "svm": (
        "Article, SVM for the forest",
        lambda: _scaled(article_features(), SVC(kernel="linear")),
    ),
    "flips": ("Article + flips", lambda: _augmented(mirror=True)),
    "rotations": ("Article + rotations", lambda: _augmented(angles=(-15, 15))),
    "balanced": (
        "HOG, colour and LBP balanced, SVM",
        lambda: _direct(_three_parts(balance=True), SVC(C=10)),
    ),
    "layout": (
        "HOG and colour in their places",
        lambda: _direct(
            LayoutFeatures(), CalibratedRidge(alpha=0.1, distance_columns=EDGE_COLUMNS)
        ),
    ),
    "words": ("Bag of visual words", lambda: _direct(BagOfWords(), CalibratedRidge(alpha=0.1))),
    "fisher": ("Fisher vectors", lambda: _direct(FisherFeatures(), CalibratedRidge())),
    "deep": ("DINOv2 features, forest", lambda: _scaled(DeepFeatures(), article_forest())),
}

TITLES = {name: title for name, (title, _) in _RECIPES.items()}
"""Each recipe's name, and what plots and tables call it."""


def make_classifier(recipe: str = "fisher") -> Pipeline:
    """Build an unfitted classifier whose ``X`` is a sequence of paths or arrays.

    Parameters
    ----------
    recipe : str
        ``"article"`` is the flower article's, and ``"hog"`` and ``"colour"`` are its halves.
        ``"lbp"``, ``"svm"``, ``"flips"`` and ``"rotations"`` each make one change that it
        suggests; ``"balanced"`` weighs shape, colour and texture alike under an SVM.
        ``"layout"`` is a quick linear model for pictures in which position matters.
        ``"words"`` and ``"fisher"`` learn a vocabulary of HOG blocks. ``"deep"`` puts a neural
        network's features under the article's forest, and needs the ``deep`` extra.

    Returns
    -------
    sklearn.pipeline.Pipeline
        Its first step is named ``features``, and its last ``classifier``.

    Examples
    --------
    >>> model = make_classifier("article").set_params(features__shape__cell_size=32)
    >>> list(model.named_steps)
    ['features', 'scale', 'classifier']
    """
    one_of(recipe, _RECIPES, "The recipe")
    return _RECIPES[recipe][1]()
