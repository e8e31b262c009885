"""Answers that students might give: mistaken, borrowed from a library, or right in another way."""

# (text of the solution, what the student wrote instead, the test cells that this must fail)
MISTAKES = {
    "1_build_hog": [
        ("image.astype(float)", "image", "gradients_uint8"),
        ("np.minimum(apart, 180 - apart)", "apart", "votes_circle"),
        ('mode="reflect"', 'mode="edge"', "gradients_borders"),
        ("/ 12", "/ -12", "gradients_formula gradients_borders gradients_uint8"),
        (") % 180", ")", "edges_circle"),
        (
            "(90 - np.degrees(np.arctan2(gy, gx)))",
            "(90 + np.degrees(np.arctan2(gy, gx)))",
            "edges_basic edges_circle",
        ),
        ("np.cos(np.pi / 2 * apart / spacing) ** 2", "(1 - apart / spacing)", "votes_shared"),
        (".mean(axis=(0, 1))", ".sum(axis=(0, 1)) / size**2", "cells_short"),
        ("above, right, below, left]", "above, left, below, right]", "blocks_cross"),
        ("np.maximum(length, floor)", "(length + floor)", "normalise_faint"),
    ],
    "2_shape_or_colour": [
        ("pixels.sum(axis=1) >= 30", "pixels.sum(axis=1) > 0", "colour_dark"),
        ("np.bincount(labels[best], row[best])", "np.bincount(labels[best])", "classifier_vote"),
        (
            "pixels / pixels.sum(axis=1, keepdims=True)",
            "pixels / (pixels.sum(axis=1, keepdims=True) % 256)",
            "colour_bright",
        ),
        ("np.abs(gx * x + gy * y)", "(gx * x + gy * y)", "shape_angles shape_weights"),
        ("min(height, width)", "max(height, width)", "shape_rings"),
        ("(table.sum() or 1)", "table.sum()", "shape_weights"),
        ("np.where(a + b > 0, a + b, 1)", "(a + b)", "likeness_pairs"),
        ("np.argsort(-alike", "np.argsort(alike", "classifier_nearest classifier_vote"),
        ("list(permutations(names))", "[names, names[::-1]]", "ablation_many"),
    ],
    "3_audit": [
        (
            "choose(features[train], labels[train])",
            "choose(features, labels)",
            "three_closed three_kept",
        ),
        ("augment(pictures[train], labels[train])", "pictures[train], labels[train]", "two_kept"),
        ("for side in sides", "for side in sides[:1]", "resemblance_poses"),
        ("rows - rows.mean(axis=1, keepdims=True)", "rows", "resemblance_light resemblance_poses"),
        ("rng.permutation(labels)", "rng.shuffle(labels) or labels", "nonsense_repeatable"),
        ("[split], classify)", "splits, classify)", "one_closed one_kept"),
        ("for split in splits]", "for split in splits[:1]]", "one_kept"),
        (
            "augment(pictures[train], labels[train])",
            "augment(pictures, labels)",
            "two_closed two_kept",
        ),
        ("features[:, choose(features[train], labels[train])]", "features", "three_kept"),
    ],
    "4_detector": [
        ("np.maximum(end - start, 0)", "(end - start)", "overlap_apart"),
        ("small.shape[0] - rows + 1", "small.shape[0] - rows", "scan_limits"),
        ("scale * np.array([left", "np.array([left", "scan_many_scales"),
        (
            "scores = np.array(scores, dtype=float)",
            "scores = np.asarray(scores)",
            "suppression_fading",
        ),
        (
            "np.where(waiting, scores, -np.inf).argmax()",
            "waiting.argmax()",
            "suppression_fading suppression_turns",
        ),
        ("offers.argmax()]", "(offers >= needed).argmax()]", "marking_crowds"),
        (">= needed", "> needed", "marking_repeats"),
        ("found / objects", "found / max(right.sum(), 1)", "precision_missed"),
        (
            "precision[recall >= level].max(initial=0)",
            "precision[recall >= level][:1].sum()",
            "precision_curve",
        ),
    ],
}

