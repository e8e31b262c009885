import numpy as np


def hard_votes(magnitude, angle, bins):
    return np.histogram(angle, bins, (0, 180), weights=magnitude)[0]


def split_vote(angle, bins):
    centres = np.linspace(0, 180, 2 * bins + 1)[1::2]
    return [np.interp(angle, centres, only_one, period=180) for only_one in np.eye(bins)]
