import numpy as np
from scipy.spatial.distance import cityblock


def channel_histogram(channel, bins):
    return np.histogram(channel, bins, (0, 256), density=True)[0] * 256 / bins


def overlap(a, b):
    return 1 - cityblock(a / sum(a), b / sum(b)) / 2
