"""The toy explorers of lesson 11: k-means step by step, and principal component analysis."""

from collections.abc import Iterator

import numpy as np

from ..toys.clusters import assign_points, move_centres, principal_components
from ._engine.explorer import Explorer
from ._engine.inputs import Values, button, slider, switch
from ._engine.marks import Line, Mark, Points
from ._engine.parts import segments
from ._engine.plane import COLOURS, CREDIT, Plane, draggable, xy
from ._engine.view import Axis, Chart, View

STEPS = 14

_CLUMPS = np.repeat([[2.0, 2.6], [7.8, 2.4], [6.4, 7.8]], 8, axis=0)
BLOCKS = _CLUMPS + np.random.default_rng(3).uniform(-1.2, 1.2, _CLUMPS.shape)
STARTS = np.array([[2.0, 8.0], [4.0, 2.0], [9.0, 6.0]])


def explore_k_means() -> Explorer:
    """Drag the blocks and the words' starting places, and follow k-means one step at a time."""

    def draw(step: int, points: np.ndarray) -> View:
        blocks, starts = np.split(points, [len(BLOCKS)])
        history = list(_k_means(blocks, starts))
        errors = [np.sum((blocks - words[nearest]) ** 2) for nearest, words in history]
        nearest, words = history[step - 1]
        trails = np.array([starts, *(words for _, words in history[:step])])
        marks: list[Mark] = []
        for number, colour in enumerate(COLOURS[: len(words)]):
            own = blocks[nearest == number]
            marks += [
                segments(*xy(own), *xy(words[number]), colour, width=1, opacity=0.5),
                Line(*xy(trails[:, number]), "grey", width=1, dashed=True),
                Points(*xy(own), colour),
            ]
        marks += [
            Points(*xy(starts), "red", shape="cross", size=17, name="start"),
            Points(*xy(words), "ink", shape="triangle", size=13, name="word"),
        ]
        progress = Chart(
            "The lines' squared lengths, added up",
            Axis("step", 0.5, STEPS + 0.5, np.arange(2, STEPS + 1, 2)),
            Axis("total", 0, 1.05 * errors[0] or 1),
            [Line(np.arange(1, step + 1), errors[:step]), Points(step, errors[step - 1], size=11)],
        )
        action = (
            "each block goes to its nearest word" if step % 2 else "each word moves to its mean"
        )
        is_over = step > 2 and errors[step - 1] == errors[step - 3]
        return View(
            [Plane().chart("Blocks and words", marks), progress],
            f"Step {step}: {action}.{' Nothing changes any more.' if is_over else ''}\n"
            f"The total is {errors[step - 1]:.0f}. The words hold "
            f"{', '.join(map(str, np.bincount(nearest, minlength=len(words))))} blocks.",
        )

    controls = {
        "step": slider("Step", 1, STEPS, 1),
        "play": button("Play", lambda _: ({"step": n + 1} for n in range(STEPS)), pause=0.6),
        **draggable(np.concatenate([BLOCKS, STARTS])),
    }
    return Explorer("k-means, step by step", draw, controls, credit=CREDIT)


def _k_means(blocks: np.ndarray, words: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Each block's word, and the words, after each of the `STEPS`."""
    for _ in range(STEPS // 2):
        nearest = assign_points(blocks, words)
        yield nearest, words
        words = move_centres(blocks, nearest, words)
        yield nearest, words


_ALONG = np.linspace(-3.4, 3.4, 12)
CLOUD = 5 + np.outer(_ALONG, [1, 0.6]) + np.random.default_rng(4).uniform(-0.8, 0.8, (12, 2))


def explore_pca() -> Explorer:
    """Turn a line through a cloud of points, and see how much of their variance it keeps."""

    def draw(angle: int, every: bool, points: np.ndarray) -> View:
        middle, angles = points.mean(axis=0), np.radians(np.arange(181))
        directions = np.array([np.cos(angles), np.sin(angles)])
        along = (points - middle) @ directions  # (points, angles)
        kept = 100 * along.var(axis=0) / (points.var(axis=0).sum() or 1)
        shadows = middle + np.outer(along[:, angle], directions[:, angle])
        line = middle + np.outer([-20, 20], directions[:, angle])
        marks: list[Mark] = [
            Line(*xy(line), "ink", width=1),
            segments(*xy(points), *xy(shadows), "grey", width=1),
            Points(*xy(shadows), "orange", shape="square", size=7, name="what is kept"),
            Points(*points.T, size=10, name="block"),
        ]
        curve: list[Mark] = [Line(np.arange(181), kept)] if every else []
        curve.append(Points(angle, kept[angle], "orange", size=11))
        degrees = Axis("direction (degrees)", 0, 180, np.arange(0, 181, 45))
        return View(
            [
                Plane().chart("One number in place of two", marks),
                Chart("What a direction keeps", degrees, Axis("variance kept (%)", 0, 103), curve),
            ],
            f"A block's place along this line keeps {kept[angle]:.0f}% of the variance. "
            "The grey lines are what is lost.",
        )

    def first_component(values: Values) -> Values:
        x, y = principal_components(values["points"])[0][0]
        return {"angle": np.degrees(np.arctan2(y, x)) % 180, "every": True}

    controls = {
        "angle": slider("Direction (°)", 0, 180, 90),
        "every": switch("Show all"),
        "best": button("Ask PCA", first_component),
        **draggable(CLOUD),
    }
    return Explorer("Principal components", draw, controls, credit=CREDIT)
