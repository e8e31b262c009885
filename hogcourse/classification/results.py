"""What an exam showed, and how sure we can be of it."""

from dataclasses import dataclass, replace

import numpy as np

Z = 1.96
"""How many standard errors a 95% interval reaches to each side."""


def wilson_interval(accuracy: float, pictures: float) -> tuple[float, float]:
    """The 95% interval of an accuracy (Wilson, 1927), which stays sensible near 0 and 1.

    Examples
    --------
    >>> np.round(wilson_interval(1.0, 20), 2)
    array([0.84, 1.  ])
    """
    prior = Z**2 / pictures
    centre = (accuracy + prior / 2) / (1 + prior)
    reach = np.sqrt(prior * accuracy * (1 - accuracy) + prior**2 / 4) / (1 + prior)
    return max(0.0, float(centre - reach)), min(1.0, float(centre + reach))


@dataclass(frozen=True, repr=False)
class Result:
    """A classifier's answers, with one row for each question that it was asked.

    Attributes
    ----------
    title, dataset : str
        What was examined, and on which pictures.
    split : (rows,) ndarray of int
        The split that asked the question, from 0.
    picture : (rows,) ndarray of int
        Which picture it was about. Several splits may ask about one picture.
    truth, predicted : (rows,) ndarray
    seen : (rows,) ndarray of bool
        Whether the very same pixels were in the training set, which is a leak.
    twin : (rows,) ndarray of bool
        Whether the photo was in the training set in any form, even resized, mirrored or turned.
    """

    title: str
    dataset: str
    split: np.ndarray
    picture: np.ndarray
    truth: np.ndarray
    predicted: np.ndarray
    seen: np.ndarray
    twin: np.ndarray

    @property
    def correct(self) -> np.ndarray:
        """Which rows were answered rightly."""
        return self.predicted == self.truth

    @property
    def accuracies(self) -> list[float]:
        """The share of right answers in each split."""
        return [float(self.correct[self.split == k].mean()) for k in np.unique(self.split)]

    @property
    def accuracy(self) -> float:
        """The mean of the splits' accuracies."""
        return float(np.mean(self.accuracies))

    @property
    def interval(self) -> tuple[float, float]:
        """The accuracy's 95% interval. Asking about a picture twice is not twice the evidence."""
        times_asked = np.unique(self.picture, return_counts=True)[1]
        return wilson_interval(self.accuracy, times_asked.sum() ** 2 / np.sum(times_asked**2))

    @property
    def balanced_accuracy(self) -> float:
        """The mean of the classes' own accuracies, in which a rare class counts in full."""
        return float(np.mean([self.correct[self.truth == k].mean() for k in np.unique(self.truth)]))

    @property
    def balanced_interval(self) -> tuple[float, float]:
        """The balanced accuracy's 95% interval, which is wide if any class has few pictures."""
        counts = [len(set(self.picture[self.truth == k])) for k in np.unique(self.truth)]
        return wilson_interval(
            self.balanced_accuracy, len(counts) ** 2 / sum(1 / n for n in counts)
        )

    def only(self, rows: np.ndarray) -> "Result":
        """The result on some of the rows, such as ``result.only(~result.twin)``."""
        columns = {name: v[rows] for name, v in vars(self).items() if isinstance(v, np.ndarray)}
        return replace(self, **columns)

    def gain_over(self, other: "Result") -> tuple[float, float]:
        """How much more accurate this is than `other`, and half the width of its 95% interval.

        Both sat the same exam, so only the pictures on which they disagree are evidence.
        """
        if self.dataset != other.dataset or not np.array_equal(self.picture, other.picture):
            raise ValueError("These results come from different exams; compare like with like.")
        gain = self.correct.astype(float) - other.correct
        by_picture = np.bincount(self.picture, gain - gain.mean())
        return float(gain.mean()), float(Z * np.linalg.norm(by_picture) / len(gain))

    def __repr__(self) -> str:
        low, high = self.interval
        splits = ", ".join(f"{accuracy:.1%}" for accuracy in self.accuracies)
        details = [f"95% interval {low:.1%} to {high:.1%}"]
        if len(self.accuracies) > 1:
            details.append(f"splits {splits}")
        if self.seen.any():
            details.append(f"LEAKED: {self.seen.sum():,} of {len(self.seen):,} test rows")
        return f"{self.title}, on {self.dataset}: {self.accuracy:.1%} ({'; '.join(details)})"
