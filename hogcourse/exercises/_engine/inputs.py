"""Seeded inputs for the checks, so that an answer meets more than the cases that we thought of."""

from collections.abc import Callable
from typing import Any

import numpy as np

Case = tuple[Any, ...]

_CASE_COUNT = 60


class Draw:
    """The source of one case's arguments. Cases with higher numbers get larger arrays.

    A shape is written as in a docstring, with lengths and names: ``draw.picture("H", "W", 3)``.
    A name stands for the same length throughout the case. Without a shape, you get one number.

    Examples
    --------
    >>> draw = Draw(40)
    >>> len(draw.numbers("N", 2)) == len(draw.marks("N")) == draw.length("N")
    True
    """

    def __init__(self, number: int, seed: int = 0) -> None:
        self._rng = np.random.default_rng([seed, number])
        self._longest = 3 + number // 10
        self._lengths: dict[str, int] = {}
        # Whole numbers bring zeros and ties, and quarters can still be worked on paper.
        self._steps_in_one = (1, 4, 2**20)[number % 3]
        self.bins = self.pick(2, 3, 4, 5, 6, 7, 8, 9, 12, 16)

    def length(self, name: str) -> int:
        """The length that a name stands for, which is at least 2."""
        if name not in self._lengths:
            self._lengths[name] = self.whole(2, self._longest)
        return self._lengths[name]

    def pick(self, *options: Any) -> Any:
        """One of the options."""
        return options[self._rng.integers(len(options))]

    def whole(self, low: int, high: int, *shape: int | str) -> Any:
        """Integers from `low` to `high`, which are both included."""
        lengths = [self.length(side) if isinstance(side, str) else side for side in shape]
        values = self._rng.integers(low, high + 1, lengths)
        return values if shape else int(values)

    def numbers(self, *shape: int | str, low: int = -3, high: int = 3) -> Any:
        """Floats that are whole in some cases, quarters in others, and any fraction in the rest."""
        steps = self._steps_in_one
        return self.whole(low * steps, high * steps, *shape) / steps

    def amounts(self, *shape: int | str) -> Any:
        """Numbers that are never negative, such as magnitudes and votes."""
        return self.numbers(*shape, low=0, high=5)

    def scattered(self, *shape: int | str) -> Any:
        """Floats from −3 to 3 that do not tie, for a task that has no rule for ties."""
        return self.whole(-3 * 2**20, 3 * 2**20, *shape) / 2**20

    def scores(self, *shape: int | str) -> np.ndarray:
        """Quarters on both sides of 0, in no order. At most two of them are equal."""
        scores = self.numbers(*shape)
        quarters = np.arange(-scores.size - 4, scores.size + 4) / 4
        chosen = self._rng.choice(quarters, scores.size, replace=False)
        if self.pick(True, False, False):
            chosen[0] = chosen[1]
        return self._rng.permutation(chosen).reshape(scores.shape)

    def marks(self, *shape: int | str) -> np.ndarray:
        """True or false, at random."""
        return self.whole(0, 1, *shape) == 1

    def pixels(self, *shape: int | str) -> np.ndarray:
        """Pixels of ``uint8``."""
        return self.whole(0, 255, *shape).astype(np.uint8)

    def picture(self, *shape: int | str) -> np.ndarray:
        """Pixels in either of their usual forms: ``uint8``, or floats from 0 to 1."""
        return self.pick(self.pixels(*shape), self.whole(0, 100, *shape) / 100)

    def angles(self, *shape: int | str) -> Any:
        """Unsigned angles, most of them just to one side of a border between two of the `bins`.

        Only a multiple of 45° lies right on a border. On any other, the last digit of a division
        would choose the bin, and two right answers could differ.
        """
        borders = self.whole(0, self.bins - 1, *shape) * 180 / self.bins
        near = np.round((borders + self._rng.choice([-0.2, 0.2, 7.3], np.shape(borders))) % 180, 1)
        return np.where(self.whole(0, 3, *shape) == 0, 45 * self.whole(0, 3, *shape), near)

    def boxes(self, *shape: int | str) -> np.ndarray:
        """Boxes as ``x0, y0, x1, y1``, which may overlap, touch, nest or lie apart."""
        corners = self.numbers(*shape, 2, low=-1, high=3)
        return np.concatenate([corners, corners + self.numbers(*shape, 2, low=1, high=6)], axis=-1)


def generated_cases(inputs: Callable[[Draw], Case], seed: int = 0) -> list[Case]:
    """Many cases from one recipe, with the shortest to write down first."""
    cases = [inputs(Draw(number, seed)) for number in range(_CASE_COUNT)]
    return sorted(cases, key=_written_length)


def _written_length(case: Case) -> int:
    return sum(len(str(np.asarray(argument).tolist())) for argument in case)
