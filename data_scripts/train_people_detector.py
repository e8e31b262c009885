"""Rebuild the shipped people detector from the 96 Penn photos, and score it on the 74 from Fudan.

It uses the defaults of ``hogcourse train-detector``, and then widens the range of sizes.
"""

from dataclasses import replace

from hogcourse import Detector
from hogcourse.datasets.copies import Album
from hogcourse.datasets.pedestrians import load_pedestrians
from hogcourse.detection.objects.assessment import assess
from hogcourse.detection.objects.detector import SHIPPED_PEOPLE

if __name__ == "__main__":
    detector = Detector.train(load_pedestrians("Penn"))
    print(f"Held out from Penn: {detector.held_out}")
    # Penn's photos are mostly wide. In a tall photo, a person can be half as tall again.
    sizes = replace(detector.sizes, largest=1.5 * detector.sizes.largest)
    # The photos are not ours to pass on, so the file keeps their digests, but no sketches.
    replace(detector, sizes=sizes, learnt=Album(detector.learnt.digests)).save(SHIPPED_PEOPLE)
    print(f"Fudan: {assess(Detector.load('people'), load_pedestrians('Fudan'))}")
