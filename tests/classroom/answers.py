"""Answers that students might give: mistaken, borrowed from a library, or right in another way."""

# (text of the solution, what the student wrote instead, the test cells that this must fail)
# Like the assignments' sources, the answers here hold placeholders for the rules of a course.
GRADIENTS = "gradients_formula gradients_borders gradients_uint8"
EDGES = "edges_basic edges_circle"
VOTES = "votes_whole votes_shared votes_circle"
NORMALISE = "normalise_strong normalise_faint"
SCAN = "scan_one_scale scan_many_scales scan_limits"
SUPPRESSION = "suppression_fading suppression_turns"
MARKING = "marking_repeats marking_crowds"
MISTAKES = {
    "1_build_hog": [
        ("(apart + 90) % 180 - 90", "apart", "votes_circle"),
        ("image.astype(float)", "image", "gradients_uint8"),
        ('mode="{{border}}"', 'mode="wrap"', "gradients_borders"),
        ("/ {{divisor}}", "/ -{{divisor}}", GRADIENTS),
        ("along_rows(padded.T).T", "np.zeros(image.shape)", GRADIENTS),
        ("along_rows(padded.T).T", "-along_rows(padded.T).T", GRADIENTS),
        ("along_rows(padded.T).T", "along_rows(padded.T)", GRADIENTS),
        ("along_rows(padded.T).T", "along_rows(padded).T", GRADIENTS),
        ("gx))) % 180", "gx)))", "edges_circle"),
        ("(90 - np.degrees", "(90 + np.degrees", EDGES),
        ("np.arctan2(gy, gx)", "np.arctan(gy / gx)", "edges_circle"),
        ("{{fade_code}}", "(1 - t)", "votes_shared votes_circle"),
        (".mean(axis=(0, 1))", ".sum(axis=(0, 1)) / size**2", "cells_short"),
        ("for r, c in order]", "for c, r in order]", "blocks_cross"),
        (
            "np.concatenate([cells[r : r + rows, c : c + columns] for r, c in order], axis=-1)",
            "np.stack([cells[r : r + rows, c : c + columns] for r, c in order], axis=-1)"
            ".reshape(rows, columns, -1)",
            "blocks_cross",
        ),
        ("np.maximum(length, floor)", "(length + floor)", "normalise_faint"),
        ("centred = blocks -", "centred = blocks; centred -=", NORMALISE),
        ("image.astype(float)", "image.astype(int)", "gradients_formula gradients_borders"),
        (
            "(90 - np.degrees(np.arctan2(gy, gx)))",
            "np.rint(90 - np.degrees(np.arctan2(gy, gx)))",
            EDGES,
        ),
        ("np.hypot(gx, gy)", "np.hypot(gx, gy) * np.where(gx + gy < 0, -1, 1)", "edges_circle"),
        ("np.hypot(gx, gy)", "np.sqrt(gx**2 + gy**2 + 1e-5)", EDGES),
        (
            "(90 - np.degrees(np.arctan2(gy, gx))) % 180",
            "180 - np.degrees(np.arctan2(-gx, gy)) % 180",
            "edges_circle",
        ),
        ("180 / bins", "180 // bins", VOTES),
        ("strength[..., None] * share", "(strength[..., None] * share).round().astype(int)", VOTES),
        ("np.array(means)", "np.array(means).round().astype(int)", "cells_whole cells_short"),
        ("in order], axis=-1)", "in order], axis=-1).astype(int)", "blocks_cross"),
        ("np.maximum(length, floor)", "np.maximum(np.sqrt(length**2 + 1e-5), floor)", NORMALISE),
    ],
    "2_shape_or_colour": [
        (">= {{dark}}", "> 0", "colour_dark"),
        (">= {{dark}}", "> {{dark}}", "colour_dark"),
        ("max(weights.sum(), 1)", "weights.sum()", "colour_dark"),
        ("np.bincount(labels[best], weights)", "np.bincount(labels[best])", "classifier_vote"),
        (
            "pixels / pixels.sum(axis=1, keepdims=True)",
            "pixels / (pixels.sum(axis=1, keepdims=True) % 256)",
            "colour_bright",
        ),
        (
            "np.abs(gx * x + gy * y)",
            "(gx * x + gy * y)",
            "shape_angles shape_rings shape_weights",
        ),
        ("min(height, width)", "max(height, width)", "shape_rings"),
        ("min(height, width)", "height", "shape_rings"),
        ("(table.sum() or 1)", "table.sum()", "shape_weights"),
        ("np.where(blend > 0, blend, 1)", "blend", "likeness_pairs"),
        ("np.argsort(-row", "np.argsort(row", "classifier_nearest classifier_vote"),
        ("list(permutations(names))", "[names, names[::-1]]", "ablation_many"),
    ],
    "3_audit": [
        (
            "choose(features[train], labels[train])",
            "choose(features, labels)",
            "three_closed three_kept",
        ),
        (
            "augment(pictures[train], labels[train], moves)",
            "pictures[train], labels[train]",
            "two_kept",
        ),
        ("for side in sides", "for side in sides[:1]", "resemblance_poses"),
        ("turns in range(4)", "turns in range(3)", "resemblance_poses"),
        ("rows - rows.mean(axis=1, keepdims=True)", "rows", "resemblance_light resemblance_poses"),
        ("rng.permutation(tray)", "rng.shuffle(tray) or tray", "nonsense_repeatable"),
        (
            "rng = np.random.default_rng(seed)",
            "rng = np.random.default_rng()",
            "nonsense_repeatable",
        ),
        (
            "rng = np.random.default_rng(seed)",
            "rng = np.random.default_rng(3)",
            "nonsense_repeatable",
        ),
        (
            "np.mean(scores) -",
            "np.average(scores, weights=[len(s[1]) for s in splits]) -",
            "one_kept",
        ),
        ("rng.permutation(tray)", "np.roll(tray, rng.integers(len(tray)))", "nonsense_shuffles"),
        ("[split], classify)", "splits, classify)", "one_closed one_kept"),
        ("[split], classify)", "[split])", "one_closed one_kept"),
        ("for split in splits]", "for split in splits[:1]]", "one_kept"),
        (
            "augment(pictures[train], labels[train],",
            "augment(pictures, labels,",
            "two_closed two_kept",
        ),
        ("default_rng(seed).permutation", "default_rng(0).permutation", "two_kept"),
        (
            "features[:, choose(features[train], labels[train])[: {{kept}}]]",
            "features",
            "three_kept",
        ),
    ],
    "4_detector": [
        ("np.maximum(end - start, 0)", "(end - start)", "overlap_apart"),
        ("small.shape[0] - rows + 1", "small.shape[0] - rows", SCAN),
        ("boxes.append(scale * ", "boxes.append(", "scan_many_scales scan_limits"),
        ("scale *= step", "scale += step - 1", "scan_many_scales"),
        ("np.array(scores, dtype=float)", "np.asarray(scores)", SUPPRESSION),
        (
            "np.where(waiting, scores, -np.inf).argmax()",
            "waiting.argmax()",
            SUPPRESSION,
        ),
        ("offers.argmax()]", "(offers >= needed).argmax()]", "marking_crowds"),
        (">= needed", "> needed", MARKING),
        ('np.argsort(-scores, kind="stable")', 'np.argsort(scores, kind="stable")[::-1]', MARKING),
        ("found / objects", "found / max(right.sum(), 1)", "precision_missed"),
        (
            "precision[recall >= level].max(initial=0)",
            "precision[recall >= level][:1].sum()",
            "precision_curve precision_missed",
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

# The solutions of the three projects, which every student has, fitted to the tasks' arguments.
FROM_THE_PROJECTS = {
    "1_build_hog": """
from hogcourse.exercises.project_1 import arrows as edges, differences as five_point_gradients
from hogcourse.exercises.project_1 import normalised_blocks, vote
cast_votes = lambda strength, direction, bins: vote(strength, direction, 1, bins)
pool_cells = lambda votes, size: np.dstack([vote(v.T, 0 * v.T, size, 1) for v in votes.T])
cross_blocks = lambda cells: normalised_blocks(cells, 3).reshape(len(cells) - 2, -1, 9)
normalise = lambda blocks, floor: normalised_blocks(blocks, 1)[:, :, 0, 0]
""",
    "3_audit": """
from hogcourse.exercises.project_2 import held_out_answers, make_model
def repair_three(features, labels, groups, *_):
    return np.mean(held_out_answers(features, labels, groups, make_model) == labels)
""",
    "4_detector": """
from hogcourse.exercises.project_3 import iou_with, pooled_ap
overlaps = lambda first, second: np.array([iou_with(box, second) for box in first])
sampled_ap = lambda scores, right, objects, levels: pooled_ap(scores, right, objects)
""",
}

# Written from the tasks' wording, with loops, other libraries, other precision and warnings.
OTHER_WAYS = {
    "1_build_hog": """
from scipy.ndimage import correlate1d

def five_point_gradients(image):
    kernel = np.array({{[-far, -near, 0, near, far]}}) / {{divisor}}
    mode = dict(reflect="mirror", symmetric="reflect", edge="nearest")["{{border}}"]
    return [correlate1d(np.float32(image), kernel, axis, mode=mode) for axis in (1, 0)]

def edges(gx, gy):
    return np.sqrt(gx**2 + gy**2), np.nan_to_num(np.degrees(np.arctan(gx / gy))) % 180

def cast_votes(strength, direction, bins):
    votes = np.zeros((*strength.shape, bins))
    for place, angle in np.ndenumerate(direction):
        lower, part = divmod((angle - {{first}}) * bins / 180, 1)
        for index, t in [(lower, part), (lower + 1, 1 - part)]:
            votes[place][int(index) % bins] += strength[place] * {{fade_code}}
    return votes

def pool_cells(votes, size):
    height, width, bins = votes.shape
    margins = [(0, -height % size)[::{{down}}], (0, -width % size)[::{{across}}], (0, 0)]
    padded = np.pad(votes, margins, constant_values=np.nan)
    return np.nanmean(padded.reshape(len(padded) // size, size, -1, size, bins), axis=(1, 3))

def cross_blocks(cells):
    marks = np.array([line.split() for line in '''{{diagram}}'''.splitlines()])
    moves = [1 - np.argwhere(marks == mark)[0] for mark in "12345"]
    return np.dstack([np.roll(cells, move, (0, 1)) for move in moves])[1:-1, 1:-1]

def normalise(blocks, floor):
    scaled = lambda rest: rest / max(floor, (rest @ rest) ** 0.5)
    one = lambda block: scaled(block - block.mean() * {{100 * removed}} / 100)
    return np.apply_along_axis(one, 2, blocks)
""",
    "2_shape_or_colour": """
import itertools, math

def colour_shares(image, bins):
    table = np.zeros((bins, bins))
    for r, g, b in image.reshape(-1, 3).tolist():
        if r + g + b >= {{dark}}:
            table[tuple(min(v * bins // (r + g + b), bins - 1) for v in ({{u}}, {{v}}))] += 1
    table **= {{count_power}}
    return np.nan_to_num(table / table.sum())

def ring_histogram(gx, gy, rings, bins):
    table, (height, width) = np.zeros((rings, bins)), gx.shape
    for row, column in np.ndindex(height, width):
        y, x = row + 0.5 - height / 2, column + 0.5 - width / 2
        reach = min(height, width) / 2
        within = dict(width=math.hypot(x, y) / reach, area=(x * x + y * y) / reach**2)
        ring = int(within["{{equal}}"] * rings)
        turn = math.degrees(math.atan2(gy[row, column], gx[row, column]) - math.atan2(y, x)) % 180
        if ring < rings:
            bin_ = min(int(min(turn, 180 - turn) * bins / 90), bins - 1)
            table[ring, bin_] += math.hypot(gx[row, column], gy[row, column]) ** {{length_power}}
    return table / (table.sum() + 1e-9)

def likeness(queries, examples):
    one = lambda a, b: np.nansum(a * b / (b + {{lean}} * (a - b)))
    return np.array([[one(a, b) for b in examples] for a in queries])

def predict(alike, labels, k):
    answers = []
    for row in alike:
        ranked = sorted(zip(row, labels), reverse=True)[:k]
        best = [(w * {{discount}} ** place, m) for place, (w, m) in enumerate(ranked)]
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
from scipy.spatial.distance import cosine
from scipy.stats import zscore
from sklearn.model_selection import LeaveOneGroupOut, train_test_split

def resemblance(train, test):
    poses = [np.rot90(q, k).ravel() for p in train for q in (p, p.T) for k in range(4)]
    tame = lambda row: zscore(row).clip(-{{cap}}, {{cap}})
    return [max(1 - cosine(tame(pose), tame(p.ravel())) for pose in poses) for p in test]

def nonsense_scores(experiment, labels, repeats, seed):
    source = random.Random(seed)
    order = lambda: sorted(range(len(labels)), key=lambda i: (i // {{tray}}, source.random()))
    return [experiment(labels[order()]) for _ in range(repeats)]

def repair_one(features, labels, splits, classify=nearest_label):
    right = [classify(features[a], labels[a], features[b]) == labels[b] for a, b in splits[::-1]]
    each = [sum(answers) / len(answers) for answers in right]
    return sum(each) / len(each) - {{caution}} * {{spread_code}}(each)

def repair_two(pictures, labels, seed, classify=nearest_label):
    size = round(len(labels) * {{held}} / 100)
    a, b, ya, yb = train_test_split(pictures, labels, test_size=size, random_state=seed)
    (a, ya), (b, yb) = augment(a, ya, {{nudges[::-1]}}), augment(b, yb, {{nudges}})
    return np.mean(classify(describe(a), ya, describe(b)) == yb)

def repair_three(features, labels, groups, choose=best_columns, classify=nearest_label):
    answers, rounds = np.zeros_like(labels), list(LeaveOneGroupOut().split(features, groups=groups))
    choices = [np.sort(choose(features[a], labels[a])[:{{kept}}]) for a, _ in rounds]
    for (a, b), columns in zip(rounds, choices):
        answers[b] = classify(features[np.ix_(a, columns)], labels[a], features[np.ix_(b, columns)])
    return np.mean(answers == labels)
""",
    "4_detector": """
import itertools

def overlaps(first, second):
    result = np.zeros((len(first), len(second)))
    for (i, a), (j, b) in itertools.product(enumerate(first), enumerate(second)):
        reach = (a[2:] + b[2:]) / 2 - abs(a[:2] - b[:2] - (a[2:] - b[2:]) * {{from_centre}})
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
            box = np.multiply({{trimmed(0, 0, 1, 1)}}, [w, h, w, h])
            box[:2] += j * stride, i * stride
            box *= step**level
            rows.append([*box, score(views[i, j])])

def soften(scores, iou, softness):
    waiting, final = dict(enumerate(scores)), {}
    while waiting:
        best = max(waiting, key=waiting.get)
        final[best] = waiting.pop(best)
        for i in waiting:
            waiting[i] /= np.exp(iou[i, best] ** {{power}} / softness)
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
    points = [(k / objects, k / n) for n, k in enumerate(itertools.accumulate(map(int, hits)), 1)]
    wanted = [{{lowest}} + {{highest - lowest}} * i / (levels - 1) for i in range(levels)]
    best = [max([p for r, p in points if r >= level] or [0]) for level in wanted]
    return sum(best) / levels
""",
}

# Right too, with the habits that students have: a small ε, lists, other formulas and roundings.
FURTHER_WAYS = {
    "1_build_hog": """
def five_point_gradients(picture):
    padded = np.pad(picture * 1.0, 2, "{{border}}")
    slope = lambda row: np.convolve(row, {{[far, near, 0, -near, -far]}}, "valid") / {{divisor}}
    gx = [slope(row) for row in padded[2:-2]]
    return np.array([gx, np.apply_along_axis(slope, 0, padded[:, 2:-2])])

def edges(gx, gy):
    print("gx is", gx)
    return abs(gx + 1j * gy), np.mod(np.pi / 2 - np.arctan(gy / (gx + 1e-12)), np.pi) * 180 / np.pi

def cast_votes(strength, direction, bins):
    centres = ({{first}} + np.linspace(0, 180, bins, endpoint=False)) % 180
    gaps = [abs(direction - centre) for centre in centres]
    t = np.dstack([np.minimum(gap, 180 - gap) * bins / 180 for gap in gaps]).clip(0, 1)
    return np.float32({{fade_code}} * strength[:, :, None])

def pool_cells(votes, size):
    for axis, way in enumerate({{[down, across]}}):
        count = votes.shape[axis]
        cell = (np.arange(count) + (0 if way > 0 else -count % size)) // size
        means = [votes.compress(cell == c, axis).mean(axis) for c in range(cell[-1] + 1)]
        votes = np.stack(means, axis)
    return votes

def cross_blocks(cells):
    block = lambda r, c: [v for i, j in {{places}} for v in cells[r + i, c + j]]
    return [[block(r, c) for c in range(cells.shape[1] - 2)] for r in range(len(cells) - 2)]

def normalise(blocks, floor):
    rest = blocks - blocks.sum(2)[:, :, None] * {{removed}} / blocks.shape[2]
    length = np.sqrt(np.einsum("rcn,rcn->rc", rest, rest))[:, :, None]
    return np.where(length > floor, rest / length, rest / floor)
""",
    "2_shape_or_colour": """
def colour_shares(image, bins):
    total = image.sum(axis=2)
    lines = np.linspace(0, 1, bins + 1)[1:-1]
    shares = [image[..., c] / (total + 1e-9) for c in {{channels[:2]}}]
    places = [np.digitize(share[total >= {{dark}}], lines) for share in shares]
    table = np.zeros((bins, bins), dtype=int)
    np.add.at(table, tuple(places), 1)
    return table ** {{count_power}} / (np.sum(table ** {{count_power}}) + 1e-8)

def ring_histogram(gx, gy, rings, bins):
    x, y = np.meshgrid(*(np.arange(side) - side / 2 + 0.5 for side in gx.shape[::-1]))
    radius, length = np.hypot(x, y), np.hypot(gx, gy)
    angle = np.arccos(np.clip(abs(gx * x + gy * y) / (radius * length + 1e-12), 0, 1))
    outer = min(gx.shape) / 2 * (np.arange(1, rings + 1) / rings) ** (1 / {{radius_power}})
    table = np.zeros((rings + 1, bins))
    which = np.minimum(angle // (np.pi / 2 / bins), bins - 1).astype(int)
    np.add.at(table, (np.searchsorted(outer, radius), which), length ** {{length_power}})
    return table[:-1] / table[:-1].sum() if table[:-1].any() else table[:-1]

def likeness(queries, examples):
    b = examples
    return [np.sum(a * b / ({{lean}} * a + {{1 - lean}} * b + 1e-9), axis=1) for a in queries]

def predict(alike, labels, k):
    place = (-alike).argsort(axis=1).argsort(axis=1)
    names = np.unique(labels)
    totals = (alike * {{discount}} ** place * (place < k)) @ (labels[:, None] == names)
    return names[::-1][totals[:, ::-1].argmax(axis=1)]

def fair_shares(names, score):
    from itertools import permutations
    befores = lambda name: [list(order[: order.index(name)]) for order in permutations(names)]
    return {n: np.mean([score([n, *b]) - score(b) for b in befores(n)]) for n in sorted(names)}
""",
    "3_audit": """
from sklearn.model_selection import GroupShuffleSplit

def resemblance(train, test):
    def unit(picture):
        tame = ((picture - picture.mean()) / (picture.std() + 1e-9)).clip(-{{cap}}, {{cap}})
        return tame / np.sqrt(np.sum(tame**2))
    poses = lambda p: [np.rot90(side, k) for side in (p, np.flipud(p)) for k in (0, 1, 2, -1)]
    return np.array([max(np.sum(q * unit(p)) for q in poses(unit(t)) for p in train) for t in test])

def nonsense_scores(experiment, labels, repeats, seed):
    source, mixed, scores = np.random.RandomState(seed), labels.copy(), np.zeros(repeats)
    for repeat in range(repeats):
        for start in range(0, len(mixed), {{tray}}):
            source.shuffle(mixed[start : start + {{tray}}])
        scores[repeat] = experiment(mixed)
    return scores

def repair_one(features, labels, splits, classify=nearest_label):
    splits = [map(np.sort, split) for split in splits]
    wrong = [classify(features[a], labels[a], features[b]) != labels[b] for a, b in splits]
    errors = [np.mean(answers) for answers in wrong]
    return float(1 - np.mean(errors) - {{caution}} * {{spread_code}}(errors))

def repair_two(pictures, labels, seed, classify=nearest_label):
    versions, truth = augment(pictures, labels, {{nudges}})
    features, leaf = describe(versions), np.tile(np.arange(len(labels)), 4)
    splitter = GroupShuffleSplit(1, test_size={{held / 100}}, random_state=seed)
    a, b = next(splitter.split(leaf, groups=leaf))
    return np.mean(classify(features[a], truth[a], features[b]) == truth[b])

def repair_three(features, labels, groups, choose=best_columns, classify=nearest_label):
    share = 0
    for group in set(groups.tolist()):
        a, b = np.flatnonzero(groups != group), np.flatnonzero(groups == group)
        best = choose(features[a], labels[a])[:{{kept}}]
        answers = classify(features[a][:, best], labels[a], features[b][:, best])
        share += sum(answers == labels[b]) / len(labels)
    return share
""",
    "4_detector": """
def overlaps(first, second):
    def corners(boxes):
        x, y, w, h = boxes.T
        left, top = x - {{anchor[0]}} * w, y - {{anchor[1]}} * h
        return np.array([left, top, left + w, top + h, w * h])
    (l, t, r, b, area), (L, T, R, B, AREA) = corners(first)[:, :, None], corners(second)
    w, h = np.minimum(r, R) - np.maximum(l, L), np.minimum(b, B) - np.maximum(t, T)
    shared = np.where((w > 0) & (h > 0), w * h, 0)
    return shared / (area + AREA - shared + 1e-9)

def scan(image, score, window, stride, step):
    (h, w), boxes, scores, scale = window, np.zeros((0, 4), np.float32), [], 1
    while h * scale <= len(image) and w * scale <= len(image.T):
        small = shrink(image, scale) if scale > 1 else image
        for y, x in np.ndindex(small.shape):
            pixels = small[y : y + h, x : x + w]
            if y % stride == x % stride == 0 and pixels.shape == window:
                size = np.array([w * {{tight[0]}}, h * {{tight[1]}}]) * scale
                corner = np.array([x + w / 2, y + h / 2]) * scale - size / 2
                boxes = np.vstack([boxes, np.float32([*(corner + size * {{anchor}}), *size])])
                scores.append(score(pixels))
        scale *= step
    return boxes, np.array(scores)

def soften(scores, iou, softness):
    final, order = scores.copy(), list(range(len(scores)))
    for _ in scores:
        best = order.pop(np.argmax(final[order]))
        final[order] = final[order] * np.e ** (-np.power(iou[order, best], {{power}}) / softness)
    return final

def mark(scores, iou, needed):
    left, right = iou[:, ::-1].copy(), np.zeros(len(scores), bool)
    for i in np.lexsort((np.arange(len(scores)), -scores)):
        if left.size and not left[i].max() < needed:
            left[:, left[i].argmax()], right[i] = 0, True
    return right

def sampled_ap(scores, right, objects, levels):
    found = right[scores.argsort()[::-1]].cumsum()
    envelope = np.maximum.accumulate([0, *(found / (1 + np.arange(len(found))))[::-1]])[::-1]
    needed = np.linspace({{lowest}}, {{highest}}, levels) * objects
    return envelope[np.searchsorted(found, needed)].mean()
""",
}

# The solutions of the first release, whose rules were the same for every class.
PUBLIC = {
    "1_build_hog": """
def five_point_gradients(image):
    padded = np.pad(image.astype(float), 2, mode="reflect")
    def along_rows(p):
        return (p[2:-2, :-4] - 8 * p[2:-2, 1:-3] + 8 * p[2:-2, 3:-1] - p[2:-2, 4:]) / 12
    return along_rows(padded), along_rows(padded.T).T

def edges(gx, gy):
    return np.hypot(gx, gy), (90 - np.degrees(np.arctan2(gy, gx))) % 180

def cast_votes(strength, direction, bins):
    spacing = 180 / bins
    apart = np.abs(direction[..., None] - spacing * np.arange(bins))
    apart = np.minimum(apart, 180 - apart)
    share = np.cos(np.pi / 2 * apart / spacing) ** 2 * (apart < spacing)
    return strength[..., None] * share

def pool_cells(votes, size):
    tops, lefts = range(0, votes.shape[0], size), range(0, votes.shape[1], size)
    return np.array(
        [[votes[y : y + size, x : x + size].mean(axis=(0, 1)) for x in lefts] for y in tops]
    )

def cross_blocks(cells):
    above, below = cells[:-2, 1:-1], cells[2:, 1:-1]
    left, right = cells[1:-1, :-2], cells[1:-1, 2:]
    return np.concatenate([cells[1:-1, 1:-1], above, right, below, left], axis=-1)

def normalise(blocks, floor):
    centred = blocks - blocks.mean(axis=-1, keepdims=True)
    length = np.linalg.norm(centred, axis=-1, keepdims=True)
    return centred / np.maximum(length, floor)
""",
    "2_shape_or_colour": """
def colour_shares(image, bins):
    pixels = image.reshape(-1, 3).astype(float)
    pixels = pixels[pixels.sum(axis=1) >= 30]
    shares = pixels / pixels.sum(axis=1, keepdims=True)
    table, _, _ = np.histogram2d(shares[:, 0], shares[:, 1], bins, range=[(0, 1), (0, 1)])
    return table / max(len(pixels), 1)

def ring_histogram(gx, gy, rings, bins):
    height, width = gx.shape
    y, x = np.mgrid[:height, :width]
    y, x = y - (height - 1) / 2, x - (width - 1) / 2
    along, across = np.abs(gx * x + gy * y), np.abs(gx * y - gy * x)
    table, _, _ = np.histogram2d(
        np.hypot(x, y).ravel(),
        np.degrees(np.arctan2(across, along)).ravel(),
        (rings, bins),
        range=[(0, min(height, width) / 2), (0, 90)],
        weights=np.hypot(gx, gy).ravel(),
    )
    return table / (table.sum() or 1)

def likeness(queries, examples):
    a, b = queries[:, None], examples[None]
    return (2 * a * b / np.where(a + b > 0, a + b, 1)).sum(axis=-1)

def predict(alike, labels, k):
    nearest = np.argsort(-alike, axis=1)[:, :k]
    totals = [
        np.bincount(labels[best], row[best]) for row, best in zip(alike, nearest, strict=True)
    ]
    return np.array([total.argmax() for total in totals])

def fair_shares(names, score):
    from itertools import permutations
    orders = list(permutations(names))
    shares = dict.fromkeys(names, 0.0)
    for order in orders:
        for place, name in enumerate(order):
            shares[name] += (score(order[: place + 1]) - score(order[:place])) / len(orders)
    return shares
""",
    "3_audit": """
def resemblance(train, test):
    def unit_rows(pictures):
        rows = pictures.reshape(len(pictures), -1)
        rows = rows - rows.mean(axis=1, keepdims=True)
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)
    sides = (train, train[:, :, ::-1])
    poses = [np.rot90(side, turns, axes=(1, 2)) for side in sides for turns in range(4)]
    return (unit_rows(test) @ unit_rows(np.concatenate(poses)).T).max(axis=1)

def nonsense_scores(experiment, labels, repeats, seed):
    rng = np.random.default_rng(seed)
    return np.array([experiment(rng.permutation(labels)) for _ in range(repeats)])

def repair_one(features, labels, splits, classify=nearest_label):
    return np.mean([report_one(features, labels, [split], classify) for split in splits])

def repair_two(pictures, labels, seed, classify=nearest_label):
    order = np.random.default_rng(seed).permutation(len(pictures))
    test, train = np.split(order, [len(order) // 4])
    versions, version_labels = augment(pictures[train], labels[train])
    answers = classify(describe(versions), version_labels, describe(pictures[test]))
    return np.mean(answers == labels[test])

def repair_three(features, labels, groups, choose=best_columns, classify=nearest_label):
    right = []
    for group in np.unique(groups):
        train, test = groups != group, groups == group
        chosen = features[:, choose(features[train], labels[train])]
        answers = classify(chosen[train], labels[train], chosen[test])
        right.append(np.mean(answers == labels[test]))
    return np.mean(right)
""",
    "4_detector": """
def overlaps(first, second):
    a, b = first[:, None], second[None]
    start = np.maximum(a[..., :2] - a[..., 2:] / 2, b[..., :2] - b[..., 2:] / 2)
    end = np.minimum(a[..., :2] + a[..., 2:] / 2, b[..., :2] + b[..., 2:] / 2)
    shared = np.maximum(end - start, 0).prod(axis=-1)
    return shared / (a[..., 2:].prod(axis=-1) + b[..., 2:].prod(axis=-1) - shared)

def scan(image, score, window, stride, step):
    rows, columns = window
    boxes, scores, scale = [], [], 1.0
    while int(image.shape[0] / scale) >= rows and int(image.shape[1] / scale) >= columns:
        small = shrink(image, scale)
        for top in range(0, small.shape[0] - rows + 1, stride):
            for left in range(0, small.shape[1] - columns + 1, stride):
                boxes.append(scale * np.array([left + columns / 2, top + rows / 2, columns, rows]))
                scores.append(score(small[top : top + rows, left : left + columns]))
        scale *= step
    return np.reshape(boxes, (-1, 4)), np.array(scores)

def soften(scores, iou, softness):
    scores = np.array(scores, dtype=float)
    waiting = np.ones(len(scores), dtype=bool)
    while waiting.any():
        best = np.where(waiting, scores, -np.inf).argmax()
        waiting[best] = False
        scores[waiting] *= np.exp(-(iou[best, waiting] ** 2) / softness)
    return scores

def mark(scores, iou, needed):
    right, free = np.zeros(len(scores), dtype=bool), np.ones(iou.shape[1], dtype=bool)
    for index in np.argsort(-scores, kind="stable"):
        offers = np.where(free, iou[index], -1)
        if offers.max(initial=-1) >= needed:
            right[index], free[offers.argmax()] = True, False
    return right

def sampled_ap(scores, right, objects, levels):
    found = np.cumsum(right[np.argsort(-scores)])
    precision, recall = found / np.arange(1, len(found) + 1), found / objects
    wanted = np.arange(levels) / (levels - 1)
    return np.mean([precision[recall >= level].max(initial=0) for level in wanted])
""",
}
