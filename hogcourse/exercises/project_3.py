"""The stages of project 3: the learner's own face detector, from crops to average precision."""

from typing import Any

import numpy as np

from ._engine.exercise import Answer
from ._engine.stages import Stage, require, waiting

BAR = 0.85
"""The average precision to reach on the held-out practice scenes."""


def cut_patches(scene: np.ndarray, side: int, step: int) -> np.ndarray:
    tops = range(0, scene.shape[0] - side + 1, step)
    lefts = range(0, scene.shape[1] - side + 1, step)
    return np.array([scene[y : y + side, x : x + side] for y in tops for x in lefts])


def signed_cells(grey: np.ndarray, cell: int, bins: int) -> np.ndarray:
    gy, gx = np.gradient(grey)
    chosen = np.round(np.degrees(np.arctan2(gy, gx)) * bins / 360).astype(int) % bins
    y, x = np.indices(grey.shape) // cell
    rows, columns = grey.shape[0] // cell, grey.shape[1] // cell
    cells = np.zeros((rows + 1, columns + 1, bins))  # a spare row and column take the leftovers
    np.add.at(cells, (y, x, chosen), np.hypot(gx, gy))
    return cells[:rows, :columns]


def hog_grid(grey: np.ndarray, cell: int = 6, bins: int = 12) -> np.ndarray:
    cells = signed_cells(grey, cell, bins)
    blocks = np.dstack([cells[:-1, :-1], cells[:-1, 1:], cells[1:, :-1], cells[1:, 1:]])
    return blocks / np.sqrt(np.sum(blocks**2, axis=2, keepdims=True) + 0.1)


def train_template(faces: np.ndarray, others: np.ndarray) -> tuple[np.ndarray, float]:
    from sklearn.svm import LinearSVC

    features = [hog_grid(crop).ravel() for crop in [*faces, *others]]
    labels = [1] * len(faces) + [-1] * len(others)
    svm = LinearSVC(C=0.1, random_state=0).fit(features, labels)
    return svm.coef_.reshape(5, 5, 48), svm.intercept_[0]


def score_windows(grid: np.ndarray, weights: np.ndarray, bias: float) -> np.ndarray:
    height, width = weights.shape[:2]
    scores = np.zeros((grid.shape[0] - height + 1, grid.shape[1] - width + 1))
    for row, column in np.ndindex(scores.shape):
        scores[row, column] = np.sum(grid[row : row + height, column : column + width] * weights)
    return scores + bias


def search_pyramid(
    grey: np.ndarray, weights: np.ndarray, bias: float, threshold: float
) -> tuple[np.ndarray, np.ndarray]:
    from skimage.transform import rescale

    boxes, scores, scale = [], [], 1.0
    while min(grey.shape) * scale >= 36:
        score_map = score_windows(hog_grid(rescale(grey, scale)), weights, bias)
        for row, column in np.argwhere(score_map > threshold):
            boxes.append(np.array([column, row, column + 6, row + 6]) * 6 / scale)
            scores.append(score_map[row, column])
        scale *= 0.85
    return np.reshape(boxes, (-1, 4)), np.array(scores)


