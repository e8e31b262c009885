"""Exercises for lesson 05: block normalisation."""

import numpy as np

from ._engine import Exercise


def l2_hys(block: np.ndarray) -> np.ndarray:
    unit = block / np.sqrt(np.sum(block**2) + 1e-10)
    capped = np.minimum(unit, 0.2)
    return capped / np.sqrt(np.sum(capped**2) + 1e-10)


def _l2(block: np.ndarray, epsilon: float = 1e-5) -> np.ndarray:
    return block / np.sqrt(np.sum(block**2) + epsilon**2)


def _with_epsilon(block: np.ndarray, epsilon: float) -> np.ndarray:
    return _l2(np.minimum(_l2(block, epsilon), 0.2), epsilon)


def _epsilon_outside(block: np.ndarray) -> np.ndarray:
    capped = np.minimum(block / (np.linalg.norm(block) + 1e-5), 0.2)
    return capped / (np.linalg.norm(capped) + 1e-5)


def descriptor_length(height: int, width: int, cell: int, block: int, bins: int) -> int:
    blocks_down = height // cell - block + 1
    blocks_across = width // cell - block + 1
    return blocks_down * blocks_across * block**2 * bins


EXERCISES = [
    Exercise(
        solution=l2_hys,
        cases=[(np.array([1.0, 2.0, 4.0, 10.0]),), (np.zeros(4),), (np.array([1e-4, 1e-3]),)],
        inputs=lambda draw: (draw.amounts(2 * draw.bins) * draw.pick(100, 1, 1e-3, 1e-9),),
        mistakes={
            "That is plain L2. Now cap the values at 0.2, and normalise again.": (
                _l2,
                lambda block: _l2(block, 0),
            ),
            "After the cap the block is too short. Normalise it a second time.": (
                lambda block: np.minimum(_l2(block), 0.2),
                lambda block: np.minimum(_l2(block, 0), 0.2),
            ),
            "You capped the raw votes. The cap of 0.2 only makes sense after normalising.": (
                lambda block: _l2(np.minimum(block, 0.2))
            ),
            "A flat block gives 0 / 0. Divide by `np.sqrt(np.sum(block**2) + 1e-10)` both "
            "times; `np.linalg.norm` alone has no ε.": lambda block: _with_epsilon(block, 0),
            "Your ε is too large. It is 1e-5, but it is squared: add 1e-10 under each root.": (
                lambda block: _with_epsilon(block, 1e-5**0.5)
            ),
            "Your ε is outside the root. Add its square, 1e-10, under the root.": _epsilon_outside,
            "A very faint block must stay faint. Add 1e-10 under each root, whatever the block.": (
                lambda block: np.nan_to_num(_with_epsilon(block, 0))
            ),
            "`np.maximum` raises the small values. A cap needs `np.minimum`.": (
                lambda block: _l2(np.maximum(_l2(block), 0.2))
            ),
        },
        hints=[
            "There are three steps: divide by the length, cap, and divide by the new length.",
            "The length is `np.sqrt(np.sum(block**2) + 1e-10)`; the cap is `np.minimum(..., 0.2)`.",
        ],
    ),
    Exercise(
        solution=descriptor_length,
        cases=[(256, 256, 16, 2, 9), (128, 64, 8, 2, 9), (100, 70, 8, 3, 6)],
        inputs=lambda draw: (*draw.whole(64, 200, 2), draw.whole(2, 16), *draw.whole(1, 4, 2)),
        mistakes={
            "You counted each cell once. Overlapping blocks repeat most of them.": (
                lambda h, w, cell, block, bins: descriptor_length(h, w, cell, 1, bins)
            ),
            "One position is missing each way: a block of 2 fits in 16 cells 15 times.": (
                lambda h, w, cell, block, bins: descriptor_length(
                    h - cell, w - cell, cell, block, bins
                )
            ),
            "A block holds `block × block` cells, not `block`.": (
                lambda h, w, cell, block, bins: descriptor_length(h, w, cell, block, bins) // block
            ),
            "Subtracting 1 from the cells only works for blocks of 2. Use `block`.": (
                lambda h, w, cell, block, bins: (h // cell - 1) * (w // cell - 1) * block**2 * bins
            ),
            "Only whole cells count. Divide with `//`, which rounds down.": (
                lambda h, w, cell, block, bins: (
                    (h / cell - block + 1) * (w / cell - block + 1) * block**2 * bins
                )
            ),
            "A block holds 4 cells only when it is 2 × 2. Use `block**2`.": (
                lambda h, w, cell, block, bins: (
                    descriptor_length(h, w, cell, block, bins) // block**2 * 4
                )
            ),
            "The picture need not be square. Count the blocks down and across separately.": (
                lambda h, w, *settings: descriptor_length(h, h, *settings),
                lambda h, w, *settings: descriptor_length(w, w, *settings),
            ),
        },
        hints=[
            "First count the whole cells down and across.",
            "Along `n` cells there are `n - block + 1` blocks, of `block**2 * bins` values.",
        ],
    ),
]
