import numpy as np
from scipy import ndimage


def change_downwards(grey):
    # Mirrored at the border, the rows above and below are the same row.
    return ndimage.correlate1d(grey.astype(float), np.array([-1, 0, 1]), axis=0, mode="mirror")


def sobel_x(patch):
    return ndimage.sobel(patch, axis=1)[1, 1]
