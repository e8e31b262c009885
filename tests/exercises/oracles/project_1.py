import numpy as np
from scipy import ndimage, stats
from skimage.util import view_as_windows


def differences(image):
    kernel = np.array([-1, 0, 1])
    return [ndimage.correlate1d(image * 1.0, kernel, axis, mode="mirror") for axis in (1, 0)]


def arrows(gx, gy):
    channels = np.atleast_3d(gx + 1j * gy)
    longest = np.array([[max(pixel, key=abs) for pixel in row] for row in channels])
    return abs(longest), np.angle(longest, deg=True) % 180


def vote(magnitude, angle, cell, bins):
    y, x = np.indices(angle.shape) + 0.5
    edges = [np.arange(0, side + 1, cell) for side in angle.shape] + [np.linspace(0, 180, bins + 1)]
    places = [y.ravel(), x.ravel(), angle.ravel()]
    return stats.binned_statistic_dd(places, magnitude.ravel(), "sum", edges).statistic / cell**2


def normalised_blocks(cells, block):
    windows = view_as_windows(cells, (block, block, cells.shape[2]))[:, :, 0]
    rows = windows.reshape(-1, windows[0, 0].size)
    capped = (rows / np.hypot(np.linalg.norm(rows, axis=1, keepdims=True), 1e-5)).clip(max=0.2)
    lengths = np.hypot(np.linalg.norm(capped, axis=1, keepdims=True), 1e-5)
    return (capped / lengths).reshape(windows.shape)
