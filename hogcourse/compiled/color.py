"""The compiled twin of :func:`hogcourse.descriptors.color.count_values`."""

import numpy as np

from .jit import kernel, read_only


def count_values_quickly(image: np.ndarray) -> np.ndarray:
    """Count each value in each channel of an ``(H, W, 3)`` picture of ``uint8``, in one pass."""
    return _count(read_only(image).reshape(-1))


@kernel
def _count(values: np.ndarray) -> np.ndarray:
    # Neighbours often have one value, so odd and even pixels keep their own counts.
    counts, whole = np.zeros((6, 256), np.uint32), len(values) // 6
    for pair in range(np.uint64(whole)):
        for place in range(6):
            counts[place, values[np.uint64(6) * pair + np.uint64(place)]] += np.uint32(1)
    for place in range(len(values) - 6 * whole):
        counts[place, values[6 * whole + place]] += np.uint32(1)
    return counts[:3].astype(np.int64) + counts[3:]
