"""The stages of project 3: the learner's own face detector, from crops to average precision."""

from typing import Any

import numpy as np

from . import lesson14, lesson14b
from ._engine import Answer, Case, Draw
from ._engine.stages import BelowTheBarError, Stage, require, waiting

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
    require(found >= 0.5 or alarms <= 0.5, f"{result} The faces should have the higher label.")
    advice = "Is the bias the SVM's own, and is `C` about 0.1?"
    require(found >= 0.6 and alarms <= 0.1, f"{result} {advice}")
    require(bias != round(bias), "Return the SVM's own bias, without rounding it.")
    return result


def _disc(shape: tuple[int, int], x: int, y: int, side: int) -> np.ndarray:
    """A soft white disc on black, in the middle of the box that has this corner and side."""
    rows, columns = np.indices(shape) + 0.5
    distance = np.hypot(columns - x - side / 2, rows - y - side / 2) / side
    return (4 - 10 * distance).clip(0, 1)


def _searches_the_pyramid(answer: Answer) -> str:
    for number in range(2, 30, 3):
        draw = Draw(number)
        grey = draw.numbers(draw.whole(36, 90), draw.whole(36, 90), low=0, high=1)
        _visits_every_level(answer, grey)
        _scores_the_full_size(answer, grey, draw.scattered(5, 5, 48) / 10, draw.scattered())
    _visits_every_level(answer, np.zeros((36, 50)))
    return _finds_a_disc_at_any_size(answer)


def _boxes_and_scores(result: Any) -> tuple[np.ndarray, np.ndarray]:
    is_pair = isinstance(result, tuple | list) and len(result) == 2
    require(is_pair, "Return the boxes, and then their scores.")
    require(all(isinstance(part, np.ndarray) for part in result), "Return two NumPy arrays.")
    boxes, scores = result
    require(
        scores.ndim == 1 and boxes.shape == (len(scores), 4),
        f"Your boxes have the shape {boxes.shape}, and your scores {scores.shape}. They should be "
        "(N, 4) and (N,). Even with nothing found, `.reshape(-1, 4)` gives (0, 4).",
    )
    require(np.isfinite(scores).all(), "Your scores hold NaN or infinity.")
    return boxes, scores


def _visits_every_level(answer: Answer, grey: np.ndarray) -> None:
    """With weights of 0, every window passes, so the boxes show the whole pyramid."""
    boxes, _ = _boxes_and_scores(answer(grey.copy(), np.zeros((5, 5, 48)), 1.0, 0.0))
    height, width = grey.shape
    asked = f"We asked for every window of a picture {width} wide and {height} high"
    require(len(boxes), f"{asked}, and you return no box.")
    widths, heights = (boxes[:, 2:] - boxes[:, :2]).T
    require(np.allclose(widths, heights, 0.04, 1), f"{asked}, and some boxes are not square.")
    # A box may have been rounded, so widths within a pixel of each other count as one level's.
    sides = np.unique(widths)
    sides = sides[np.diff(sides, prepend=-np.inf) > 1.5]
    steps = sides[:-1] / sides[1:]
    require(
        abs(sides[0] - 36) < 1
        and np.all((steps > 0.78) & (steps < 0.92))
        and 0.78 * min(grey.shape) < sides[-1] <= 1.03 * min(grey.shape) + 1,
        f"{asked}, and your boxes have the widths {sides.round().tolist()}. Start at 36, shrink "
        "the picture by 0.85 for as long as a window fits, and see that each box is scaled back.",
    )


def _scores_the_full_size(
    answer: Answer, grey: np.ndarray, weights: np.ndarray, bias: float
) -> None:
    """The first level needs no shrinking, so there the boxes and scores have one right answer."""
    score_map = score_windows(hog_grid(grey), weights, bias)
    threshold = np.median(score_map) - 1e-3
    boxes, scores = _boxes_and_scores(answer(grey.copy(), weights.copy(), bias, threshold))
    require(np.all(scores > threshold), "Some of your scores are not above `threshold`.")
    for row, column in np.argwhere(score_map > threshold):
        box = 6 * np.array([column, row, column + 6, row + 6])
        is_there = np.isclose(boxes, box).all(axis=1) & np.isclose(
            scores, score_map[row, column], atol=1e-4
        )
        require(
            is_there.sum() == 1,
            f"At full size, the window in row {row} and column {column} passes, so the box "
            f"{box.tolist()} should be there once, with the score from `score_windows`. "
            "Are x and y swapped, or is an argument changed on its way?",
        )


