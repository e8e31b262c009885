"""The face detector beside OpenCV's and dlib's. Needs the face data and the ``bench`` extra.

python benchmarks/faces.py
"""

import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import cv2
import dlib
import numpy as np
from threadpoolctl import threadpool_limits
from timing import peak_gigabytes, print_head, print_row

from hogcourse import FaceDetector
from hogcourse.datasets.faces import load_faces
from hogcourse.datasets.samples import load_sample
from hogcourse.descriptors.preprocessing import resize
from hogcourse.detection.scoring import score_detections
from hogcourse.detection.suppression import suppress


def timed(function, clock=time.process_time):
    start = clock()
    return function(), clock() - start


def widened(boxes, factor):
    """The peers' boxes are tighter than the set's, so we grow them about their centres."""
    boxes = np.reshape(boxes, (-1, 4)).astype(float)
    margin = (factor - 1) / 2 * (boxes[:, 2:] - boxes[:, :2])
    return boxes + np.hstack([-margin, margin])


def haar(cascade, image):
    found, neighbours = cascade.detectMultiScale2(image, scaleFactor=1.1, minNeighbors=1)
    boxes = [(x, y, x + width, y + height) for x, y, width, height in found]
    return widened(boxes, 1.3), np.ravel(neighbours)


def dlib_hog(detector, image):
    found, scores, _ = detector.run(image, 2, -1.0)
    return widened([(r.left(), r.top(), r.right() + 1, r.bottom() + 1) for r in found], 1.4), scores


def compare_detectors(data):
    cascade = cv2.CascadeClassifier(cv2.data.haarcascades + "haarcascade_frontalface_alt2.xml")
    detectors = {
        "OpenCV Haar `alt2`, scale 1.1": partial(haar, cascade),
        "dlib HOG, upsampled twice": partial(dlib_hog, dlib.get_frontal_face_detector()),
        "hogcourse, shipped": partial(FaceDetector.pretrained().detect, threshold=None),
    }
    found, seconds = {name: [] for name in detectors}, dict.fromkeys(detectors, 0.0)
    for detect in detectors.values():
        detect(data.scenes[0].image)
    for scene in data.scenes:  # in turns, so that a busy spell slows them all alike
        for name, detect in detectors.items():
            result, spent = timed(partial(detect, scene.image))
            found[name].append(result)
            seconds[name] += spent
    print_head("130 scenes, one thread", "AP", "AP at IoU 0.5", "Seconds", "Times Haar's speed")
    truths, haar_seconds = [scene.boxes for scene in data.scenes], next(iter(seconds.values()))
    for name, spent in seconds.items():
        ap = [score_detections(found[name], truths, iou).average_precision for iou in (0.3, 0.5)]
        print_row(
            name, f"{ap[0]:.3f}", f"{ap[1]:.3f}", f"{spent:.1f}", f"{haar_seconds / spent:.1f}"
        )


def compare_suppression():
    print_head("Suppression of 10,000 boxes", "OpenCV NMSBoxes, ms", "hogcourse, ms")
    rng = np.random.default_rng(0)
    for name, spread in {"scattered": 4000, "crowded": 500, "in one heap": 20}.items():
        corners, sizes = rng.uniform(0, spread, (10_000, 2)), rng.uniform(36, 150, (10_000, 1))
        scores = rng.uniform(0.01, 1, 10_000).astype(np.float32)
        theirs = partial(cv2.dnn.NMSBoxes, np.hstack([corners, sizes, sizes]), scores, 0, 0.3)
        ours = partial(suppress, np.hstack([corners, corners + sizes]), scores, by_centre=False)
        print_row(
            name, *(f"{1e3 * min(timed(f)[1] for _ in range(5)):.1f}" for f in (theirs, ours))
        )


def detect_large(across):
    """A photo tiled from one-megapixel pictures, so that detail grows with the size."""
    tile = resize(load_sample("astronaut"), 1000)
    detector, photo = FaceDetector.pretrained(), np.tile(tile, (*across, 1))
    detector.detect(tile)
    with threadpool_limits(1):
        found, seconds = timed(partial(detector.detect, photo))
    return photo.size // 3_000_000, len(found.boxes), f"{seconds:.2f}", f"{peak_gigabytes():.2f}"


def train_classic():
    data = load_faces()
    _, seconds = timed(partial(FaceDetector.train, data.crops, data.backgrounds), time.perf_counter)
    return "cells of 6, one round of mining", f"{seconds:.1f}", f"{peak_gigabytes():.2f}"


def in_a_new_process(function, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(function, *arguments).result()


if __name__ == "__main__":
    print_head("Megapixels (one face in each)", "Faces found", "Seconds", "Peak GB")
    for tiles in [(1, 1), (3, 4), (6, 8)]:
        print_row(*in_a_new_process(detect_large, tiles))
    print_head("Training the classic detector", "Seconds", "Peak GB")
    print_row(*in_a_new_process(train_classic))
    cv2.setNumThreads(1)
    with threadpool_limits(1):
        compare_suppression()
        compare_detectors(load_faces())
