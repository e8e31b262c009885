"""`hog` beside OpenCV and scikit-image: time on one thread, and peak memory."""

import tracemalloc
from functools import partial

import cv2
import numpy as np
import skimage.feature
from PIL import Image
from threadpoolctl import threadpool_limits
from timing import milliseconds, print_head, print_row

from hogcourse import HOGExtractor, hog
from hogcourse.datasets.samples import load_sample

SIZES = [(64, 128, 8), (256, 256, 16), (256, 256, 8), (1920, 1072, 8), (4000, 3000, 8)]


def photo(width, height, mode):
    """Tiled, not enlarged: a blurred picture would have easy, small gradients."""
    tiles = np.tile(load_sample("temple"), (8, 7, 1))[100 : 100 + height, 100 : 100 + width]
    return np.array(Image.fromarray(tiles).convert(mode))


def ours_and_theirs(image, cell):
    axis = -1 if image.ndim == 3 else None
    return [
        partial(function, image, 9, (cell, cell), (2, 2), channel_axis=axis)
        for function in (hog, skimage.feature.hog)
    ]


def peak_megabytes(function):
    tracemalloc.start()
    function()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main():
    cv2.setNumThreads(1)
    print_head("8-bit picture", "Cell", "`hog`, ms", "OpenCV, ms", "scikit-image, ms")
    for width, height, cell in SIZES:
        for name, mode in (("grey", "L"), ("colour", "RGB")):
            image, square = photo(width, height, mode), (cell, cell)
            opencv = cv2.HOGDescriptor((width, height), (2 * cell, 2 * cell), square, square, 9)
            ours, scikit = ours_and_theirs(image, cell)
            time, *others = milliseconds(ours, partial(opencv.compute, image), scikit)
            peers = [f"{other:,.2f} ({other / time:.1f}×)" for other in others]
            print_row(f"{width}×{height} {name}", cell, f"{time:.3g}", *peers)

    print_head("Other input, 256×256, cell 8", "Ours, ms", "scikit-image, ms")
    colour, large = photo(256, 256, "RGB") / 255, photo(640, 480, "RGB")
    for name, functions in {
        "float64 grey": ours_and_theirs(photo(256, 256, "L") / 255, 8),
        "float64 colour": ours_and_theirs(colour, 8),
        "`HOGExtractor`, resizing from 640×480": [
            partial(HOGExtractor(cell_size=8).extract_features, large),
            lambda: ours_and_theirs(skimage.transform.resize(large, (256, 256)), 8)[1](),
        ],
    }.items():
        time, other = milliseconds(*functions)
        print_row(name, f"{time:.3g}", f"{other:.1f} ({other / time:.0f}×)")

    print_head("Peak memory, 4000×3000", "`hog`, MB", "scikit-image, MB")
    grey, colour = photo(4000, 3000, "L"), photo(4000, 3000, "RGB")
    for name, image in {
        "grey": grey,
        "colour": colour,
        "`uint16` colour": colour * np.uint16(257),
    }.items():
        ours_and_theirs(image[:64], 8)[0]()  # compiling is not counted
        peaks = map(peak_megabytes, ours_and_theirs(image, 8))
        print_row(name, *(f"{peak:,.0f}" for peak in peaks))


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