def _finds_a_disc_at_any_size(answer: Answer) -> str:
    """A disc is its own template, so this trial does not depend on any training."""
    weights = hog_grid(_disc((36, 36), 0, 0, 36))
    weights = (weights - weights.mean()) / np.sum((weights - weights.mean()) ** 2)
    bias = -0.3
    scene, truth = _disc((120, 156), 60, 6, 84), np.array([60, 6, 144, 90])
    boxes, scores = _boxes_and_scores(answer(scene, weights, bias, 0))
    wanted = f"We searched for a disc, which fills the box {truth.tolist()}"
    require(len(boxes), f"{wanted}, and you return no box. Do you score the shrunken copies?")
    best = boxes[scores.argmax()]
    fits = iou_with(truth, best[None])[0] >= 0.6
    require(fits, f"{wanted}, but your best box is {best.round().tolist()}.")
    for picture in (scene, scene[:30]):
        boxes, _ = _boxes_and_scores(answer(picture, weights, bias, 1000))
        require(len(boxes) == 0, "Some of your scores are not above `threshold`.")
    return "You search every level, and with a disc for a template you find a large disc."


def _reaches_the_bar(answer: Answer) -> str:
    data = _practice()
    with waiting("Training and marking your detector"):
        detect = answer(data.crops.copy(), [scene.copy() for scene in data.backgrounds])
        require(callable(detect), "Return the function `detect` itself, without calling it.")
        scores, marks = [], []
        for scene in data.held_out_scenes:
            boxes, found = _boxes_and_scores(detect(scene.image.copy()))
            order = np.argsort(-found)
            scores.append(found[order])
            marks.append(mark_boxes(boxes[order], scene.boxes))
    is_right, faces = np.concatenate(marks), sum(len(s.boxes) for s in data.held_out_scenes)
    ap = pooled_ap(np.concatenate(scores), is_right, faces)
    result = f"AP is {ap:.2f}, with {is_right.sum()} of {faces} held-out faces found"
    advice = (
        "Too many faces have no box that fits. Lower the threshold, and see if they appear."
        if is_right.sum() < BAR * faces
        else "Wrong boxes outrank right ones. Do you suppress repeats, and use many negatives?"
    )
    if ap < BAR:
        raise BelowTheBarError(f"{result}, and the bar is {BAR}. {advice}")
    return f"{result}. The bar of {BAR} is passed."


def _voted(grey: np.ndarray, cell: int, bins: int, rounding: Answer, turn: int = 360) -> np.ndarray:
    gy, gx = np.gradient(grey)
    chosen = rounding(np.degrees(np.arctan2(gy, gx)) % turn * bins / 360)
    votes = np.hypot(gx, gy)[..., None] * (chosen[..., None] == np.arange(bins))
    rows, columns = len(grey) // cell, len(grey.T) // cell
    return votes[: rows * cell, : columns * cell].reshape(rows, cell, -1, cell, bins).sum((1, 3))


def _blocks(grey: np.ndarray, cell: int = 6, bins: int = 12) -> np.ndarray:
    cells = signed_cells(grey, cell, bins)
    return np.dstack([cells[:-1, :-1], cells[:-1, 1:], cells[1:, :-1], cells[1:, 1:]])


