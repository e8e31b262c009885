"""Lesson 14b's exercises, worked out another way."""

import numpy as np
from sklearn.metrics import precision_recall_curve, precision_score, recall_score


def precision_and_recall(scores, is_right, faces, threshold):
    unseen = faces - is_right.sum()
    truth, reported = [*is_right, *[True] * unseen], [*(scores >= threshold), *[False] * unseen]
    return precision_score(truth, reported), recall_score(truth, reported)


def average_precision(is_right, faces):
    precision, recall, _ = precision_recall_curve(is_right, -np.arange(len(is_right)))
    found = (recall * is_right.sum()).round()
    return np.mean([precision[found > face].max(initial=0) for face in range(faces)])
