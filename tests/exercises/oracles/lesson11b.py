import numpy as np
from scipy.cluster.vq import vq


def word_shifts(blocks, words):
    nearest, _ = vq(blocks, words)
    return np.array([np.sum(blocks[nearest == k] - word, axis=0) for k, word in enumerate(words)])


def name_or_decline(scores, threshold):
    return np.array(
        [row.index(max(row)) if max(row) >= threshold else -1 for row in scores.tolist()]
    )
