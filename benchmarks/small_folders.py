"""What models of small folders decline: python benchmarks/small_folders.py [--tuning]

Settings were chosen on the rows and the unrelated photos that --tuning gives. Without it, the
folders are other draws, the fresh flowers are test pictures, and the photos are from other sets.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import skimage.data
from timing import print_head, print_row

from hogcourse.classification.training import train_on_folder
from hogcourse.datasets.download import dataset_folder
from hogcourse.datasets.flowers import load_flowers

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from picture_folders import blanks, digits, fixed_camera, letters, relit, save_folder

BRIGHTNESSES = (0.7, 0.9, 1.0, 1.2)


def flowers(kinds, each, tuning):
    oxford = load_flowers()
    train, validation, test = oxford.splits[0]

    def first(part, count):
        chosen = np.concatenate([part[oxford.labels[part] == kind][:count] for kind in kinds])
        return [(oxford.name_of(index), oxford.pictures[index]) for index in chosen]

    if tuning:
        return first(train, each), first(validation, 36 // len(kinds))
    return first(train[::-1], each), first(test, 60 // len(kinds))


def folders(tuning):
    seed, starts = (0, (0, 130, 520)) if tuning else (10, (1030, 1330))
    yield "Letters on paper", letters(60, seed), letters(60, seed + 1)
    yield "Letters on paper", letters(15, seed + 2), letters(60, seed + 3)
    for start in starts:  # the set is ordered by writer, so the fresh digits are other people's
        yield "Digits", digits(100, start), digits(100, start + 300)
    yield "A fixed view", fixed_camera(30, seed), fixed_camera(60, seed + 1)
    draws = [[0, 9, 16], [1, 10], [3, 5, 6, 13], [2, 7, 12], [4, 8, 11, 14, 15]]
    if not tuning:
        rng = np.random.default_rng(0)
        draws = [rng.choice(17, len(kinds), replace=False) for kinds in draws]
    for kinds in draws:
        yield f"{len(kinds)} kinds of flower", *flowers(kinds, 40 // len(kinds), tuning)


def unrelated_photos(tuning):
    streets, faces = dataset_folder("pedestrians") / "PNGImages", dataset_folder("faces")
    if tuning:
        scenes = sorted(faces.glob("train_non_face_scenes/*.jpg"))
        return sorted(streets.glob("Penn*"))[::4] + scenes[::9]
    scenes = sorted(faces.glob("test_scenes/test_jpg/*.jpg"))
    return [*sorted(streets.glob("Fudan*")), *scenes[::5], skimage.data.astronaut()]


def measure(learnt, fresh, strangers):
    with tempfile.TemporaryDirectory() as folder:
        training = train_on_folder(save_folder(Path(folder), learnt))

    def named(pictures):
        return training.model[-1].is_known(training.model[0].transform(pictures))

    members = [named([relit(picture, light) for _, picture in fresh]) for light in BRIGHTNESSES]
    shares = [f"{known.mean():.0%}" for known in [*members, named(strangers)]]
    return len(learnt), training.recipe, *shares, named(blanks()).sum()


if __name__ == "__main__":
    is_tuning = "--tuning" in sys.argv
    photos, lights = unrelated_photos(is_tuning), [f"At {light:.0%}" for light in BRIGHTNESSES]
    print_head("Folder", "Pictures", "Recipe", *lights, f"{len(photos)} unrelated", "Blanks")
    for title, *sets in folders(is_tuning):
        print_row(title, *measure(*sets, photos))
