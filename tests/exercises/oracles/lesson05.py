import math

import numpy as np
from skimage.feature import hog


def l2_hys(block):
    capped = (block / math.hypot(*block, 1e-5)).clip(max=0.2)
    return capped / math.hypot(*capped, 1e-5)


def descriptor_length(height, width, cell, block, bins):
    return hog(np.zeros((height, width)), bins, (cell, cell), (block, block)).size
