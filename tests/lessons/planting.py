"""Plausible mistakes, one for each step, and a way to run a lesson with one of them planted.

As a script, this prints what each lesson raises with each of its mistakes.
"""

# ruff: noqa: E501
import inspect
import json
import linecache
import sys
import textwrap
from contextlib import contextmanager, redirect_stdout
from pkgutil import resolve_name

import nbformat

from hogcourse._support.storage import notebooks_folder
from hogcourse._support.syllabus import course_notebooks

# The lesson that teaches the step, the step, a piece of its code, and the mistake in its place.
MISTAKES = [
    (1, "descriptors.preprocessing:to_grey", "@ LUMA_WEIGHTS", "@ LUMA_WEIGHTS[::-1]"),
    (1, "descriptors.preprocessing:resize", "if not smooth", "if True"),
    (1, "descriptors.preprocessing:stretch", " - image.min()", ""),
    (1, "descriptors.preprocessing:adjust_gamma", "float(gamma)", "(1 / gamma)"),
    (2, "descriptors.gradients:slide_kernel", "np.ndenumerate(kernel)", "np.ndenumerate(kernel[::-1, ::-1])"),
    (2, "descriptors.gradients:gradients", "return gx, gy", "return gy, gx"),
    (2, "descriptors.gradients:gradients", "KERNELS[kernel].T", "-KERNELS[kernel].T"),
    (3, "descriptors.orientation:magnitude", "np.hypot(gx, gy)", "abs(gx) + abs(gy)"),
    (3, "descriptors.orientation:orientation", "arctan2(gy, gx", "arctan2(gx, gy"),
    (3, "descriptors.orientation:orientation", "arctan2(gy, gx", "arctan2(-gy, gx"),
    (3, "descriptors.orientation:strongest_channel", "magnitude(gx, gy).argmax", "(gx + gy).argmax"),
    (4, "descriptors.cells:hard_votes", "bin_of_pixel), magnitude", "bin_of_pixel), 1"),
    (4, "descriptors.cells:hard_votes", "(y // height, x // width", "(x // width, y // height"),
    (4, "descriptors.cells:bin_edges", "angle_range(signed)", "360"),
    (4, "descriptors.cells:two_nearest", "1 - beyond), (lower.astype(int) + 1, beyond", "beyond), (lower.astype(int) + 1, 1 - beyond"),
    (4, "descriptors.cells:tally", " * of_bin", ""),
    (5, "descriptors.blocks:group_blocks", "::across, 0]", "::across, 0].swapaxes(2, 3)"),
    (5, "descriptors.blocks:normalize_blocks", "(-3, -2, -1)", "(-1,)"),
    (5, "descriptors.blocks:normalize_blocks", 'normalize_blocks(np.minimum(unit, CAP), "L2", epsilon)', "np.minimum(unit, CAP)"),
    (6, "reference.hog:hog_with_loops", "atan2(gy, gx)", "atan2(gx, gy)"),
    (6, "descriptors.pipeline:hog_steps", "orientation(gx, gy", "orientation(gy, gx"),
    (6, "descriptors.similarity:cosine_similarity", "length_a * length_b", "length_a * length_a"),
    (7, "descriptors.color:count_values", "image[..., c]", "image[..., 2 - c]"),
    (7, "descriptors.color:color_histogram", "counts[0].sum()", "counts.sum()"),
    (7, "descriptors.color:to_hsv", "[hue, saturation, value]", "[saturation, hue, value]"),
    (13, "detection.training:positive_crops", "[:, :, ::-1]", "[:, ::-1]"),
    (13, "descriptors.uoctti:directed_histograms", "signed=True", "signed=False"),
    (13, "descriptors.uoctti:block_factors", "np.square(undirected)", "undirected"),
    (13, "descriptors.uoctti:summarise_cells", "[..., :9] + directed", "[..., :9] - directed"),
    (13, "detection.template:Template.score_crops", "+ self.bias", "- self.bias"),
    (13, "detection.descent:descend_hinge", "labels * (hinge > 0)", "labels"),
    (13, "detection.descent:descend_hinge", "- lam * weights", "+ lam * weights"),
    (13, "detection.training:fit_svm", "fit(table, labels)", "fit(table, -labels)"),
    (14, "detection.template:correlate", "weights[down]", "weights[tall - 1 - down]"),
    (14, "detection.scanning:pyramid", "size *= scale_step", "size *= scale_step**2"),
    (14, "detection.scanning:scan_level", "np.divide(original, level.shape)", "np.divide(level.shape, original)"),
    (14, "detection.scanning:scan_level", " + template.bias", ""),
    (14, "detection.boxes:iou", "extent.clip(min=0)", "extent"),
    (14, "detection.boxes:iou", " - shared", ""),
    (14, "detection.boxes:best_first", "-scores", "scores"),
    (14, "detection.suppression:leaders_in_order", "> max_overlap", "< max_overlap"),
    (14, "reference.faces:detect", "CELL * column, CELL * row", "CELL * row, CELL * column"),
    (14, "reference.faces:iou", ".clip(min=0)", ""),
    ("14b", "reference.faces:average_precision", "envelope[is_right]", "precision[is_right]"),
    ("14b", "detection.scoring:match", "nearest not in found[:index]", "True"),
    ("14b", "detection.scoring:Curve.average_precision.fget", "self.envelope[", "self.precision["),
    (15, "detection.network:Network.outputs", "np.maximum(apply_layer(grids, layer), 0)", "apply_layer(grids, layer)"),
]  # fmt: skip


@contextmanager
def planted(step, right, wrong):
    """Change the function itself, so that every module which imported it has the mistake."""
    function = resolve_name(f"hogcourse.{step}")
    source = textwrap.dedent(inspect.getsource(function)).removeprefix("@property\n")
    head, found, tail = source.rpartition(right)
    if not found:
        raise LookupError(f"{step} no longer holds {right!r}")
    defined, original = {}, function.__code__
    source, name = head + wrong + tail, f"<{step}>"
    linecache.cache[name] = (len(source), None, source.splitlines(True), name)  # for show_source
    exec(compile(source, name, "exec"), function.__globals__, defined)
    function.__code__ = defined[function.__name__].__code__
    try:
        yield
    finally:
        function.__code__ = original


def first_error(key):
    """Run a lesson's cells until one raises, which is when nbval fails it."""
    namespace = {"__name__": "lesson", "display": lambda *shown: None}
    try:
        for cell in nbformat.read(course_notebooks(notebooks_folder())[key], 4).cells:
            if cell.cell_type == "code":
                exec(cell.source, namespace)
    except Exception as error:
        return repr(error)
    return None


if __name__ == "__main__":
    with redirect_stdout(sys.stderr):
        # The sound runs come first, so no wrong result is ever left in a cache for a later run.
        sound = {str(key): first_error(key) for key in dict.fromkeys(row[0] for row in MISTAKES)}
        errors = []
        for key, *mistake in MISTAKES:
            with planted(*mistake):
                errors.append(first_error(key))
    print(json.dumps({"sound": sound, "planted": errors}))
