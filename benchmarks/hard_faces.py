"""How many faces the shipped detector keeps when they are shrunk, tilted or cropped.

python benchmarks/hard_faces.py [DETECTOR.npz]

The faces are those that the shipped detector finds unchanged, or those that DETECTOR finds.
"""

import sys
from pathlib import Path

from timing import print_head, print_row

from hogcourse import FaceDetector
from hogcourse.datasets.faces import load_faces

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from face_changes import CHANGES, faces_found, scores_after

if __name__ == "__main__":
    data, shipped = load_faces(), FaceDetector.pretrained()
    first = FaceDetector.load(sys.argv[1]) if sys.argv[1:] else shipped
    sets = [faces_found(first, scenes) for scenes in (data.tuning_scenes, data.held_out_scenes)]
    print_head("Faces kept", f"Tuning, of {len(sets[0])}", f"Held out, of {len(sets[1])}")
    for name, change in CHANGES.items():
        kept = [scores_after(change, shipped, faces) >= shipped.threshold for faces in sets]
        print_row(name, *(f"{each.mean():.1%}" for each in kept))
