"""Rebuild the shipped face detector. Needs the ``deep`` extra, and about twenty minutes.

    python data_scripts/train_face_detector.py [OUT.npz]

It learns from the Caltech crops and the face-free scenes alone. The settings below were chosen on
every fourth test scene; this script reads no test scene's pixels or boxes into its training.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
import torch
import typer
from face_variations import cut_edges, surround, turn_head, vary_scene
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image
from torch import nn

from hogcourse._support.batches import map_batches
from hogcourse._support.progress import progress
from hogcourse.datasets.faces import load_faces
from hogcourse.descriptors.preprocessing import resize
from hogcourse.detection.augmentation import reframe, restyle
from hogcourse.detection.cascade import VERIFIER_SIDE, cascade_levels, merge, propose
from hogcourse.detection.detector import SHIPPED_DETECTOR, FaceDetector
from hogcourse.detection.frames import cut_out
from hogcourse.detection.network import Layer, Network, describe_crops
from hogcourse.detection.scanning import scan
from hogcourse.detection.template import Template, crop_features
from hogcourse.detection.training import fit_svm, random_crops

WINDOW, CELL = 24, 4
PATCH = WINDOW + 2 * CELL  # In a scan, a window's HOG also depends on the cells round it.
SCALE_STEP, CANDIDATE_THRESHOLD, THRESHOLD = 0.8, 0.1, 7.0
MINING_THRESHOLD = -0.1  # The networks also learn from windows that the template just rejects.

# Each layer's size, number of templates and stride.
NETWORK_LAYERS = [(6, 64, 1), (1, 64, 1)]
VERIFIER_LAYERS = [(2, 48, 1), (2, 80, 2), (2, 96, 1), (3, 128, 1)]

# Each round's passes over the face-free scenes, and its steps of gradient descent.
NETWORK_ROUNDS = [(1, 2_500), (8, 24_000)]
VERIFIER_ROUNDS = [(5, 2_000), (24, 20_000)]
FACES_IN_A_BATCH, OTHERS_IN_A_BATCH = 96, 160

Rng = np.random.Generator


class Faces(NamedTuple):
    """``(N, S, S)`` badly framed faces, and the ``(N, 4)`` corrections that would frame them."""

    crops: np.ndarray
    corrections: np.ndarray


def make_faces(
    crops: np.ndarray,
    scenes: Sequence[np.ndarray],
    corrections: np.ndarray,
    finish: Callable[[np.ndarray, np.ndarray, Rng], np.ndarray],
    rng: Rng,
) -> Faces:
    """Make a face for each correction: set it in a backdrop, and `finish` it."""
    backdrops = random_crops(scenes, (108, 108), 5_000, int(rng.integers(1 << 30)))
    made = []
    with progress("Varying faces", len(corrections), "face") as bar:
        for crop, correction in zip(cycle(crops), corrections):
            face = turn_head(crop, rng) if rng.random() < 0.35 else crop
            made.append(finish(surround(face, rng.choice(backdrops), rng), correction, rng))
            bar.update()
    return Faces(np.stack(made), corrections.astype(np.float32))


def as_window(picture: np.ndarray, correction: np.ndarray, rng: Rng) -> np.ndarray:
    """A face as the scan meets it: 24 pixels wide, with a cell of its surroundings."""
    large = reframe(picture, correction, PATCH * 36 // WINDOW, rng)
    if rng.random() < 0.6:
        return resize(restyle(large, rng), PATCH)
    return restyle(resize(large, PATCH), rng)


def as_cut_out(picture: np.ndarray, correction: np.ndarray, rng: Rng) -> np.ndarray:
    """A face as the verifier meets it. A small one has been enlarged, and is blurred by that."""
    crop = reframe(picture, correction, VERIFIER_SIDE, rng)
    if rng.random() < 0.5:
        return restyle(crop, rng)
    small = int(rng.integers(19, 33))
    crop = (
        resize(restyle(crop, rng), small)
        if rng.random() < 0.6
        else restyle(resize(crop, small), rng)
    )
    return np.array(Image.fromarray(crop).resize((VERIFIER_SIDE,) * 2, Image.Resampling.BILINEAR))


def window_faces(crops: np.ndarray, scenes: Sequence[np.ndarray], rng: Rng) -> Faces:
    """Faces for the first two stages: up to a cell off centre, and tilted by up to 45°."""
    count = 200_000
    corrections = rng.uniform(-1, 1, (count, 4)) * [0.14, 0.14, 0.2, np.radians(45)]
    corrections[: count // 3, 3] /= 3  # Most faces are nearly upright.
    return make_faces(crops, scenes, rng.permutation(corrections), as_window, rng)


def cut_out_faces(crops: np.ndarray, scenes: Sequence[np.ndarray], rng: Rng) -> Faces:
    """Faces for the verifier, with the small errors that the second stage leaves."""
    corrections = rng.normal(0, [0.04, 0.04, 0.08, np.radians(9)], (300_000, 4))
    return make_faces(crops, scenes, corrections, as_cut_out, rng)


def window_features(patches: np.ndarray) -> np.ndarray:
    """The HOG of each patch's window, without the cells round it."""
    return crop_features(patches, CELL)[:, 1:-1, 1:-1]


