import numpy as np
from skimage.feature import hog
from sklearn.preprocessing import normalize


def l2_hys(block):
    return normalize(normalize([block]).clip(max=0.2))[0]


def descriptor_length(height, width, cell, block, bins):
    return hog(np.zeros((height, width)), bins, (cell, cell), (block, block)).size
