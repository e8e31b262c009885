"""``hogcourse detect``: find the faces in photos."""

import json
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .errors import USER_ERRORS, report

if TYPE_CHECKING:
    import numpy as np


def detect(
    photos: Annotated[
        list[Path], typer.Argument(metavar="PHOTO...", help="Picture files.", readable=False)
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of text.")] = False,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER", help="Write copies with the boxes drawn. Overwrites nothing."
        ),
    ] = None,
    threshold: Annotated[
        float | None,
        typer.Option(help="The least score; lower finds more faces and more mistakes."),
    ] = None,
    model: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A saved detector, instead of the shipped one."),
    ] = None,
) -> None:
    """Find faces. Boxes are x0 y0 x1 y1 in the upright picture, from 0, with exclusive ends."""
    from dataclasses import replace

    from .._support.batches import map_batches
    from ..detection.detector import FaceDetector
    from ..images import load_image

    detector = FaceDetector.load(model) if model else FaceDetector.pretrained()
    if threshold is not None:
        detector = replace(detector, threshold=threshold)
    if out:
        out.mkdir(parents=True, exist_ok=True)

    def examine(photo: Path) -> dict[str, Any]:
        result: dict[str, Any] = {"file": str(photo)}
        try:
            image = load_image(photo)
            boxes, scores = detector.detect(image)
            result["faces"] = [
                {"box": box, "score": round(score, 3)}
                for box, score in zip(boxes.tolist(), scores.tolist(), strict=True)
            ]
            if out:
                result["copy"] = str(_write_copy(image, boxes, out, photo))
        except USER_ERRORS as error:
            result["error"] = error
        return result

    results = []
    for result in map_batches(examine, photos, "Detecting", batch_size=1):
        results.append(result)
        if "faces" in result and not as_json:
            typer.echo(_as_text(result))
        if "error" in result:
            report(result["error"])
    if as_json:
        typer.echo(json.dumps(results, default=str))
    if any("error" in result for result in results):
        raise typer.Exit(1)


def _as_text(result: dict[str, Any]) -> str:
    faces = result["faces"]
    heading = f"{typer.format_filename(result['file'])}: {len(faces)} face{'s' * (len(faces) != 1)}"
    lines = [f"  {' '.join(map(str, face['box']))}  score {face['score']:.2f}" for face in faces]
    copy = [f"  drawn in {typer.format_filename(result['copy'])}"] if "copy" in result else []
    return "\n".join([heading, *lines, *copy])


def _write_copy(image: "np.ndarray", boxes: "np.ndarray", folder: Path, photo: Path) -> Path:
    """Write an annotated copy under a name that is still free, and return its path."""
    from PIL import Image

    from .._support.storage import atomic_path
    from ..plots.detection import annotate

    suffix = ".png" if photo.suffix.lower() == ".png" else ".jpg"
    for number in count(1):
        path = folder / f"{photo.stem}-faces{f'-{number}' if number > 1 else ''}{suffix}"
        try:
            path.touch(exist_ok=False)  # claims the name, even against another thread
            break
        except FileExistsError:
            continue
    try:
        with atomic_path(path) as temporary:
            Image.fromarray(annotate(image, boxes)).save(temporary, quality=92, compress_level=1)
    except BaseException:
        path.unlink()
        raise
    return path