def at_the_edge(crops: np.ndarray, frame: int, rng: Rng) -> np.ndarray:
    """Put one crop in seven at the edge of a photo, or in a close-up, which cuts all four sides."""
    chosen = rng.random(len(crops)) < 1 / 7
    count, border = chosen.sum(), (crops.shape[1] - frame) // 2
    cuts = rng.integers(0, frame // 5 + 1, (count, 4)) + border
    cuts *= rng.random((count, 4)) < rng.choice([0.3, 1], (count, 1))
    crops = crops.copy()
    crops[chosen] = cut_edges(crops[chosen], cuts)
    return crops


def train_template(faces: Faces, scenes: Sequence[np.ndarray], rng: Rng) -> Template:
    """A lenient template. It is not mined, because that loses the unusual faces first."""
    is_near = (np.abs(faces.corrections) < [0.095, 0.095, 0.14, np.radians(38)]).all(axis=1)
    varied = [vary_scene(scene, rng) for scene in scenes]
    others = random_crops([*scenes, *varied], (PATCH, PATCH), 60_000)
    crops = at_the_edge(np.concatenate([faces.crops[is_near], others]), WINDOW, rng)
    table = np.concatenate(
        [window_features(part).reshape(len(part), -1) for part in np.array_split(crops, 200)]
    )
    weights, bias = fit_svm(table, np.repeat([1, -1], [is_near.sum(), len(others)]), 3e-4)
    return Template(weights.reshape(WINDOW // CELL, WINDOW // CELL, -1), bias, CELL)


def is_hard(scores: np.ndarray, rng: Rng) -> np.ndarray:
    """Choose most of the negatives that fool a network, and a few of the rest."""
    return rng.random(len(scores)) < 0.03 + np.exp(0.7 * (scores.clip(max=0) + 2))


def false_windows(
    scene: np.ndarray, rng: Rng, network: Network | None, template: Template
) -> np.ndarray:
    """Patches round the windows that the template lets through."""
    patches = [np.empty((0, PATCH, PATCH), np.uint8)]
    for found in scan(scene, template, MINING_THRESHOLD, SCALE_STEP):
        places = found.places
        if network:
            places = places[is_hard(network.score_features(found.features()) - 1, rng)]
        views = sliding_window_view(np.pad(found.pixels, CELL, "edge"), (PATCH, PATCH))
        patches.append(views[tuple(places.T * CELL)])
    return np.concatenate(patches)


def false_cut_outs(
    scene: np.ndarray, rng: Rng, verifier: Network | None, template: Template, network: Network
) -> np.ndarray:
    """What the first two stages hand to the verifier, and their near misses too."""
    levels = cascade_levels(scene, template, SCALE_STEP)
    frames, _ = merge(*propose(levels, template, MINING_THRESHOLD, network), least=0.03)
    crops = cut_out(levels, frames, VERIFIER_SIDE)
    return crops[is_hard(verifier.score_crops(crops) + 1.5, rng)] if verifier else crops


def mine(
    scenes: Sequence[np.ndarray],
    passes: int,
    false_alarms: Callable[..., np.ndarray],
    network: Network | None,
    rng: Rng,
) -> np.ndarray:
    """Collect negatives from new variants of the scenes, mostly those that fool `network`."""

    def search(job: tuple[np.ndarray, Rng]) -> np.ndarray:
        scene, own_rng = job
        return false_alarms(vary_scene(scene, own_rng), own_rng, network)

    jobs = list(zip([*scenes] * passes, rng.spawn(passes * len(scenes)), strict=True))
    return np.concatenate(list(map_batches(search, jobs, "Mining", unit="scene")))


def new_model(depth: int, layers: list[tuple[int, int, int]]) -> nn.Sequential:
    """A network in the form that PyTorch trains. It ends in a score and a correction."""
    torch.manual_seed(0)
    torch.set_num_threads(1)  # The sums then come in the same order, whatever the number of cores.
    parts: list[nn.Module] = []
    for size, templates, stride in layers:
        convolution = nn.Conv2d(depth, templates, size, stride, bias=False)
        parts += [convolution, nn.BatchNorm2d(templates), nn.ReLU()]
        depth = templates
    return nn.Sequential(*parts, nn.Conv2d(depth, 5, 1)).to(memory_format=torch.channels_last)


def descend(
    model: nn.Sequential,
    describe: Callable[[np.ndarray, Rng], np.ndarray],
    faces: Faces,
    others: np.ndarray,
    steps: int,
    rng: Rng,
) -> None:
    """Lower the log loss of the scores and the error of the corrections, a batch at a time."""
    model.train()
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, steps, pct_start=0.1)
    labels = torch.cat([torch.ones(FACES_IN_A_BATCH), torch.zeros(OTHERS_IN_A_BATCH)])
    with progress("Training", steps) as bar:
        for _ in range(steps):
            chosen = rng.integers(len(faces.crops), size=FACES_IN_A_BATCH)
            crops = np.concatenate([faces.crops[chosen], rng.choice(others, OTHERS_IN_A_BATCH)])
            wanted = faces.corrections[chosen]
            crops[::2] = crops[::2, :, ::-1]
            wanted[::2] *= [-1, 1, 1, -1]
            features = torch.from_numpy(np.ascontiguousarray(describe(crops, rng)))
            with torch.autocast("cpu", torch.bfloat16):
                outputs = model(features.permute(0, 3, 1, 2)).flatten(1).float()
            errors = outputs[:FACES_IN_A_BATCH, 1:] - torch.from_numpy(wanted)
            loss = nn.functional.binary_cross_entropy_with_logits(outputs[:, 0], labels)
            optimiser.zero_grad()
            (loss + errors.abs().mean(dim=0) @ torch.tensor([0.6, 0.6, 0.4, 0.3])).backward()
            optimiser.step()
            schedule.step()
            bar.update()


def as_network(model: nn.Sequential) -> Network:
    """Fold each normalisation into its layer, and keep plain arrays: detecting needs no PyTorch."""
    parts, layers = list(model.eval()), []
    for part, following in zip(parts, [*parts[1:], None], strict=True):
        if isinstance(part, nn.Conv2d):
            layer = nn.utils.fuse_conv_bn_eval(part, following) if following else part
            weights = layer.weight.detach().numpy().transpose(2, 3, 1, 0).copy()
            layers.append(Layer(weights, layer.bias.detach().numpy().copy(), layer.stride[0]))
    return Network(tuple(layers), CELL)


def describe_windows(patches: np.ndarray, rng: Rng) -> np.ndarray:
    """What the second stage reads."""
    return window_features(at_the_edge(patches, WINDOW, rng))


def describe_cut_outs(crops: np.ndarray, rng: Rng) -> np.ndarray:
    """What the verifier reads."""
    return describe_crops(at_the_edge(crops, VERIFIER_SIDE, rng), CELL, 35)


def train_network(
    faces: Faces, scenes: Sequence[np.ndarray], template: Template, rng: Rng
) -> Network:
    """Train the second stage against what the template lets through."""
    model, network, others = new_model(31, NETWORK_LAYERS), None, faces.crops[:0]
    for passes, steps in NETWORK_ROUNDS:
        mined = mine(scenes, passes, partial(false_windows, template=template), network, rng)
        others = np.concatenate([others, mined])
        descend(model, describe_windows, faces, others, steps, rng)
        network = as_network(model)
    return as_network(model)


def train_verifier(
    faces: Faces, scenes: Sequence[np.ndarray], template: Template, network: Network, rng: Rng
) -> Network:
    """Train the third stage against what the first two let through."""
    false_alarms = partial(false_cut_outs, template=template, network=network)
    # Heads upside down have a face's outline and texture, so the verifier must look inside.
    others = faces.crops[: len(faces.crops) // 16, ::-1]
    model, verifier = new_model(35, VERIFIER_LAYERS), None
    for passes, steps in VERIFIER_ROUNDS:
        others = np.concatenate([others, mine(scenes, passes, false_alarms, verifier, rng)])
        if verifier:
            # Restyling wipes out a few faces altogether; they would teach that any blob is one.
            scores = verifier.score_crops(faces.crops)
            faces = Faces(*(part[scores >= np.quantile(scores, 0.025)] for part in faces))
        descend(model, describe_cut_outs, faces, others, steps, rng)
        verifier = as_network(model)
    return as_network(model)


def train(crops: np.ndarray, scenes: Sequence[np.ndarray]) -> FaceDetector:
    """Train the three stages in turn."""
    rng = np.random.default_rng  # Each step has a seed of its own, so it can be repeated alone.
    faces = window_faces(crops, scenes, rng(0))
    template = train_template(faces, scenes, rng(1))
    network = train_network(faces, scenes, template, rng(2))
    faces = cut_out_faces(crops, scenes, rng(3))
    verifier = train_verifier(faces, scenes, template, network, rng(4))
    return FaceDetector(template, network, SCALE_STEP, THRESHOLD, CANDIDATE_THRESHOLD, verifier)


def main(out: Annotated[Path, typer.Argument()] = SHIPPED_DETECTOR) -> None:
    """Train the three-stage face detector, and save it."""
    data = load_faces()
    train(data.crops, data.backgrounds).save(out)
    typer.echo(f"Wrote {out}. Score it with `hogcourse evaluate faces --model {out}`.")


if __name__ == "__main__":
    typer.run(main)
