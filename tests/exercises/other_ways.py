"""Right answers as learners write them: with loops, other formulas, and ties broken backwards."""

import math

import numpy as np


def last_best_first(scores):
    return sorted(range(len(scores)), key=lambda i: (-scores[i], -i))


def last_nearest(point, others):
    return last_best_first([-math.dist(point, other) for other in others])[0]


def iou(a, b):
    if a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]:
        return 0
    xs, ys = sorted([a[0], a[2], b[0], b[2]]), sorted([a[1], a[3], b[1], b[3]])
    shared = (xs[2] - xs[1]) * (ys[2] - ys[1])
    return shared / (sum((x1 - x0) * (y1 - y0) for x0, y0, x1, y1 in (a, b)) - shared + 1e-9)


def area_under_the_envelope(marks, faces):
    precisions = [sum(marks[: n + 1]) / (n + 1) for n in range(len(marks))]
    return sum(max(precisions[n:]) / faces for n in range(len(marks)) if marks[n])


def hys(values):
    values = np.clip(values / np.sqrt(np.linalg.norm(values) ** 2 + 1e-5**2), 0, 0.2)
    return values / np.sqrt(np.linalg.norm(values) ** 2 + 1e-5**2)


def squares(picture, side, step):
    tops, lefts = (range(0, length - side + 1, step) for length in picture.shape[:2])
    return np.array([[picture[y : y + side, x : x + side] for x in lefts] for y in tops])


def hard_votes(magnitude, angle, bins):
    return np.bincount((angle / 180 * bins).astype(int).ravel(), magnitude.ravel(), bins)


def folded_degrees(gx, gy):
    return np.arctan2(gy, gx) % np.pi * 180 / np.pi


def split_vote(angle, bins):
    distance = np.abs(angle - (np.arange(bins) + 0.5) * 180 / bins)
    return np.clip(1 - np.minimum(distance, 180 - distance) * bins / 180, 0, 1)


def descriptor_length(height, width, cell, block, bins):
    places = [len(range(0, side - block * cell + 1, cell)) for side in (height, width)]
    return math.prod(places) * block * block * bins


def pattern_code(patch):
    ring = [(1, 2), (0, 2), (0, 1), (0, 0), (1, 0), (2, 0), (2, 1), (2, 2)]
    return sum(2**n for n, place in enumerate(ring) if not patch[place] < patch[1, 1])


def leave_one_out(rows, labels):
    guesses = [
        np.delete(labels, i)[last_nearest(row, np.delete(rows, i, axis=0))]
        for i, row in enumerate(rows)
    ]
    return np.mean(guesses == labels)


def word_shifts(blocks, words):
    chosen = np.eye(len(words))[[last_nearest(block, words) for block in blocks]]
    return chosen.T @ blocks - chosen.sum(axis=0)[:, None] * words


def suppress(overlaps, scores, limit):
    waiting, kept = last_best_first(scores), []
    while waiting:
        kept.append(waiting.pop(0))
        waiting = [box for box in waiting if not overlaps[kept[-1]][box] > limit]
    return kept


def best_f1(is_right, objects):
    scores = [0]
    for kept in range(1, len(is_right) + 1):
        precision, recall = np.mean(is_right[:kept]), np.sum(is_right[:kept]) / objects
        scores.append(2 * precision * recall / (precision + recall + 1e-12))
    return max(scores)


def overlap_average(pieces, step):
    found = {}
    for (number, place), value in np.ndenumerate(pieces):
        found.setdefault(number * step + place, []).append(value)
    return [np.mean(found[place]) for place in sorted(found)]


def differences(image):
    image = np.array(image, dtype=np.float32)
    gx, gy = (np.roll(image, -1, axis) - np.roll(image, 1, axis) for axis in (1, 0))
    gx[:, [0, -1]] = gy[[0, -1]] = 0
    return gx, gy


def arrows(gx, gy):
    gx, gy = np.atleast_3d(gx), np.atleast_3d(gy)
    length = np.sqrt(gx * gx + gy * gy)
    angle = np.take_along_axis(folded_degrees(gx, gy), length.argmax(2, keepdims=True), 2)
    return length.max(axis=2), angle[..., 0]


