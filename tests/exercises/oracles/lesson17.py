import numpy as np
from matplotlib.transforms import Bbox, BboxTransformFrom
from sklearn.metrics import f1_score


def to_yolo(box, width, height):
    to_shares = BboxTransformFrom(Bbox.from_bounds(0, 0, width, height))
    shares = Bbox.from_extents(*box).transformed(to_shares)
    return *shares.get_points().mean(axis=0), shares.width, shares.height


def best_f1(is_right, objects):
    truth = np.r_[is_right, np.ones(objects - is_right.sum(), bool)]
    kept = range(1, len(is_right) + 1)
    return max(f1_score(truth, np.arange(len(truth)) < count) for count in kept)
