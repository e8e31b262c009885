"""The flower recipes' speed: python benchmarks/flowers.py (needs the real data; 3 minutes)."""

import time
import warnings

import joblib
import numpy as np
import skimage.feature
import skimage.transform
from PIL import Image
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import RidgeCV
from sklearn.mixture import GaussianMixture
from timing import milliseconds, peak_gigabytes, print_head, print_row

from hogcourse import make_classifier
from hogcourse.classification.encoders import sample_blocks
from hogcourse.classification.models import load_classifier, name_picture
from hogcourse.classification.recipes import article_features
from hogcourse.classification.ridge import solve_ridge
from hogcourse.classification.vocabulary import fit_mixture, main_directions, memberships
from hogcourse.datasets.flowers import load_flowers
from hogcourse.datasets.samples import load_sample


def library_recipe(path):
    """The article's 8,868 numbers from its libraries, without the glyphs that it also draws."""
    image = np.asarray(Image.open(path).convert("RGB"))
    resized = skimage.transform.resize(image, (256, 256))
    shape = skimage.feature.hog(resized, 9, (16, 16), (2, 2), channel_axis=-1)
    counts = [np.histogram(image[..., channel], 256, (0, 256))[0] for channel in range(3)]
    return np.concatenate([shape, *(each / each.sum() for each in counts)])


def timed(function):
    """The result, the seconds on the clock, and the seconds of this process's CPU time."""
    wall, cpu = time.perf_counter(), time.process_time()
    return function(), time.perf_counter() - wall, time.process_time() - cpu


def features(paths):
    cores, ours = joblib.cpu_count(), article_features()
    print_head(f"Article's features, {len(paths):,} files", "Libraries (s)", "Ours (s)", "Ratio")
    for workers in sorted({1, cores}):
        # Processes, because the libraries hold the GIL for part of their work.
        with joblib.Parallel(workers) as parallel:
            parallel(map(joblib.delayed(library_recipe), paths[: 4 * workers]))
            theirs, slow, _ = timed(lambda: parallel(map(joblib.delayed(library_recipe), paths)))
        with joblib.parallel_config(n_jobs=workers):
            ours.transform(paths[: 4 * workers])
            table, fast, _ = timed(lambda: ours.transform(paths))
        np.testing.assert_allclose(table, theirs, atol=1e-5)
        print_row(f"{workers} core(s)", f"{slow:.1f}", f"{fast:.1f}", f"{slow / fast:.1f}×")


def one_split(flowers):
    train, _, test = flowers.splits[0]
    model = make_classifier("fisher")
    score, wall, cpu = timed(lambda: model.fit(*flowers.take(train)).score(*flowers.take(test)))
    print_head("`fisher`, split 1", "Seconds", "CPU seconds", "Peak memory (GB)")
    print_row(f"{score:.1%} right", f"{wall:.0f}", f"{cpu:.0f}", f"{peak_gigabytes():.1f}")


def against_scikit_learn(flowers):
    """Our ridge and our mixture beside the library's, on tables of the `fisher` recipe's sizes."""
    pictures = flowers.take(flowers.splits[0].train[::4])[0]
    blocks = np.concatenate([sample_blocks(picture)[0] for picture in pictures])
    mean, directions = main_directions(blocks, 80)
    blocks = (blocks - mean) @ directions
    mixture, gaussians = fit_mixture(blocks, 64), GaussianMixture(64, covariance_type="diag")
    gaussians.set_params(max_iter=12, tol=0, init_params="random_from_data", random_state=0)
    X = np.random.default_rng(0).standard_normal((680, 40_960), np.float32) / 200
    targets = np.eye(17)[np.arange(680) % 17]
    pairs = {
        "Ridge with leave-one-out scores, 680 × 40,960": (
            lambda: RidgeCV([0.03], store_cv_results=True).fit(X, targets),
            lambda: solve_ridge(X, targets, 0.03),
        ),
        f"Fitting 64 Gaussians to {len(blocks):,} blocks, 12 rounds": (
            lambda: gaussians.fit(blocks),
            lambda: fit_mixture(blocks, 64),
        ),
        "Sharing out 2,000 blocks, 100 times": (
            lambda: [gaussians.predict_proba(blocks[:2000]) for _ in range(100)],
            lambda: [memberships(blocks[:2000], mixture) for _ in range(100)],
        ),
    }
    print_head("Step", "scikit-learn (CPU s)", "Ours (CPU s)", "Ratio")
    for title, pair in pairs.items():
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            slow, fast = (timed(function)[2] for function in pair)
        print_row(title, f"{slow:.2f}", f"{fast:.2f}", f"{slow / fast:.1f}×")


def one_photo():
    model, photo = load_classifier(), Image.fromarray(load_sample("flower"))
    print_head("Naming one photo", "Milliseconds")
    for size in [(160, 107), (640, 427), (8660, 5773)]:
        pixels = np.array(photo.resize(size))
        (taken,) = milliseconds(lambda pixels=pixels: name_picture(model, pixels))
        print_row(f"an array of {size[0]} × {size[1]}", f"{taken:.0f}")


if __name__ == "__main__":
    oxford = load_flowers()
    one_split(oxford)  # first, so that the peak memory is its own
    features(oxford.pictures)
    against_scikit_learn(oxford)
    one_photo()