def vote(magnitude, angle, cell, bins):
    cells = np.zeros((len(angle) // cell, len(angle[0]) // cell, bins))
    for y, x in np.ndindex(cells.shape[0] * cell, cells.shape[1] * cell):
        cells[y // cell, x // cell, int(angle[y, x] * bins / 180)] += magnitude[y, x] / cell**2
    return cells


def normalised_blocks(cells, block):
    return np.array([[hys(values) for values in row] for row in squares(cells, block, 1)])


def label_files(files):
    endings = {"jpg", "jpeg", "png", "heic"}
    pictures = [file for file in files if file.rpartition(".")[2].lower() in endings]
    kept = [file for file in pictures if "/" in file and "/." not in f"/{file}"]
    return kept, [file.partition("/")[0] for file in kept]


def deal_folds(labels, originals, count):
    def turn(i):
        return sum(labels[j] == labels[i] and originals[j] == j for j in range(i))

    return np.array([turn(original) % count for original in originals])


def held_out_answers(features, labels, folds, new_model):
    models = [new_model().fit(features[folds != fold], labels[folds != fold]) for fold in folds]
    return np.array([model.predict([row])[0] for model, row in zip(models, features, strict=True)])


def signed_cells(grey, cell, bins):
    gy, gx = np.gradient(grey)
    chosen = np.floor(np.arctan2(gy, gx) % (2 * np.pi) / (2 * np.pi) * bins + 0.5) % bins
    votes = np.hypot(gx, gy)[..., None] * (chosen[..., None] == np.arange(bins))
    return squares(votes, cell, cell).sum(axis=(2, 3))


def hog_grid(grey, cell=6, bins=12):
    blocks = squares(signed_cells(grey, cell, bins), 2, 1)
    return np.array([[b.ravel() / math.sqrt((b * b).sum() + 0.1) for b in row] for row in blocks])


def score_windows(grid, weights, bias):
    windows = np.lib.stride_tricks.sliding_window_view(grid, weights.shape)
    return np.einsum("yxzijk,ijk->yx", windows, weights) + bias


def keep_best(boxes, scores, limit):
    return np.array(suppress([[iou(a, b) for b in boxes] for a in boxes], scores, limit), int)


def mark_boxes(boxes, truth):
    marks, is_free = np.zeros(len(boxes), bool), np.ones(len(truth), bool)
    for n, box in enumerate(boxes if len(truth) else []):
        face = last_best_first([iou(box, face) for face in truth])[0]
        if round(iou(box, truth[face]), 9) >= 0.3 and is_free[face]:
            marks[n], is_free[face] = True, False
    return marks


OTHER_WAYS = {
    "0.mirror": lambda image: [list(reversed(row)) for row in image.tolist()],
    "0.count_cells": lambda height, width, cell: int(height / cell) * int(width / cell),
    "1.make_grey": lambda image: image.astype(np.float32) @ np.float32([0.299, 0.587, 0.114]),
    "1.halve": lambda grey: squares(grey, 2, 2).mean(axis=(2, 3), dtype=np.float32),
    "2.change_downwards": lambda grey: differences(grey)[1],
    "2.sobel_x": lambda patch: np.float32(patch[:, 2] - patch[:, 0]) @ [1, 2, 1],
    "3.unsigned_angle": folded_degrees,
    "3.strongest": lambda gx, gy: np.array([gx, gy])[:, last_best_first(gx**2 + gy**2)[0]],
    "4.hard_votes": hard_votes,
    "4.split_vote": split_vote,
    "5.l2_hys": lambda block: hys(block.astype(np.float32)),
    "5.descriptor_length": descriptor_length,
    "6.cell_sums": lambda values, cell: squares(values, cell, cell).sum(axis=(2, 3)),
    "6.mirror_cells": lambda cells: np.flip(cells, (1, 2)),
    "7.channel_histogram": lambda channel, bins: [
        np.mean(channel // (256 / bins) == b) for b in range(bins)
    ],
    "7.overlap": lambda a, b: sum(map(min, a / sum(a), b / sum(b))),
    "8.count_confusions": lambda truth, said, n: np.eye(n)[truth].T @ np.eye(n)[said],
    "8.standardise": lambda train, test: (test - train.mean(0)) / np.sqrt(train.var(0) + 1e-12),
    "9.count_shared": lambda train, test: (test[:, None] == train).any(axis=1).sum(),
    "9.accuracy_on_new": lambda reported, overlap: 1 - (1 - reported) / (1 - overlap),
    "10.pattern_code": pattern_code,
    "10.rbf_score": lambda point, support, votes, offset, gamma: sum(
        votes * [math.exp(-gamma * math.dist(point, row) ** 2) for row in support], offset
    ),
    "10b.leave_one_out": leave_one_out,
    "10b.honest_score": lambda validation, test: np.mean(
        [test[last_best_first(split)[0], n] for n, split in enumerate(validation.T)]
    ),
    "11.variance_kept": lambda points, way: (
        np.var(points @ way, ddof=1) / (way @ way) / np.var(points, axis=0, ddof=1).sum()
    ),
    "11.bag_of_words": lambda blocks, words: np.mean(
        [np.eye(len(words))[last_nearest(block, words)] for block in blocks], axis=0
    ),
    "11b.word_shifts": word_shifts,
    "11b.name_or_decline": lambda scores, threshold: [
        -1 if max(row) < threshold else last_best_first(row)[0] for row in scores
    ],
    "12.to_patches": lambda grey, side: squares(grey, side, side).reshape(-1, side**2),
    "12.most_alike": lambda query, table, count: last_best_first(
        [row @ query / math.hypot(*row) for row in table]
    )[:count],
    "13.fold_directions": lambda directed: directed.reshape(*directed.shape[:-1], 2, -1).sum(-2),
    "13.svm_cost": lambda x, y, w, b, lam: (
        0.5 * lam * w @ w + sum(max(0, 1 - margin) for margin in y * (x @ w + b)) / len(y)
    ),
    "14.window_box": lambda row, column, scale: (
        np.array([column, row, column + 6, row + 6]) * (6 / scale)
    ),
    "14.overlap": iou,
    "14.keep_best": suppress,
    "14b.precision_and_recall": lambda scores, is_right, faces, least: [
        is_right[scores >= least].mean(),
        np.count_nonzero(is_right & (scores >= least)) / faces,
    ],
    "14b.average_precision": area_under_the_envelope,
    "15.hardest": lambda scores, n: [i for i in last_best_first(scores) if 1 + scores[i] > 0][:n],
    "15.recall_by_group": lambda found, group: [found[group == g].mean() for g in np.unique(group)],
    "16.gaussian_window": lambda size, sigma: np.exp(
        -0.5 * (np.hypot(*(np.indices((size, size)) + 0.5 - size / 2)) / sigma) ** 2
    ),
    "16.miss_rate": lambda people, background, allowed: np.mean(
        [np.sum(background >= person) > allowed for person in people]
    ),
    "17.to_yolo": lambda box, w, h: (
        np.r_[np.add(box[:2], box[2:]) / 2, np.subtract(box[2:], box[:2])] / [w, h, w, h]
    ),
    "17.best_f1": best_f1,
    "18.overlap_average": overlap_average,
    "18.picture_correlation": lambda a, b: np.corrcoef(a.ravel(), b.ravel())[0, 1],
    "project_1.differences": differences,
    "project_1.arrows": arrows,
    "project_1.vote": vote,
    "project_1.normalised_blocks": normalised_blocks,
    "project_1.my_hog": lambda image, cell, bins, block: normalised_blocks(
        vote(*arrows(*differences(image)), cell, bins), block
    ).flatten(),
    "project_2.label_files": label_files,
    "project_2.find_originals": lambda pictures: np.array(
        [[np.array_equal(a, b) for b in pictures].index(True) for a in pictures]
    ),
    "project_2.deal_folds": deal_folds,
    "project_2.held_out_answers": held_out_answers,
    "project_3.cut_patches": lambda scene, side, step: np.concatenate(squares(scene, side, step)),
    "project_3.signed_cells": signed_cells,
    "project_3.hog_grid": hog_grid,
    "project_3.score_windows": score_windows,
    "project_3.iou_with": lambda box, boxes: np.array([iou(box, b) for b in boxes], dtype=float),
    "project_3.keep_best": keep_best,
    "project_3.mark_boxes": mark_boxes,
    "project_3.pooled_ap": lambda scores, is_right, faces: area_under_the_envelope(
        is_right[last_best_first(scores)], faces
    ),
}
