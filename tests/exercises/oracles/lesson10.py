from sklearn.metrics.pairwise import rbf_kernel

from hogcourse.descriptors.texture import binary_patterns


def pattern_code(patch):
    return binary_patterns(patch).item()


def rbf_score(point, support, votes, offset, gamma):
    return sum(votes * rbf_kernel([point], support, gamma)[0]) + offset
