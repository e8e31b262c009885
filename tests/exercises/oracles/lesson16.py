import numpy as np
from scipy.stats import multivariate_normal
from sklearn.metrics import roc_curve


def gaussian_window(size, sigma):
    bell = multivariate_normal([(size - 1) / 2] * 2, sigma**2)
    return bell.pdf(np.moveaxis(np.indices((size, size)), 0, 2)) / bell.pdf(bell.mean)


def miss_rate(people, background, false_alarms):
    is_person = np.repeat([1, 0], [len(people), len(background)])
    wrong, found, _ = roc_curve(is_person, np.r_[people, background], drop_intermediate=False)
    return 1 - found[np.round(wrong * len(background)) <= false_alarms].max()
