from statistics import mean

from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier


def leave_one_out(rows, labels):
    return cross_val_score(KNeighborsClassifier(1), rows, labels, cv=LeaveOneOut()).mean()


def honest_score(validation, test):
    splits = zip(validation.T, test.T, strict=True)
    return mean(max(zip(*split, strict=True))[1] for split in splits)
