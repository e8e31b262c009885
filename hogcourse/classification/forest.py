"""scikit-learn's random forest, with a sign of progress."""

from typing import Any, Self

from sklearn.ensemble import RandomForestClassifier

from .._support.progress import progress


class RandomForest(RandomForestClassifier):
    """A ``RandomForestClassifier`` that shows a clock while it grows."""

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Grow the trees."""
        with progress("Growing the forest"):
            return super().fit(X, y, sample_weight)
