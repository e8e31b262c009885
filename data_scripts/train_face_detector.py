"""Rebuild the shipped face detector. Needs the ``deep`` extra, and 5 to 15 minutes of one core.

    python data_scripts/train_face_detector.py [OUT.npz]

It learns from the Caltech crops and the face-free scenes alone. The settings below were chosen on
every fourth test scene; this script reads no test scene's pixels or boxes into its training.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
import torch
import typer
from torch import nn
from tqdm.auto import trange

from hogcourse._support.batches import map_batches
from hogcourse.datasets.faces import load_faces
from hogcourse.detection.augmentation import restyle, vary_crops, vary_scene
from hogcourse.detection.detector import SHIPPED_DETECTOR, FaceDetector
from hogcourse.detection.network import Layer, Network
from hogcourse.detection.scanning import scan
from hogcourse.detection.template import Template, crop_features
from hogcourse.detection.training import fit_template, positive_crops, random_crops

WINDOW = (36, 36)
TEMPLATE_CELL, NETWORK_CELL = 6, 4
SCALE_STEP, CANDIDATE_THRESHOLD, THRESHOLD = 0.8, -0.75, 8.0
LAYERS = [(3, 32, 1), (3, 64, 2), (3, 96, 1)]  # size, templates and stride: 9×9 cells to 1×1
FACES_IN_A_BATCH, OTHERS_IN_A_BATCH = 80, 176

VARIED_FACES = 240_000
ROUNDS = [(4, 2_000), (26, 16_000)]  # passes over the face-free scenes, then steps of descent


def train_proposer(
    crops: np.ndarray, scenes: Sequence[np.ndarray], rng: np.random.Generator
) -> Template:
    """A forgiving template. It is not mined, because that loses the unusual faces first."""
    faces = positive_crops(crops, WINDOW)
    faces = np.concatenate([faces, [restyle(face, rng) for face in faces]])
    varied = [vary_scene(scene, rng) for scene in scenes]
    others = random_crops([*scenes, *varied], WINDOW, 60_000)
    return fit_template(faces, others, TEMPLATE_CELL, regularisation=1e-3)


def mine(
    scenes: Sequence[np.ndarray],
    passes: int,
    template: Template,
    network: Network | None,
    rng: np.random.Generator,
) -> np.ndarray:
    """The template's candidates in new variants of the scenes; mostly those that fool `network`."""

    def false_alarms(job: tuple[np.ndarray, np.random.Generator]) -> np.ndarray:
        scene, own_rng = job
        levels = scan(vary_scene(scene, own_rng), template, CANDIDATE_THRESHOLD, SCALE_STEP)
        crops = np.concatenate([np.empty((0, *WINDOW), np.uint8), *(c.crops() for c in levels)])
        if network is None:
            return crops
        chance = 0.03 + np.exp(0.7 * (network.score_crops(crops) + 2))
        return crops[own_rng.random(len(crops)) < chance]

    jobs = list(zip([*scenes] * passes, rng.spawn(passes * len(scenes)), strict=True))
    return np.concatenate(list(map_batches(false_alarms, jobs, "Mining", unit="scene")))


def new_model() -> nn.Sequential:
    """The network in the form that PyTorch trains."""
    parts: list[nn.Module] = []
    depth = 31
    for size, templates, stride in LAYERS:
        convolution = nn.Conv2d(depth, templates, size, stride, bias=False)
        parts += [convolution, nn.BatchNorm2d(templates), nn.ReLU()]
        depth = templates
    parts.insert(-3, nn.Dropout(0.1))
    return nn.Sequential(*parts, nn.Conv2d(depth, 1, 1)).to(memory_format=torch.channels_last)


def descend(
    model: nn.Sequential,
    faces: np.ndarray,
    others: np.ndarray,
    steps: int,
    rng: np.random.Generator,
) -> None:
    """Lower the logistic loss, a batch at a time."""
    model.train()
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, steps, pct_start=0.1)
    labels = torch.cat([torch.ones(FACES_IN_A_BATCH), torch.zeros(OTHERS_IN_A_BATCH)])
    for _ in trange(steps, desc="Training", disable=None):
        crops = np.concatenate(
            [rng.choice(faces, FACES_IN_A_BATCH), rng.choice(others, OTHERS_IN_A_BATCH)]
        )
        crops[::2] = crops[::2, :, ::-1]
        features = np.ascontiguousarray(crop_features(crops, NETWORK_CELL))
        scores = model(torch.from_numpy(features).permute(0, 3, 1, 2)).ravel()
        optimiser.zero_grad()
        nn.functional.binary_cross_entropy_with_logits(scores, labels).backward()
        optimiser.step()
        schedule.step()


def as_network(model: nn.Sequential) -> Network:
    """Fold each normalisation into its layer, and keep plain arrays: detecting needs no PyTorch."""
    parts, layers = list(model.eval()), []
    for part, following in zip(parts, [*parts[1:], None], strict=True):
        if isinstance(part, nn.Conv2d):
            layer = nn.utils.fuse_conv_bn_eval(part, following) if following else part
            weights = layer.weight.detach().numpy().transpose(2, 3, 1, 0).copy()
            layers.append(Layer(weights, layer.bias.detach().numpy().copy(), layer.stride[0]))
    return Network(tuple(layers), NETWORK_CELL)


def train(crops: np.ndarray, scenes: Sequence[np.ndarray], seed: int = 0) -> FaceDetector:
    """Train both stages."""
    rng = np.random.default_rng(seed)
    torch.manual_seed(seed)
    torch.set_num_threads(1)  # the same sums in the same order, whatever the number of cores
    template = train_proposer(crops, scenes, rng)
    faces = vary_crops(crops, VARIED_FACES, rng)
    # Heads upside down have a face's outline and texture, so the network must look inside.
    others = faces[: VARIED_FACES // 16, ::-1]
    model, network = new_model(), None
    for passes, steps in ROUNDS:
        others = np.concatenate([others, mine(scenes, passes, template, network, rng)])
        if network:
            # Restyling wipes out a few faces altogether; they would teach that any blob is one.
            scores = network.score_crops(faces)
            faces = faces[scores >= np.quantile(scores, 0.01)]
        descend(model, faces, others, steps, rng)
        network = as_network(model)
    return FaceDetector(template, network, SCALE_STEP, THRESHOLD, CANDIDATE_THRESHOLD)


def main(out: Annotated[Path, typer.Argument()] = SHIPPED_DETECTOR) -> None:
    """Train the two-stage face detector, and save it."""
    data = load_faces()
    train(data.crops, data.backgrounds).save(out)
    typer.echo(f"Wrote {out}. Score it with `hogcourse evaluate faces --model {out}`.")


if __name__ == "__main__":
    typer.run(main)
