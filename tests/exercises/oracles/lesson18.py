import numpy as np
from scipy.stats import pearsonr


def overlap_average(pieces, step):
    places = (step * np.arange(len(pieces))[:, None] + np.arange(pieces.shape[1])).ravel()
    return np.bincount(places, pieces.ravel()) / np.bincount(places)


def picture_correlation(a, b):
    return pearsonr(a.ravel(), b.ravel()).statistic
