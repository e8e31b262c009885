"""Exercises for lesson 03: magnitude and orientation."""

import numpy as np

from ._engine import Exercise


def unsigned_angle(gx: np.ndarray, gy: np.ndarray) -> np.ndarray:
    return np.degrees(np.arctan2(gy, gx)) % 180


def strongest(gx: np.ndarray, gy: np.ndarray) -> tuple[float, float]:
    winner = np.argmax(np.hypot(gx, gy))
    return gx[winner], gy[winner]


def _pick(gx: np.ndarray, gy: np.ndarray, score: np.ndarray) -> tuple[float, float]:
    return gx[score.argmax()], gy[score.argmax()]


EXERCISES = [
    Exercise(
        solution=unsigned_angle,
        cases=[(np.array([1.0, 0.0, -1.0, 2.0]), np.array([1.0, 2.0, 1.0, -1.0]))],
        inputs=lambda draw: tuple(draw.pick(draw.numbers(2, "N"), draw.numbers(2, "H", "W"))),
        mistakes={
            "These are radians. Convert them with `np.degrees` before you take the remainder.": (
                lambda gx, gy: np.arctan2(gy, gx) % 180
            ),
            "These are radians, and some are negative. Convert to degrees, then fold with `%`.": (
                lambda gx, gy: np.arctan2(gy, gx)
            ),
            "These are radians, from 0 to π. Convert them with `np.degrees`.": (
                lambda gx, gy: np.arctan2(gy, gx) % np.pi
            ),
            "Your x and y are swapped: `np.arctan2` takes y first.": (
                lambda gx, gy: unsigned_angle(gy, gx)
            ),
            "Some of your angles are negative. Fold them into range with `% 180`.": (
                lambda gx, gy: np.degrees(np.arctan2(gy, gx)),
                lambda gx, gy: np.degrees(np.arctan(gy / gx)),
            ),
            "Where gx and gy are both 0, `gy / gx` is NaN. `np.arctan2(gy, gx)` gives 0 there.": (
                lambda gx, gy: np.degrees(np.arctan(gy / gx)) % 180
            ),
            "You take the remainder of radians. Convert to degrees first, and then `% 180`.": (
                lambda gx, gy: np.degrees(np.arctan2(gy, gx) % 180)
            ),
            "An arrow that points left gets 180°, which should count as 0°. Use `% 180`.": (
                lambda gx, gy: unsigned_angle(gx, gy) + 180 * ((gy == 0) & (gx < 0))
            ),
            "Those are signed angles, up to 360°. Opposite arrows should agree: use `% 180`.": (
                lambda gx, gy: np.degrees(np.arctan2(gy, gx)) % 360
            ),
            "`abs` mirrors an arrow instead of reversing it: −30° should become 150°, not 30°.": (
                lambda gx, gy: np.abs(np.degrees(np.arctan2(gy, gx)))
            ),
        },
        hints=[
            "`np.arctan2(y, x)` gives an arrow's angle in radians, from −π to π.",
            "Convert to degrees. Opposite arrows differ by 180°, so a remainder makes them equal.",
        ],
    ),
    Exercise(
        solution=strongest,
        cases=[
            (np.array([6.0, -5.0, 3.0]), np.array([0.0, -5.0, 4.0])),
            (np.array([4.0, 7.0, 0.0]), np.array([4.0, 0.0, -5.0])),
            (np.array([-2.0, -2.0, -2.0]), np.array([1.0, 1.0, 1.0])),
        ],
        inputs=lambda draw: tuple(draw.scattered(2, 3)),
        mistakes={
            "You chose gx and gy separately. Both must come from the same channel.": (
                lambda gx, gy: (gx[np.abs(gx).argmax()], gy[np.abs(gy).argmax()])
            ),
            "The largest value is not the longest arrow: a negative change is a change too.": (
                lambda gx, gy: (gx.max(), gy.max()),
                lambda gx, gy: _pick(gx, gy, gx + gy),
            ),
            "That is the weakest channel. Take the one with the largest magnitude.": (
                lambda gx, gy: _pick(gx, gy, -np.hypot(gx, gy))
            ),
            "You have found the winning channel. Now return its gx and its gy.": (
                lambda gx, gy: np.hypot(gx, gy).argmax(),
                lambda gx, gy: np.hypot(gx, gy).max(),
            ),
            "An arrow's length is not |gx| + |gy|. Use Pythagoras.": (
                lambda gx, gy: _pick(gx, gy, np.abs(gx) + np.abs(gy))
            ),
            "Averaging lets opposite changes cancel, as grey does. Pick one channel.": (
                lambda gx, gy: (gx.mean(), gy.mean())
            ),
        },
        hints=[
            "Work out three magnitudes, one for each channel.",
            "`np.argmax` gives the position of the largest. Use it to index both arrays.",
        ],
    ),
]
