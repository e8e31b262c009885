import numpy as np
from skimage.measure import block_reduce

from hogcourse.descriptors.cells import bin_centres, cell_histograms
from hogcourse.descriptors.orientation import orientation


def cell_sums(values, cell):
    return block_reduce(values, cell, np.sum)


def mirror_cells(cells):
    """Make a field of gradients that has these histograms, mirror it, and count the votes again."""
    rows, columns, bins = cells.shape
    strength = cells.reshape(rows, columns * bins)
    angle = np.radians(np.resize(bin_centres(bins), strength.shape))
    mirrored = orientation(-np.fliplr(np.cos(angle)), np.fliplr(np.sin(angle)))
    return cell_histograms(np.fliplr(strength), mirrored, (1, bins), bins)
