"""The stages of project 1: the learner's own HOG. They need NumPy alone."""

from functools import partial

import numpy as np

from ..descriptors.orientation import strongest_channel
from ..descriptors.pipeline import HOGSettings, hog_steps
from . import lesson03, lesson04, lesson05
from ._engine import Answer, Case, Draw
from ._engine.comparison import describe, same
from ._engine.stages import Stage, require


def differences(image: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    image = image.astype(float)
    gx, gy = np.zeros_like(image), np.zeros_like(image)
    gx[:, 1:-1] = image[:, 2:] - image[:, :-2]
    gy[1:-1] = image[2:] - image[:-2]
    return gx, gy


def arrows(gx: np.ndarray, gy: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    if gx.ndim == 3:
        rows, columns = np.indices(gx.shape[:2])
        winner = (gx**2 + gy**2).argmax(axis=2)
        gx, gy = gx[rows, columns, winner], gy[rows, columns, winner]
    return np.hypot(gx, gy), np.degrees(np.arctan2(gy, gx)) % 180


def vote(magnitude: np.ndarray, angle: np.ndarray, cell: int, bins: int) -> np.ndarray:
    rows, columns = magnitude.shape[0] // cell, magnitude.shape[1] // cell
    chosen = angle // (180 / bins)
    cells = np.zeros((rows, columns, bins))
    for b in range(bins):
        votes = (magnitude * (chosen == b))[: rows * cell, : columns * cell]
        cells[..., b] = votes.reshape(rows, cell, columns, cell).mean(axis=(1, 3))
    return cells


def normalised_blocks(cells: np.ndarray, block: int) -> np.ndarray:
    rows, columns = cells.shape[0] - block + 1, cells.shape[1] - block + 1
    blocks = np.zeros((rows, columns, block, block, cells.shape[2]))
    for row in range(rows):
        for column in range(columns):
            values = cells[row : row + block, column : column + block]
            capped = np.minimum(values / np.sqrt(np.sum(values**2) + 1e-10), 0.2)
            blocks[row, column] = capped / np.sqrt(np.sum(capped**2) + 1e-10)
    return blocks


def my_hog(image: np.ndarray, cell: int, bins: int, block: int) -> np.ndarray:
    magnitude, angle = arrows(*differences(image))
    cells = vote(magnitude, angle, cell, bins)
    return normalised_blocks(cells, block).ravel()


def _equals_the_reference(answer: Answer) -> str:
    rng = np.random.default_rng(1)
    y, x = np.mgrid[-24:24, -32:32]
    trials = {
        "a grey picture of rings": (0.5 + 0.5 * np.cos(np.hypot(x + 0.3, y + 0.1) / 2), 8, 9, 2),
        "a grey picture of bytes": (rng.integers(0, 256, (24, 32), dtype=np.uint8), 8, 9, 2),
        "a colour picture": (rng.random((32, 24, 3)), 8, 9, 2),
        "a picture that the cells do not divide": (rng.random((37, 45)), 5, 12, 3),
        "a blank picture": (np.full((16, 16), 7.0), 4, 6, 2),
        "a very faint picture, where ε matters": (rng.random((16, 16)) / 1e6, 4, 9, 1),
    }
    count = 0
    for name, (image, cell, bins, block) in trials.items():
        settings = HOGSettings(cell_size=cell, bins=bins, block_size=block)
        wanted = hog_steps(image, settings).descriptor
        result = answer(image.copy(), cell, bins, block)
        where = f"On {name}, with `cell={cell}, bins={bins}, block={block}`"
        require(np.ndim(result) < 2, "Lay the blocks end to end, as one flat array: `.ravel()`.")
        if not same(result, wanted):
            require(False, f"{where}: {describe(result, wanted).split(' Work this')[0]}")
        count += wanted.size
    return f"All {count:,} numbers agree, on {len(trials)} pictures. You have written HOG."


def _one_array(image: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    gx, gy = differences(image)
    gx[1:-1] = gy[1:-1]
    return gx, gx


def _largest_angle(gx: np.ndarray, gy: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    angles = np.degrees(np.arctan2(gy, gx)) % 180
    return arrows(gx, gy)[0], np.atleast_3d(angles).max(axis=2)


def _with_angles_from(
    angle_of: Answer, gx: np.ndarray, gy: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    gx, gy = strongest_channel(np.atleast_3d(gx), np.atleast_3d(gy))
    return np.hypot(gx, gy), angle_of(gx, gy)


def _cell_by_cell(
    votes_of: Answer, magnitude: np.ndarray, angle: np.ndarray, cell: int, bins: int
) -> np.ndarray:
    cells = vote(magnitude, angle, cell, bins)
    for row, column in np.ndindex(cells.shape[:2]):
        square = np.s_[row * cell : (row + 1) * cell, column * cell : (column + 1) * cell]
        cells[row, column] = votes_of(magnitude[square], angle[square], bins) / cell**2
    return cells


def _block_by_block(normalise: Answer, cells: np.ndarray, block: int) -> np.ndarray:
    blocks = normalised_blocks(cells, block)
    for row, column in np.ndindex(blocks.shape[:2]):
        blocks[row, column] = normalise(cells[row : row + block, column : column + block])
    return blocks


def _in_place(values: np.ndarray) -> np.ndarray:
    normalised = lesson05.l2_hys(values)
    values /= np.sqrt(np.sum(values**2) + 1e-10)
    return normalised


def _from_channels(gx: np.ndarray, gy: np.ndarray, pick: Answer) -> tuple[np.ndarray, np.ndarray]:
    return arrows(pick(gx), pick(gy)) if gx.ndim == 3 else arrows(gx, gy)


def _largest(values: np.ndarray) -> np.ndarray:
    return np.take_along_axis(values, np.abs(values).argmax(2, keepdims=True), 2)[..., 0]


def _with_leftovers(magnitude: np.ndarray, angle: np.ndarray, cell: int, bins: int) -> np.ndarray:
    padding = [(0, -side % cell) for side in magnitude.shape]
    return vote(np.pad(magnitude, padding), np.pad(angle, padding), cell, bins)


def _past_the_grid(magnitude: np.ndarray, angle: np.ndarray, cell: int, bins: int) -> np.ndarray:
    if any(side % cell for side in magnitude.shape):
        raise IndexError(cell)
    return vote(magnitude, angle, cell, bins)


def _gradients(draw: Draw) -> Case:
    shape = draw.pick(("H", "W"), ("H", "W", 3))
    # Arrows of small halves tie often, and exactly, however their lengths are worked out.
    return tuple(draw.pick(draw.whole(-3, 3, 2, *shape) / 2, draw.scattered(2, *shape)))


def _ballots(draw: Draw) -> Case:
    cell = draw.whole(1, min(draw.length("H"), draw.length("W")))
    return draw.amounts("H", "W"), draw.angles("H", "W"), cell, draw.bins


def _grid_of_cells(draw: Draw) -> Case:
    cells = draw.amounts("H", "W", draw.whole(1, 4)) * draw.pick(100, 1, 1e-3, 1e-9)
    return cells, draw.whole(1, min(cells.shape[:2]))


def _picture_and_settings(draw: Draw) -> Case:
    cell, block = draw.whole(2, 4), draw.whole(1, 3)
    colour = 0.5 + draw.scattered(*(cell * block + draw.whole(0, 5, 2)), 3) / 6
    return draw.pick(colour, colour[..., 0]), cell, draw.bins, block


_STRENGTHS = np.array([[4.0, 8.0, 4.0, 0.0], [4.0, 0.0, 8.0, 12.0]])
_ANGLES = np.array([[10.0, 70.0, 100.0, 0.0], [50.0, 0.0, 170.0, 130.0]])

EXERCISES = [
    Stage(
        solution=differences,
        cases=[(np.array([[10, 90, 30], [60, 50, 20], [70, 40, 35]], dtype=np.uint8),)],
        inputs=lambda draw: (draw.pick(draw.picture("H", "W"), draw.picture("H", "W", 3)),),
        mistakes={
            "Your x and y are swapped. Return the change to the right first.": (
                lambda image: differences(image)[::-1]
            ),
            "The signs are reversed. Take right minus left, and below minus above.": (
                lambda image: tuple(-g for g in differences(image))
            ),
            "Your arrays are too small. Keep the shape, with zeros along the border.": (
                lambda image: (differences(image)[0][:, 1:-1], differences(image)[1][1:-1])
            ),
            "Your gx and gy are one and the same array. Make a new array of zeros for each.": (
                _one_array
            ),
        },
        hints=[
            "Start from a float copy, and two arrays of zeros of the same shape (lesson 02).",
            "`image[:, 2:] - image[:, :-2]` belongs in `gx[:, 1:-1]`. Slices of the first two "
            "axes leave a third axis alone, so the same lines serve for colour.",
        ],
    ),
    Stage(
        solution=arrows,
        cases=[
            (np.array([[3.0, -1.0, 0.0]]), np.array([[4.0, 1.0, -2.0]])),
            (np.array([[[6.0, -5.0, 1.0]]]), np.array([[[0.0, -4.0, 5.0]]])),
            (np.array([[-2.0, 0.0]]), np.array([[0.0, 0.0]])),
        ],
        inputs=_gradients,
        mistakes={
            **lesson03.EXERCISES[0].mistakes_within(_with_angles_from),
            "Grey works. In colour, keep only the strongest of each pixel's three arrows.": (
                lambda gx, gy: (np.hypot(gx, gy), np.degrees(np.arctan2(gy, gx)) % 180),
                lambda gx, gy: _from_channels(gx, gy, lambda g: g.mean(axis=2)),
            ),
            "You chose gx and gy separately. Both must come from the same channel.": (
                lambda gx, gy: _from_channels(gx, gy, _largest),
                lambda gx, gy: _from_channels(gx, gy, lambda g: g.max(axis=2)),
            ),
            "You took the largest angle. Take the angle of the longest arrow.": _largest_angle,
        },
        hints=[
            "Get grey working first (lesson 03). `gx.ndim == 3` tells you that it is colour.",
            "`argmax(axis=2)` of the magnitudes gives each pixel's winning channel. With "
            "`rows, columns = np.indices(winner.shape)`, its gx is `gx[rows, columns, winner]`.",
        ],
    ),
    Stage(
        solution=vote,
        cases=[(_STRENGTHS, _ANGLES, 2, 3)],
        inputs=_ballots,
        mistakes={
            **lesson04.EXERCISES[0].mistakes_within(_cell_by_cell),
            "Your bins are a whole number of degrees wide. With 8 bins they should be 22.5°.": (
                lambda m, angle, cell, n: vote(m, angle // (180 // n) * 180 / n + 1, cell, n)
            ),
            "Those are sums. Divide by the cell's area, as scikit-image does.": (
                lambda magnitude, angle, cell, bins: vote(magnitude, angle, cell, bins) * cell**2
            ),
            "You divided by the cell's side. Its area is `cell**2`.": (
                lambda magnitude, angle, cell, bins: vote(magnitude, angle, cell, bins) * cell
            ),
            "The leftover pixels at the right and the bottom get no cell.": (
                _with_leftovers,
                _past_the_grid,
            ),
        },
        hints=[
            "There are `H // cell` rows of cells. Pixel `[y, x]` votes in cell "
            "`[y // cell, x // cell]`, unless it is a leftover, which has no cell (lesson 04).",
            "Two loops over the pixels will pass. For speed, loop over the bins instead, and sum "
            "`magnitude * (chosen == b)` with lesson 06's reshape. Cut the leftovers off first.",
        ],
    ),
    Stage(
        solution=normalised_blocks,
        cases=[
            (np.array([[[1.0], [2.0], [2.0]], [[4.0], [10.0], [2.0]]]), 2),
            (np.array([[[1e-4, 1e-3]]]), 1),
        ],
        inputs=_grid_of_cells,
        mistakes={
            **lesson05.EXERCISES[0].mistakes_within(_block_by_block),
            "Your blocks do not overlap. Each starts one cell after the last.": (
                lambda cells, block: normalised_blocks(cells, block)[::block, ::block]
            ),
            "The values are right. Keep the blocks in their grid, with an axis for its rows and "
            "one for its columns.": lambda cells, block: np.concatenate(
                normalised_blocks(cells, block)
            ),
            "A slice shares its numbers with `cells`, so `/=` spoils the next block. "
            "Write `values = values / length`.": partial(_block_by_block, _in_place),
        },
        hints=[
            "Along `n` cells a block fits in `n - block + 1` places (lesson 05).",
            "Loop over the places. The block is `cells[row : row + block, column : column + "
            "block]`, and your `l2_hys` from lesson 05 works on it without flattening.",
        ],
    ),
    Stage(
        solution=my_hog,
        trial=_equals_the_reference,
        inputs=_picture_and_settings,
        hints=[
            "Call your four stages in order, handing each one's results to the next.",
            "`arrows(*differences(image))` passes both arrays on. Finish with `.ravel()`.",
        ],
    ),
]
