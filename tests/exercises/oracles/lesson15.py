"""Lesson 15's exercises, worked out another way."""

import heapq

from sklearn.metrics import recall_score


def hardest(scores, limit):
    losses = {position: max(0, 1 + score) for position, score in enumerate(scores)}
    return heapq.nlargest(limit, filter(losses.get, losses), key=losses.get)


def recall_by_group(found, group):
    return [recall_score(group == number, found) for number in range(group.max() + 1)]
