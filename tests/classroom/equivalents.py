"""The mutants of the assignments' solutions that are right answers too, and why."""

# A course in which no rule is idle: its cells do not start at the top left, for example.
SEED = 1

# The mutant drops the sign of an argument that the task never makes negative.
NEVER_NEGATIVE = {
    "cast_votes": "strength direction bins",
    "pool_cells": "size",
    "normalise": "floor",
    "colour_shares": "image bins",
    "ring_histogram": "rings bins",
    "likeness": "queries examples",
    "predict": "alike labels k",
    "nonsense_scores": "repeats seed",
    "repair_one": "labels",
    "repair_two": "labels seed",
    "repair_three": "labels",
    "scan": "stride step",
    "soften": "scores iou softness",
    "mark": "iou needed",
    "sampled_ap": "right objects levels",
}

# The mutant drops the fractions of an argument that has none.
ALWAYS_WHOLE = {
    "colour_shares": "image",
    "predict": "labels",
    "nonsense_scores": "labels",
    "repair_one": "labels",
    "repair_two": "labels",
    "repair_three": "labels groups",
    "sampled_ap": "right",
}

# For each reason, the functions and a piece of text that only the mutant has.
OTHERS = {
    "A list holds the same numbers as an array, and `asarray` makes the same array of it.": [
        ("pool_cells", "np.asarray(means)"),
        ("predict", "return answers"),
        ("predict", "np.asarray(answers)"),
        ("nonsense_scores", "return [experiment"),
        ("nonsense_scores", "np.asarray([experiment"),
        ("scan", "centre = [left"),
        ("scan", "centre = np.asarray"),
        ("scan", "size = np.asarray"),
        ("scan", "scale * np.asarray"),
        ("scan", "np.asarray(scores)"),
    ],
    "NumPy works out the side for any negative number.": [
        ("colour_shares", "reshape(-2, 3)"),
        ("resemblance", "len(pictures), -2)"),
        ("scan", "(-2, 4)"),
    ],
    "Broadcasting adds the axis.": [
        ("likeness", "None], examples)"),
        ("overlaps", "None], second)"),
    ],
    "The other type holds these values exactly, and NumPy sums bytes in a wider one.": [
        ("colour_shares", "reshape(-1, 3)\n"),
        ("colour_shares", "3).astype(int)"),
        ("predict", "np.round("),
        ("soften", "np.array(scores)"),
        ("mark", "np.ones(iou.shape[1]))"),
    ],
    "Zero divided by anything is zero.": [("ring_histogram", "or 2"), ("likeness", "blend, 2)")],
    "Any value that is below `needed` marks a box as taken.": [
        ("mark", "iou[index], -0)"),
        ("mark", "iou[index], -2)"),
        ("mark", "initial=-0"),
        ("mark", "initial=-2"),
    ],
    "A quotient reaches a whole number just when its whole part does.": [
        ("scan", "while image.shape[0] / scale"),
        ("scan", "and image.shape[1] / scale"),
        ("scan", "float(image.shape[0]"),
        ("scan", "float(image.shape[1]"),
        ("scan", "shape[0] // scale"),
        ("scan", "shape[1] // scale"),
    ],
    "The curve is zero at t = 1.": [("cast_votes", "t <= 1")],
    "−90° and 90° are the same, modulo 180°.": [("cast_votes", "apart - 90")],
    "The two gradients have one shape.": [("ring_histogram", "gy.shape")],
    "The sides are even.": [("ring_histogram", "width) // 2")],
    "The fifth quarter turn repeats the first.": [("resemblance", "range(5)")],
    "For up to 200 leaves, this is the share rounded one way or the other.": [
        ("repair_two", "// 99")
    ],
    "The groups are equally large.": [("repair_three", "append(answers ==")],
}


def equivalents(function):
    """A piece of text for each mutant of one function that the tests may accept."""
    return [
        *(f"{name} = abs({name})" for name in NEVER_NEGATIVE.get(function, "").split()),
        *(f"{name} = {name}.astype(int)" for name in ALWAYS_WHOLE.get(function, "").split()),
        *(text for pairs in OTHERS.values() for name, text in pairs if name == function),
    ]
