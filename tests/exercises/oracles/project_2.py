import re
from collections import Counter

import numpy as np
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier


def label_files(files):
    pattern = r"([^./][^/]*)(/[^./][^/]*)+\.(jpe?g|png|heic)"
    matches = [match for file in files if (match := re.fullmatch(pattern, file, re.IGNORECASE))]
    return [match[0] for match in matches], [match[1] for match in matches]


def find_originals(pictures):
    _, first, inverse = np.unique(pictures, axis=0, return_index=True, return_inverse=True)
    return first[inverse]


def deal_folds(labels, originals, count):
    dealt, folds = Counter(), []
    for label, original in zip(labels, originals, strict=True):
        is_copy = original < len(folds)
        folds.append(folds[original] if is_copy else dealt[label] % count)
        dealt[label] += not is_copy
    return folds


def held_out_answers(features, labels, folds, new_model):
    nearest = KNeighborsClassifier(1, metric="manhattan")
    return cross_val_predict(nearest, features, labels, cv=PredefinedSplit(folds))
