"""Every explorer of the course, ready to show without running its lesson.

The pictures and names are the lessons' own, because they decide an explorer's size and speed.
Results that take long to compute are random stand-ins of the right shape.
"""

import inspect
import pkgutil
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import numpy as np

import hogcourse.explorers

EXPLORERS = {
    f"{module}.{name}": function
    for _, module, _ in pkgutil.iter_modules(hogcourse.explorers.__path__)
    for name, function in vars(import_module(f"hogcourse.explorers.{module}")).items()
    if name.startswith("explore_")
}


def cell_for(key):
    """The code that shows an explorer in a notebook."""
    return (
        f"import sys; sys.path.append({str(Path(__file__).parent)!r})\n"
        f"from course_explorers import build\nbuild({key!r})"
    )


def build(key):
    """Call an explorer's function. Each argument comes from the function below of the same name."""
    parameters = inspect.signature(EXPLORERS[key]).parameters.values()
    needed = [each.name for each in parameters if each.default is each.empty]
    if missing := [name for name in needed if name not in globals()]:
        raise LookupError(f"{key} needs {missing}; add a function for each to {__file__}.")
    special = SPECIAL.get(key, {})
    return EXPLORERS[key](*(special.get(name, globals()[name])() for name in needed))


def random():
    return np.random.default_rng(0)


@cache
def flowers():
    """Eight pictures of each kind, half for training and half for testing."""
    from hogcourse.datasets.collection import Split
    from hogcourse.datasets.flowers import lesson_flowers

    whole = lesson_flowers()[0]
    kinds = range(len(whole.class_names))
    pictures, labels = whole.take(np.ravel([np.flatnonzero(whole.labels == k)[:8] for k in kinds]))
    train, test = np.arange(len(labels)).reshape(-1, 2).T
    return replace(whole, pictures=pictures, labels=labels, splits=(Split(train, test, test),))


def dataset():
    return flowers().name


def results():
    from hogcourse.classification.results import Result

    asked = flowers().splits[0].test.repeat(15)
    truth, no = flowers().labels[asked], np.zeros(len(asked), bool)
    guessed = np.where(correct(len(asked)), truth, random().permutation(truth))
    titles = ("Shape and colour", "Shape alone", "Colour alone")
    return [Result(title, dataset(), 0 * asked, asked, truth, guessed, no, no) for title in titles]


def correct(count=1020):
    return random().random(count) < 0.5


def seen():
    return np.arange(1020) >= 136


def sweep():
    from hogcourse.classification.tuning import SETTINGS

    accuracies = random().uniform(0.4, 0.5, (len(SETTINGS), 3)).tolist()
    return dict(zip(SETTINGS, accuracies, strict=True))


def tables():
    features = random().random((3, len(flowers().labels), 9))
    return dict(zip(("HOG", "Colour", "DINOv2"), features, strict=True))


def model():
    from hogcourse.classification.models import load_classifier

    return load_classifier()


@cache
def data():
    """A tenth or so of the faces' set."""
    from hogcourse.datasets.practice_faces import faces_for_a_lesson

    whole = faces_for_a_lesson()[0]
    parts = {"crops": 500, "backgrounds": 30, "scenes": 16}
    return replace(whole, **{name: getattr(whole, name)[:count] for name, count in parts.items()})


@cache
def detector():
    from hogcourse.detection.experiments import classic_detector

    return classic_detector(data(), cell_size=6, mining_rounds=0)


def template():
    return detector().template


def trials():
    from hogcourse.detection.experiments import training_size_trials

    return training_size_trials(data(), steps=3)


def my_hog():
    return import_module("hogcourse.exercises.project_1").my_hog


def describe():
    return import_module("hogcourse.exercises.project_2").describe


def own_model():
    from hogcourse.descriptors.preprocessing import centre_square, resize

    pictures, labels = flowers().take(flowers().splits[0].train[::2])
    rows = [describe()(resize(centre_square(hogcourse.load_image(each)), 96)) for each in pictures]
    untrained = import_module("hogcourse.exercises.project_2").make_model()
    return untrained.fit(rows, np.array(flowers().class_names)[labels])


def picture():
    return "flower"


def detect():
    return lambda grey: detector().detect(grey, threshold=-1)


@cache
def streets():
    from hogcourse.datasets.practice_objects import people_for_a_lesson

    whole = people_for_a_lesson()
    return whole._replace(held_out=replace(whole.held_out, photos=whole.held_out.photos[:12]))


@cache
def test():
    from hogcourse.detection.ablation import cut_windows

    return cut_windows(streets().held_out, background=200)


def people_trials():
    from hogcourse.detection.ablation import Variant

    people, background = map(len, test())
    scores = random().normal(size=(3, people + background))
    names = ("the paper's HOG", "no Gaussian window", "no overlap")
    return {
        name: Variant(people_template(), own[:people] + 3, own[people:])
        for name, own in zip(names, scores, strict=True)
    }


def people_template():
    from hogcourse.detection.objects.stages import Linear

    return Linear(random().normal(0, 0.05, 3780), np.array(-1.0))


def people_detector():
    return hogcourse.Detector.load("people")


def marks():
    from hogcourse.detection.objects.assessment import assess

    return assess(people_detector(), streets().held_out)


_SCRATCH = TemporaryDirectory()


def drawn():
    from hogcourse.datasets.labels.drawn import DrawnLabels

    return DrawnLabels(mkdtemp(dir=_SCRATCH.name), "person", streets().held_out)


SPECIAL = {
    "projects.explore_your_classifier": {"model": own_model},
    "lesson16.explore_person_score": {"template": people_template},
    "lesson16.explore_ablation": {"trials": people_trials},
    "lesson16.explore_detector": {"detector": people_detector},
}
"""Arguments that differ from those of the same name in other explorers."""