# The nearest thing that a library has to each task. The audit's answers repeat the reports.
BORROWED = {
    "1_build_hog": """
from skimage.measure import block_reduce
from hogcourse.descriptors.blocks import group_blocks, normalize_blocks
from hogcourse.descriptors.cells import cell_histograms
from hogcourse.descriptors.gradients import gradients as five_point_gradients
from hogcourse.descriptors.orientation import magnitude, orientation
edges = lambda gx, gy: (magnitude(gx, gy), orientation(gx, gy))
cast_votes = lambda s, d, bins: cell_histograms(s, d, 1, bins, interpolate_angle=True)
pool_cells = lambda votes, size: block_reduce(votes, (size, size, 1))
cross_blocks = lambda cells: group_blocks(cells, 3).reshape(len(cells) - 2, cells.shape[1] - 2, -1)
normalise = lambda blocks, floor: normalize_blocks(blocks, "L2", floor)
""",
    "2_shape_or_colour": """
from skimage.feature import hog
from hogcourse.descriptors.color import color_histogram as colour_shares
from hogcourse.descriptors.similarity import cosine_similarity
ring_histogram = lambda gx, gy, rings, bins: hog(gx, bins, gx.shape, (1, 1)).reshape(-1, bins)
likeness = lambda queries, examples: cosine_similarity(queries[:, None], examples[None])
""",
    "3_audit": """
from hogcourse.descriptors.similarity import cosine_similarity
flat = lambda pictures: pictures.reshape(len(pictures), -1)
resemblance = lambda train, test: cosine_similarity(flat(test)[:, None], flat(train)[None]).max(1)
repair_one = lambda *arguments: report_one(*arguments)
repair_two = lambda *arguments, **named: report_two(*arguments, **named)
repair_three = lambda *arguments: report_three(*arguments)
""",
    "4_detector": """
from hogcourse.detection.boxes import iou as overlaps
from hogcourse.detection.scanning import scan
from hogcourse.detection.scoring import match as mark
from hogcourse.detection.suppression import suppress as soften
""",
}

