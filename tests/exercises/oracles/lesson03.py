import numpy as np


def unsigned_angle(gx, gy):
    # Squaring a complex number doubles its angle, and gives opposite arrows the same one.
    doubled = np.angle((gx + 1j * gy) ** 2, deg=True)
    return np.where(doubled < 0, doubled + 360, doubled) / 2


def strongest(gx, gy):
    return max(zip(gx, gy, strict=True), key=lambda arrow: abs(complex(*arrow)))
