"""``Detector`` beside dlib's trainer and OpenCV's people detector. Needs the ``bench`` extra.

python benchmarks/objects.py [training] [people] [memory]
"""

import multiprocessing
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import joblib
import numpy as np
from PIL import Image
from threadpoolctl import threadpool_limits
from timing import peak_gigabytes, print_head, print_row

from hogcourse import Detector, load_image
from hogcourse.datasets.blood_cells import load_blood_cells
from hogcourse.datasets.pedestrians import load_pedestrians
from hogcourse.detection.boxes import Detections
from hogcourse.detection.objects.assessment import Assessment, assess
from hogcourse.detection.objects.geometry import around, centres, sizes


def cpu_seconds(function, *arguments):
    start = time.process_time()
    return function(*arguments), time.process_time() - start


def average_precision(labels, found):
    return f"{Assessment(labels.photos, found, 0).average_precision:.3f}"


def train_dlib(labels):
    """With its defaults and mirror images. It needs boxes of one shape, so they get the median."""
    import dlib

    options = dlib.simple_object_detector_training_options()
    options.add_left_right_image_flips, options.num_threads = True, 1
    aspect = np.median(np.divide(*sizes(labels.boxes).T))
    images, rectangles = [load_image(photo.picture) for photo in labels.photos], []
    for photo in labels.photos:
        boxes = around(centres(photo.boxes), sizes(photo.boxes)[:, 1:] * (aspect, 1))
        # A single box that is too small for its window would make it refuse the whole set.
        boxes = boxes[sizes(boxes).prod(axis=1) > 0.75 * options.detection_window_size]
        rectangles.append([dlib.rectangle(*box) for box in boxes.round().astype(int).tolist()])
    if not any(rectangles):
        return None
    return dlib.train_simple_object_detector(images, rectangles, options)


def detect_dlib(detector, photo):
    import dlib

    run = dlib.fhog_object_detector.run_multiple
    found, scores, _ = run([detector], load_image(photo.picture), 0, -1.0)
    boxes = [(r.left(), r.top(), r.right() + 1, r.bottom() + 1) for r in found]
    return Detections(np.reshape(boxes, (-1, 4)), np.array(scores))


def training():
    tasks = {"People": (load_pedestrians("Penn"), load_pedestrians("Fudan"))}
    for name, label in {"White cells": "WBC", "Platelets": "Platelets"}.items():
        tasks[name] = load_blood_cells(label, "train", 20), load_blood_cells(label, "test")
    Detector.train([(np.eye(64), [[8, 8, 40, 40]])])  # This loads the compiled loops.
    columns = "AP", "Seconds", "Seconds without held-out fits", "dlib's AP", "dlib's seconds"
    print_head("Training, one thread", *columns)
    for name, (train, test) in tasks.items():
        ours, seconds = cpu_seconds(Detector.train, train)
        _, one_fit = cpu_seconds(partial(Detector.train, hold_out=False), train)
        theirs, their_seconds = cpu_seconds(train_dlib, train)
        peer = "the boxes are too small", ""
        if theirs:
            found = [detect_dlib(theirs, photo) for photo in test.photos]
            peer = average_precision(test, found), f"{their_seconds:.1f}"
        ap = assess(ours, test).average_precision
        print_row(name, f"{ap:.3f}", f"{seconds:.1f}", f"{one_fit:.1f}", *peer)


def detect_opencv(hog, image, border=0):
    """A `border` lets its window fit round people who are nearly as tall as the photo."""
    padded = (
        np.pad(image, [(border, border), (border, border), (0, 0)], "edge") if border else image
    )
    found, scores = hog.detectMultiScale(padded)
    corners, size = np.hsplit(np.reshape(found, (-1, 4)).astype(float), 2)
    # In its window of 64×128, a person is 96 pixels tall. Penn's people are then about 36 wide.
    boxes = around(corners + size / 2 - border, size * (36 / 64, 96 / 128))
    return Detections(boxes, np.ravel(scores)).take(np.argsort(-np.ravel(scores)))


def people():
    import cv2

    cv2.setNumThreads(1)
    hog, test = cv2.HOGDescriptor(), load_pedestrians("Fudan")
    hog.setSVMDetector(hog.getDefaultPeopleDetector())
    detectors = {
        "OpenCV, defaults": partial(detect_opencv, hog),
        "OpenCV, with a border of 48 pixels": partial(detect_opencv, hog, border=48),
        "hogcourse, shipped": partial(Detector.load("people").detect, threshold=None),
    }
    images = [load_image(photo.picture) for photo in test.photos]
    # They take turns, so that a busy spell slows both alike. The first turn only warms them up.
    turns = [[cpu_seconds(d, image) for d in detectors.values()] for image in images[:1] + images]
    print_head("People in 74 photos, one thread", "AP", "Milliseconds a photo", "Times as fast")
    spent = [np.mean([turn[index][1] for turn in turns[1:]]) for index in range(len(detectors))]
    for index, name in enumerate(detectors):
        ap = average_precision(test, [turn[index][0] for turn in turns[1:]])
        print_row(name, ap, f"{1e3 * spent[index]:.1f}", f"{spent[0] / spent[index]:.1f}")


def train_on_large(pairs):
    start = time.perf_counter()
    detector = Detector.train(pairs)
    seconds = time.perf_counter() - start
    return f"{detector.held_out.average_precision:.2f}", f"{seconds:.0f}", f"{peak_gigabytes():.2f}"


def memory():
    """Street photos enlarged to 4000×3000. The set has too few, so some are also mirrored."""
    photos = [*load_pedestrians("Penn").photos, *load_pedestrians("Fudan").photos]
    print_head("Photos of 12 megapixels", "Held-out AP", "Seconds, all cores", "Peak GB")
    with TemporaryDirectory() as folder:
        pairs = []
        for number, photo in enumerate((photos * 2)[:200]):
            picture = Image.fromarray(load_image(photo.picture))
            boxes = photo.boxes * np.tile(np.divide((4000, 3000), picture.size), 2)
            if number >= len(photos):
                picture = picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
                boxes = boxes[:, [2, 1, 0, 3]] * (-1, 1, -1, 1) + (4000, 0, 4000, 0)
            pairs.append((Path(folder, f"{number}.jpg"), boxes))
            picture.resize((4000, 3000), Image.Resampling.NEAREST).save(pairs[-1][0])
        for count in (50, 200):
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                print_row(count, *process.submit(train_on_large, pairs[:count]).result())


if __name__ == "__main__":
    parts = sys.argv[1:] or ["training", "people", "memory"]
    with threadpool_limits(1), joblib.parallel_config(n_jobs=1):
        if "training" in parts:
            training()
        if "people" in parts:
            people()
    if "memory" in parts:
        memory()