# Written from the tasks' wording, with loops, other libraries, other precision and warnings.
OTHER_WAYS = {
    "1_build_hog": """
import math
from scipy.ndimage import correlate1d

def five_point_gradients(image):
    kernel = np.array([1, -8, 0, 8, -1]) / 12
    return [correlate1d(np.float32(image), kernel, axis, mode="mirror") for axis in (1, 0)]

def edges(gx, gy):
    return np.sqrt(gx**2 + gy**2), np.nan_to_num(np.degrees(np.arctan(gx / gy))) % 180

def cast_votes(strength, direction, bins):
    votes = np.zeros((*strength.shape, bins))
    for place, angle in np.ndenumerate(direction):
        lower, part = divmod(angle * bins / 180, 1)
        votes[place][int(lower) % bins] += strength[place] * math.cos(part * math.pi / 2) ** 2
        votes[place][int(lower + 1) % bins] += strength[place] * math.sin(part * math.pi / 2) ** 2
    return votes

def pool_cells(votes, size):
    height, width, bins = votes.shape
    margins = [(0, -height % size), (0, -width % size), (0, 0)]
    padded = np.pad(votes, margins, constant_values=np.nan)
    return np.nanmean(padded.reshape(len(padded) // size, size, -1, size, bins), axis=(1, 3))

def cross_blocks(cells):
    moves = [(0, 0), (1, 0), (0, -1), (-1, 0), (0, 1)]
    return np.dstack([np.roll(cells, move, (0, 1)) for move in moves])[1:-1, 1:-1]

def normalise(blocks, floor):
    one = lambda block: (block - block.mean()) / max(floor, block.std() * len(block) ** 0.5)
    return np.apply_along_axis(one, 2, blocks)
""",
    "2_shape_or_colour": """
import itertools, math

def colour_shares(image, bins):
    table = np.zeros((bins, bins))
    for r, g, b in image.reshape(-1, 3).tolist():
        if r + g + b >= 30:
            table[tuple(min(v * bins // (r + g + b), bins - 1) for v in (r, g))] += 1
    return np.nan_to_num(table / table.sum())

def ring_histogram(gx, gy, rings, bins):
    table, (height, width) = np.zeros((rings, bins)), gx.shape
    for row, column in np.ndindex(height, width):
        y, x = row + 0.5 - height / 2, column + 0.5 - width / 2
        ring = int(math.hypot(x, y) * 2 * rings / min(height, width))
        turn = math.degrees(math.atan2(gy[row, column], gx[row, column]) - math.atan2(y, x)) % 180
        if ring < rings:
            bin_ = min(int(min(turn, 180 - turn) * bins / 90), bins - 1)
            table[ring, bin_] += math.hypot(gx[row, column], gy[row, column])
    return table / (table.sum() + 1e-9)

def likeness(queries, examples):
    return np.array([[np.nansum(2 * a * b / (a + b)) for b in examples] for a in queries])

def predict(alike, labels, k):
    answers = []
    for row in alike:
        best = sorted(zip(row, labels))[-k:]
        answers.append(max(sorted(set(labels)), key=lambda n: sum(w for w, m in best if m == n)))
    return answers

def fair_shares(names, score):
    n = len(names)
    return {
        name: sum(
            (score({name, *others}) - score(set(others))) / (n * math.comb(n - 1, size))
            for size in range(n)
            for others in itertools.combinations(set(names) - {name}, size)
        )
        for name in names
    }
""",
    "3_audit": """
import random
from sklearn.model_selection import LeaveOneGroupOut, train_test_split

def resemblance(train, test):
    poses = [np.rot90(q, k).ravel() for p in train for q in (p, p.T) for k in range(4)]
    return [max(np.corrcoef(pose, picture.ravel())[0, 1] for pose in poses) for picture in test]

def nonsense_scores(experiment, labels, repeats, seed):
    source = random.Random(seed)
    return [experiment(np.array(source.sample(list(labels), len(labels)))) for _ in range(repeats)]

def repair_one(features, labels, splits, classify=nearest_label):
    right = [classify(features[a], labels[a], features[b]) == labels[b] for a, b in splits[::-1]]
    return np.concatenate(right).mean()

def repair_two(pictures, labels, seed, classify=nearest_label):
    a, b, ya, yb = train_test_split(pictures, labels, random_state=seed, stratify=labels)
    (a, ya), (b, yb) = augment(a, ya), augment(b, yb)
    return np.mean(classify(describe(a), ya, describe(b)) == yb)

def repair_three(features, labels, groups, choose=best_columns, classify=nearest_label):
    answers, rounds = np.zeros_like(labels), list(LeaveOneGroupOut().split(features, groups=groups))
    choices = [np.sort(choose(features[a], labels[a])) for a, _ in rounds]
    for (a, b), columns in zip(rounds, choices):
        answers[b] = classify(features[np.ix_(a, columns)], labels[a], features[np.ix_(b, columns)])
    return np.mean(answers == labels)
""",
    "4_detector": """
import itertools

def overlaps(first, second):
    result = np.zeros((len(first), len(second)))
    for (i, a), (j, b) in itertools.product(enumerate(first), enumerate(second)):
        reach = (a[2:] + b[2:]) / 2 - abs(a[:2] - b[:2])
        w, h = np.clip(reach, 0, np.minimum(a[2:], b[2:]))
        result[i, j] = w * h / (a[2] * a[3] + b[2] * b[3] - w * h)
    return result

def scan(image, score, window, stride, step):
    rows, (h, w) = [], window
    for level in itertools.count():
        small = shrink(image, step**level)
        if small.shape[0] < h or small.shape[1] < w:
            table = np.array(rows[::-1]).reshape(-1, 5)
            return table[:, :4], table[:, 4]
        views = np.lib.stride_tricks.sliding_window_view(small, window)[::stride, ::stride]
        for j, i in np.ndindex(views.shape[1], views.shape[0]):
            box = np.array([j * stride + w / 2, i * stride + h / 2, w, h]) * step**level
            rows.append([*box, score(views[i, j])])

def soften(scores, iou, softness):
    waiting, final = dict(enumerate(scores)), {}
    while waiting:
        best = max(waiting, key=waiting.get)
        final[best] = waiting.pop(best)
        waiting = {i: s * np.exp(-iou[i, best] ** 2 / softness) for i, s in waiting.items()}
    return [final[i] for i in range(len(scores))]

def mark(scores, iou, needed):
    taken = {}
    for i in sorted(range(len(scores)), key=lambda i: -scores[i]):
        free = [j for j in range(iou.shape[1]) if j not in taken and iou[i, j] >= needed]
        if free:
            taken[max(free, key=lambda j: iou[i, j])] = i
    return [i in taken.values() for i in range(len(scores))]

def sampled_ap(scores, right, objects, levels):
    hits = [hit for _, hit in sorted(zip(scores, right), reverse=True)]
    points = [(sum(hits[:n]) / objects, sum(hits[:n]) / n) for n in range(1, len(hits) + 1)]
    best = [max([p for r, p in points if r >= level] or [0]) for level in np.linspace(0, 1, levels)]
    return sum(best) / levels
""",
}
