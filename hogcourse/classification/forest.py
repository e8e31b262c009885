"""scikit-learn's random forest, with a progress bar."""

import warnings
from typing import Any, Self

from sklearn.ensemble import RandomForestClassifier

from .._support.progress import progress

TREES_AT_ONCE = 32


class RandomForest(RandomForestClassifier):
    """A ``RandomForestClassifier`` that shows how many trees are left. The trees are the same."""

    n_estimators: int
    warm_start: bool

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Grow the trees a few at a time."""
        total = self.n_estimators
        if self.warm_start or self.oob_score or total <= TREES_AT_ONCE:
            return super().fit(X, y, sample_weight)
        try:
            with progress("Growing the forest", total, "tree") as bar, warnings.catch_warnings():
                # The warning is about adding trees for other data, which we do not do.
                warnings.filterwarnings("ignore", "class_weight presets")
                for grown in range(0, total, TREES_AT_ONCE):
                    self.n_estimators = min(grown + TREES_AT_ONCE, total)
                    self.warm_start = grown > 0
                    super().fit(X, y, sample_weight)
                    bar.update(self.n_estimators - grown)
        finally:
            self.n_estimators, self.warm_start = total, False
        return self