def _box_by_box(overlap: Answer, box: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    return np.array([overlap(box, other) for other in boxes])


def _from_a_table(suppress: Answer, boxes: np.ndarray, scores: np.ndarray, limit: float) -> Any:
    return suppress(np.array([iou_with(box, boxes) for box in boxes]), scores, limit)


def _once_sorted(average: Answer, scores: np.ndarray, is_right: np.ndarray, faces: int) -> float:
    return average(is_right[np.argsort(-scores)], faces)


def _row(*lefts: float) -> np.ndarray:
    """Boxes of 10 × 10 in a row, whose overlaps are easy to work out."""
    return np.array([[x, 0, x + 10, 10] for x in lefts], dtype=float).reshape(-1, 4)


def _scene(draw: Draw) -> Case:
    scene = draw.whole(0, 100, "H", "W") / 100
    return scene, draw.whole(1, min(scene.shape)), draw.whole(1, 3)


def _grey_and_settings(draw: Draw, least_cells: int) -> Case:
    cell = draw.whole(2, 4)
    grey = 0.5 + draw.scattered(*(least_cells * cell + draw.whole(0, 5, 2))) / 6
    return grey * draw.pick(1, 0.1), cell, draw.bins


def _grid_and_template(draw: Draw) -> Case:
    grid = draw.numbers("H", "W", "D")
    height, width = draw.whole(1, grid.shape[0]), draw.whole(1, grid.shape[1])
    return grid, draw.numbers(height, width, "D"), draw.numbers()


_GRID = np.array([[1.0, 0.0, 2.0, 1.0], [3.0, 1.0, 0.0, 4.0], [0.0, 5.0, 1.0, 1.0]])[..., None]
_WEIGHTS = np.array([[1.0, -1.0], [2.0, 0.0]])[..., None]

EXERCISES = [
    Stage(
        solution=cut_patches,
        cases=[(np.arange(12.0).reshape(3, 4), 2, 1)],
        inputs=_scene,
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
            (np.zeros((2, 2)), 2, 4),
        ],
        inputs=lambda draw: _grey_and_settings(draw, least_cells=1),
        mistakes={
            "Your x and y are swapped. `np.gradient` returns gy first, and `arctan2` takes it "
            "first.": lambda grey, cell, bins: signed_cells(grey.T, cell, bins).swapaxes(0, 1),
            "Your angles are folded into 180°. Signed angles use the whole circle.": (
                lambda grey, cell, bins: _voted(grey, cell, bins, np.round, 180)
            ),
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
            (Draw(2).numbers(12, 18, low=0, high=1),),
        ],
        inputs=lambda draw: _grey_and_settings(draw, least_cells=2),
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
        cases=[(_GRID, _WEIGHTS, -1.0)],
        inputs=_grid_and_template,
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
        trial=_searches_the_pyramid,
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
            (_row(0)[0], _row()),
        ],
        inputs=lambda draw: (draw.boxes(), draw.boxes("N")),
        mistakes=lesson14.EXERCISES[1].mistakes_within(_box_by_box),
        hints=[
            "This is lesson 14's `overlap` for many boxes. Unpack them as `boxes.T`.",
            "Use `np.minimum` and `np.maximum` where you used `min` and `max`.",
        ],
    ),
    Stage(
        solution=keep_best,
        cases=[
            (_row(0, 4, 8, 30), np.array([0.9, 0.8, 0.7, 1.0]), 0.3),
            (_row(), np.zeros(0), 0.3),
            (_row(0, 6), np.array([2.0, 1.0]), 0.25),
        ],
        inputs=lambda draw: (draw.boxes("N"), draw.scores("N"), draw.pick(0, 0.125, 0.25, 0.5)),
        tied="scores",
        mistakes={
            **lesson14.EXERCISES[2].mistakes_within(_from_a_table),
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
            (_row(0), _row()),
            (np.array([[0.0, 0, 10, 3]]), _row(0)),
            (_row(), _row(0)),
        ],
        inputs=lambda draw: (draw.scattered("N", 1) / 1000 + draw.boxes("N"), draw.boxes("M")),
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
            (np.zeros(0), np.zeros(0, dtype=bool), 3),
        ],
        inputs=lambda draw: (
            draw.scores("N"),
            draw.marks("N"),
            draw.length("N") + draw.whole(0, 3),
        ),
        tied="scores",
        mistakes={
            "The boxes come from several scenes, and are not in order. Sort by falling score.": (
                lambda scores, right, faces: pooled_ap(-np.arange(len(right)), right, faces)
            ),
            **lesson14b.EXERCISES[1].mistakes_within(_once_sorted),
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
