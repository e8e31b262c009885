from scipy.optimize import brentq


def count_shared(train, test):
    return sum(number in list(train) for number in test)


def accuracy_on_new(reported, overlap):
    return brentq(lambda new: overlap + (1 - overlap) * new - reported, 0, 1)
