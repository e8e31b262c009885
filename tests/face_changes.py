"""Harder versions of a face: smaller, tilted, or in close-up. The benchmark uses them too."""

from functools import partial

import numpy as np
from PIL import Image

from hogcourse.detection.boxes import iou
from hogcourse.detection.scoring import match


def faces_found(detector, scenes):
    """Each face that a detector finds by default, as its picture and the detector's box."""
    faces = []
    for scene in scenes:
        boxes = detector.detect(scene.image).boxes
        faces += [(scene.image, box) for box in boxes[match(boxes, scene.boxes) >= 0]]
    return faces


def with_surroundings(image, box):
    """The part of a picture within one side of a box, and the box's place in that part."""
    side = box[2] - box[0]
    left, top = np.maximum(box[:2] - side, 0)
    part = Image.fromarray(image[top : box[3] + side, left : box[2] + side])
    return part, box - [left, top, left, top]


def shrunk(image, box, side=24):
    part, box = with_surroundings(image, box)
    scale = side / max(box[2:] - box[:2])
    return part.resize([round(n * scale) for n in part.size], Image.Resampling.LANCZOS), box * scale


def tilted(image, box, degrees):
    part, box = with_surroundings(image, box)
    centre = tuple((box[:2] + box[2:]) / 2)
    return part.rotate(degrees, Image.Resampling.BICUBIC, center=centre), box


def close_up(image, box):
    trim = (box[2:] - box[:2]) / 8
    part = Image.fromarray(image).crop((*box[:2] + trim, *box[2:] - trim))
    return part, [0, 0, *part.size]


CHANGES = {
    "shrunk to 24 pixels": shrunk,
    "tilted 30° left": partial(tilted, degrees=30),
    "tilted 30° right": partial(tilted, degrees=-30),
    "cropped to three quarters": close_up,
}


def scores_after(change, detector, faces):
    """Each face's best score after a change, or minus infinity if no box is on it."""
    scores = []
    for face in faces:
        picture, box = change(*face)
        found = detector.detect(np.array(picture), threshold=None)
        scores.append(found.scores[iou([box], found.boxes)[0] >= 0.3].max(initial=-np.inf))
    return np.array(scores)