def iou_with(box: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    x0, y0, x1, y1 = boxes.T
    width = (np.minimum(x1, box[2]) - np.maximum(x0, box[0])).clip(0)
    height = (np.minimum(y1, box[3]) - np.maximum(y0, box[1])).clip(0)
    areas = (x1 - x0) * (y1 - y0) + (box[2] - box[0]) * (box[3] - box[1])
    return width * height / (areas - width * height)


def keep_best(boxes: np.ndarray, scores: np.ndarray, limit: float) -> np.ndarray:
    kept, queue = [], np.argsort(-scores)
    while len(queue):
        best, queue = queue[0], queue[1:]
        kept.append(best)
        queue = queue[iou_with(boxes[best], boxes[queue]) <= limit]
    return np.array(kept, dtype=int)


def mark_boxes(boxes: np.ndarray, truth: np.ndarray) -> np.ndarray:
    is_right, taken = [], set()
    for box in boxes:
        overlaps = iou_with(box, truth)
        is_right.append(len(truth) > 0 and overlaps.max() >= 0.3 and overlaps.argmax() not in taken)
        if is_right[-1]:
            taken.add(overlaps.argmax())
    return np.array(is_right, dtype=bool)


def pooled_ap(scores: np.ndarray, is_right: np.ndarray, faces: int) -> float:
    is_right = is_right[np.argsort(-scores)]
    precision = np.cumsum(is_right) / np.arange(1, len(is_right) + 1)
    envelope = np.maximum.accumulate(precision[::-1])[::-1]
    return envelope[is_right].sum() / faces


def build_detector(faces: np.ndarray, backgrounds: list[np.ndarray]) -> Answer:
    from skimage.transform import resize

    faces = np.concatenate([faces, faces[:, :, ::-1]])
    others = [patch for scene in backgrounds for patch in cut_patches(scene, 36, 24)]
    weights, bias = train_template(faces, np.array(others))
    for scene in backgrounds:  # add each scene's worst false alarms, and train again
        boxes, scores = search_pyramid(scene, weights, bias, -0.8)
        for x0, y0, x1, y1 in boxes[np.argsort(-scores)[:50]].astype(int):
            others.append(resize(scene[y0:y1, x0:x1], (36, 36)))
    weights, bias = train_template(faces, np.array(others))

    def detect(grey: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        boxes, scores = search_pyramid(grey, weights, bias, -0.7)
        kept = keep_best(boxes, scores, 0.2)
        return boxes[kept], scores[kept]

    return detect


def _practice() -> Any:
    from ..datasets.project_faces import small_face_set

    return small_face_set()


def _practice_crops() -> tuple[np.ndarray, np.ndarray]:
    patches = [cut_patches(scene, 36, 36) for scene in _practice().backgrounds]
    return _practice().crops.copy(), np.concatenate(patches)


def _tells_faces_from_patches(answer: Answer) -> str:
    faces, others = _practice_crops()
    result = answer(faces[::2], others[::2])
    require(isinstance(result, tuple) and len(result) == 2, "Return the weights, then the bias.")
    weights, bias = result
    require(np.shape(weights) == (5, 5, 48), "Reshape the weights to a crop's grid, (5, 5, 48).")
    require(np.ndim(bias) == 0, "The bias should be one number, such as `svm.intercept_[0]`.")
    found, alarms = (
        np.mean([np.sum(hog_grid(crop) * weights) + bias > 0 for crop in crops[1::2]])
        for crops in (faces, others)
    )
    result = f"On new crops, {found:.0%} of the faces and {alarms:.0%} of the others score above 0."
    require(found >= alarms, f"{result} The faces should have the higher label.")
    require(
        found >= 0.6 and alarms <= 0.1,
        f"{result} Is the bias the SVM's own, and is `C` about 0.1?",
    )
    return result


def _disc(shape: tuple[int, int], x: int, y: int, side: int) -> np.ndarray:
    """A soft white disc on black, in the middle of the box that has this corner and side."""
    rows, columns = np.indices(shape) + 0.5
    distance = np.hypot(columns - x - side / 2, rows - y - side / 2) / side
    return (4 - 10 * distance).clip(0, 1)


def _finds_a_disc_at_any_size(answer: Answer) -> str:
    """A disc is its own template, so this trial does not depend on any training."""
    weights = hog_grid(_disc((36, 36), 0, 0, 36))
    weights = (weights - weights.mean()) / np.sum((weights - weights.mean()) ** 2)
    bias = -0.3
    for side, (x, y) in [(36, (90, 12)), (84, (60, 6))]:
        scene = _disc((120, 156), x, y, side)
        truth = np.array([x, y, x + side, y + side])
        boxes, scores = map(np.asarray, answer(scene, weights, bias, 0))
        wanted = f"We searched for a disc, which fills the box {truth.tolist()}"
        require(len(boxes), f"{wanted}, and you return no box. Do you keep shrinking the picture?")
        require(boxes.shape == (len(scores), 4), "Return (N, 4) boxes, and then their N scores.")
        require(scores.min() >= 0, "Keep only the windows that score above `threshold`.")
        best = boxes[scores.argmax()]
        fits, swapped = iou_with(truth, np.array([best, best[[1, 0, 3, 2]]])) >= 0.5
        advice = "Cells are 6 pixels wide, and boxes must be scaled back to the original picture."
        advice = "Your x and y are swapped: x comes from the column." if swapped else advice
        require(fits, f"{wanted}, but your best box is {best.round().tolist()}. {advice}")
    for picture in (scene, scene[:30]):
        boxes, _ = answer(picture, weights, bias, 1000)
        require(
            np.shape(boxes) == (0, 4),
            "With nothing found, the boxes still need the shape (0, 4): use `.reshape(-1, 4)`.",
        )
    return "With a disc for a template, your best box fits both a small disc and a large one."


def _reaches_the_bar(answer: Answer) -> str:
    data = _practice()
    with waiting("Training and marking your detector"):
        detect = answer(data.crops.copy(), [scene.copy() for scene in data.backgrounds])
        require(callable(detect), "Return the function `detect` itself, without calling it.")
        scores, marks = [], []
        for scene in data.held_out_scenes:
            boxes, found = map(np.asarray, detect(scene.image.copy()))
            order = np.argsort(-found)
            scores.append(found[order])
            marks.append(mark_boxes(boxes[order], scene.boxes))
    is_right, faces = np.concatenate(marks), sum(len(s.boxes) for s in data.held_out_scenes)
    ap = pooled_ap(np.concatenate(scores), is_right, faces)
    result = f"AP is {ap:.2f}, with {is_right.sum()} of {faces} held-out faces found"
    advice = (
        "Lower the threshold, since AP gives no credit for a face that is never reported."
        if is_right.sum() < BAR * faces
        else "Wrong boxes outrank right ones. Do you suppress repeats, and use many negatives?"
    )
    require(ap >= BAR, f"{result}, and the bar is {BAR}. {advice}")
    return f"{result}. The bar of {BAR} is passed."


def _unsigned(grey: np.ndarray, cell: int, bins: int) -> np.ndarray:
    cells = signed_cells(grey, cell, bins)
    return np.dstack([sum(np.split(cells, 2, axis=2)), 0 * cells[..., bins // 2 :]])


def _voted(grey: np.ndarray, cell: int, bins: int, rounding: Answer) -> np.ndarray:
    gy, gx = np.gradient(grey)
    chosen = rounding(np.degrees(np.arctan2(gy, gx)) % 360 * bins / 360)
    votes = np.hypot(gx, gy)[..., None] * (chosen[..., None] == np.arange(bins))
    rows, columns = len(grey) // cell, len(grey.T) // cell
    return votes[: rows * cell, : columns * cell].reshape(rows, cell, -1, cell, bins).sum((1, 3))


def _no_envelope(scores: np.ndarray, is_right: np.ndarray, faces: int) -> float:
    ranks = np.flatnonzero(is_right[np.argsort(-scores)]) + 1
    return np.sum(np.arange(1, len(ranks) + 1) / ranks) / faces


def _blocks(grey: np.ndarray, cell: int = 6, bins: int = 12) -> np.ndarray:
    cells = signed_cells(grey, cell, bins)
    return np.dstack([cells[:-1, :-1], cells[:-1, 1:], cells[1:, :-1], cells[1:, 1:]])


def _unclipped(box: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    shared = (np.minimum(box[2:], boxes[:, 2:]) - np.maximum(box[:2], boxes[:, :2])).prod(axis=1)
    areas = (boxes[:, 2:] - boxes[:, :2]).prod(axis=1) + (box[2:] - box[:2]).prod()
    return shared / (areas - shared)


def _dropped_boxes_suppress(boxes: np.ndarray, scores: np.ndarray, limit: float) -> list[int]:
    order = np.argsort(-scores)
    return [i for n, i in enumerate(order) if all(iou_with(boxes[i], boxes[order[:n]]) <= limit)]


def _row(*lefts: float) -> np.ndarray:
    """Boxes of 10 × 10 in a row, whose overlaps are easy to work out."""
    return np.array([[x, 0, x + 10, 10] for x in lefts], dtype=float).reshape(-1, 4)


_rng = np.random.default_rng(23)
_GRID = np.array([[1.0, 0.0, 2.0, 1.0], [3.0, 1.0, 0.0, 4.0], [0.0, 5.0, 1.0, 1.0]])[..., None]
_WEIGHTS = np.array([[1.0, -1.0], [2.0, 0.0]])[..., None]

EXERCISES = [
    Stage(
        solution=cut_patches,
        cases=[(np.arange(12).reshape(3, 4), 2, 1), (np.arange(35).reshape(5, 7), 2, 3)],
        mistakes={
            "The last place that fits is missing. A `range` stops before its end, so add 1.": (
                lambda scene, side, step: cut_patches(scene[:-1, :-1], side, step)
            ),
            "Go along each row before you go down: the outer loop is over the tops.": (
                lambda scene, side, step: cut_patches(scene.T, side, step).swapaxes(1, 2)
            ),
            "Your patches lie `side` apart. Use `step`.": (
                lambda scene, side, step: cut_patches(scene, side, side)
            ),
        },
        hints=[
            "The last top that fits is `H - side`.",
            "Loop over `range(0, H - side + 1, step)`, and within that over the lefts likewise.",
        ],
    ),
    Stage(
        solution=signed_cells,
        cases=[
            (np.array([[0.8, 0.4], [0.8, 0.4]]), 2, 4),
            (np.array([[0.0, 0.1], [0.4, 0.5]]), 2, 4),
            (np.array([[0.1, 0.5], [0.0, 0.4]]), 2, 4),
            (_rng.random((14, 19)), 6, 12),
        ],
        mistakes={
            "Your x and y are swapped. `np.gradient` returns gy first, and `arctan2` takes it "
            "first.": lambda grey, cell, bins: signed_cells(grey.T, cell, bins).swapaxes(0, 1),
            "Your angles are folded into 180°. Signed angles use the whole circle.": _unsigned,
            "Those are means. This time, keep the sums.": (
                lambda grey, cell, bins: signed_cells(grey, cell, bins) / cell**2
            ),
            "You round down. These bins are centred, so round to the nearest.": (
                lambda grey, cell, bins: _voted(grey, cell, bins, np.floor)
            ),
            "An angle just below 360° rounds to bin number `bins`, and its vote is lost. "
            "Take the number `% bins`.": lambda grey, cell, bins: _voted(
                grey, cell, bins, np.round
            ),
        },
        hints=[
            "A pixel's bin is `round(angle / (360 / bins)) % bins`, even if it is negative.",
            "`y, x = np.indices(grey.shape) // cell` gives each pixel's cell, and "
            "`np.add.at(cells, (y, x, chosen), magnitude)` casts all the votes, as in lesson 04.",
        ],
    ),
    Stage(
        solution=hog_grid,
        cases=[
            (np.array([[0.0, 0.1], [0.4, 0.9]]), 1, 4),
            (np.array([[0.0, 0.1, 0.6], [0.4, 0.9, 0.8]]), 1, 4),
            (_rng.random((36, 40)), 6, 12),
            (_rng.random((12, 18)),),
        ],
        mistakes={
            "The blocks are right. Now divide each by the root of its sum of squares plus 0.1.": (
                _blocks
            ),
            "Add 0.1 under the root, so that a faint block stays faint.": (
                lambda *case: _blocks(*case) / np.linalg.norm(_blocks(*case), axis=2)[..., None]
            ),
            "You divide the whole grid by one number. Sum the squares with `axis=2`.": (
                lambda *case: _blocks(*case) / np.sqrt(np.sum(_blocks(*case) ** 2) + 0.1)
            ),
            "The top right cell comes second, and the bottom left one third.": (
                lambda *case: np.dstack([np.dsplit(hog_grid(*case), 4)[i] for i in (0, 2, 1, 3)])
            ),
        },
        hints=[
            "`cells[:-1, :-1]` holds every block's top left cell, and `cells[:-1, 1:]` its top "
            "right one.",
            "Join four such slices along `axis=2`. Sum the squares with `axis=2, keepdims=True`.",
        ],
    ),
    Stage(
        solution=train_template,
        trial=_tells_faces_from_patches,
        hints=[
            "The table has one row for each crop: `hog_grid(crop).ravel()`. Label the faces 1 and "
            "the others −1.",
            "Fit `LinearSVC(C=0.1)`. The weights are its `coef_`, and the bias is `intercept_[0]`.",
        ],
    ),
    Stage(
        solution=score_windows,
        cases=[
            (_GRID, _WEIGHTS, -1.0),
            (_rng.random((7, 6, 4)), _rng.normal(size=(3, 2, 4)), 0.5),
        ],
        mistakes={
            "The scores lack the bias.": lambda grid, w, bias: score_windows(grid, w, 0),
            "The last row and column of windows are missing. Add 1 to each count.": (
                lambda grid, weights, bias: score_windows(grid, weights, bias)[:-1, :-1]
            ),
            "Your template is upside down, as in a convolution. Lay it on as it is.": (
                lambda grid, weights, bias: score_windows(grid, weights[::-1, ::-1], bias)
            ),
        },
        hints=[
            "The window at `[row, column]` is the part of `grid` that starts there and has the "
            "shape of `weights`.",
            "Loop over the places. A window's score is `np.sum(window * weights) + bias`.",
        ],
    ),
    Stage(
        solution=search_pyramid,
        trial=_finds_a_disc_at_any_size,
        hints=[
            "Start with `scale = 1`, and multiply it by 0.85 while `min(grey.shape) * scale` is "
            "at least 36. `skimage.transform.rescale(grey, scale)` shrinks the picture.",
            "`np.argwhere(score_map > threshold)` lists rows and columns. A window starts at "
            "`x = 6 * column` and `y = 6 * row`, and is 36 wide. Divide all four by the scale.",
        ],
    ),
    Stage(
        solution=iou_with,
        cases=[
            (_row(0)[0], np.array([[5.0, 0, 15, 10], [0, 0, 5, 4], [12, 13, 20, 20]])),
            (_row(0)[0], _row(30)),
            (_row(0)[0], _row()),
        ],
        mistakes={
            "Boxes that are apart have a negative width or height. Stop each at 0, and only "
            "then multiply.": (_unclipped, lambda box, boxes: _unclipped(box, boxes).clip(0)),
            "Your union counts the shared part twice. Subtract it once.": (
                lambda box, boxes: iou_with(box, boxes) / (1 + iou_with(box, boxes))
            ),
        },
        hints=[
            "This is lesson 14's `overlap` for many boxes. Unpack them as `boxes.T`.",
            "Use `np.minimum` and `np.maximum` where you used `min` and `max`.",
        ],
    ),
    Stage(
        solution=keep_best,
        cases=[
            (_row(0, 4, 8, 30), np.array([0.9, 0.8, 0.7, 1.0]), 0.3),
            (_row(0, 4), np.array([-0.5, -0.2]), 0.5),
            (_row(), np.zeros(0), 0.3),
        ],
        mistakes={
            "You start from the lowest score. Sort with `np.argsort(-scores)`.": (
                lambda boxes, scores, limit: keep_best(boxes, -scores, limit)
            ),
            "A box that was dropped is still dropping others. Only kept boxes may do that.": (
                _dropped_boxes_suppress
            ),
            "Return the indices of the kept boxes, not the boxes.": (
                lambda boxes, scores, limit: boxes[keep_best(boxes, scores, limit)]
            ),
        },
        hints=[
            "Put the indices in a queue, with the best score first.",
            "Keep the first, and strike from the queue all whose `iou_with` it is above `limit`. "
            "Repeat until the queue is empty.",
        ],
    ),
    Stage(
        solution=mark_boxes,
        cases=[
            (_row(1, 2, 47, 41), _row(0, 40)),
            (_row(0, 1), _row(0, 4)),
            (_row(5), _row(0)),
            (_row(0), _row()),
        ],
        mistakes={
            "One face is being found twice. Remember which true boxes are taken.": (
                lambda boxes, truth: [any(iou_with(box, truth) >= 0.3) for box in boxes]
            ),
            "Return one mark for each of `boxes`, not for each face.": (
                lambda boxes, truth: [any(iou_with(face, boxes) >= 0.3) for face in truth]
            ),
        },
        hints=[
            "For each box, the `argmax` of `iou_with(box, truth)` is the face that it claims.",
            "Keep a `set` of the faces taken by right boxes. `argmax` fails on an empty array, so "
            "look at `len(truth)` first.",
        ],
    ),
    Stage(
        solution=pooled_ap,
        cases=[
            (np.array([0.5, 0.9, 0.7, 0.1]), np.array([True, False, True, False]), 4),
            (np.array([3.0, 2.0, 1.0]), np.array([True, False, True]), 2),
            (np.zeros(0), np.zeros(0, dtype=bool), 3),
        ],
        mistakes={
            "The boxes come from several scenes, and are not in order. Sort by falling score.": (
                lambda scores, right, faces: pooled_ap(-np.arange(len(right)), right, faces)
            ),
            "You divide by the faces that were found. The missed ones count too: use `faces`.": (
                lambda scores, right, faces: pooled_ap(scores, right, right.sum())
            ),
            "Raise each precision to the best that comes later, before you add up.": _no_envelope,
        },
        hints=[
            "Put `is_right` in the order `np.argsort(-scores)`.",
            "The rest is the `average_precision` that you wrote in lesson 14b.",
        ],
    ),
    Stage(
        solution=build_detector,
        trial=_reaches_the_bar,
        hints=[
            "Cut patches from every background, join them with `np.concatenate`, and train. Then "
            "define `detect` inside `build_detector`, where it can see the weights and the bias.",
            "Search with a threshold a little below 0, and suppress with a limit of about 0.2. "
            "Mirrored faces, `faces[:, :, ::-1]`, double your positives.",
            "To mine, search each background, resize its best boxes to 36 × 36, add them to the "
            "patches, and train again (lesson 15).",
        ],
    ),
]
