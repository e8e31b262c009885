import numpy as np
from scipy.cluster.vq import vq


def variance_kept(points, direction):
    covariance = np.cov(points.T)
    return direction @ covariance @ direction / (direction @ direction) / np.trace(covariance)


def bag_of_words(blocks, words):
    nearest, _ = vq(blocks, words)
    return np.array([np.mean(nearest == word) for word in range(len(words))])
