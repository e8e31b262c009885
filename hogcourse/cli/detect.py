"""``hogcourse detect``: find faces, people or your own object in photos."""

import json
import re
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .._support.storage import user_path
from .._support.wording import counted
from .errors import USER_ERRORS, report

if TYPE_CHECKING:
    import numpy as np

# It is text, not a path, so that ./people names a file and people names the shipped detector.
ModelName = Annotated[
    str, typer.Option(metavar="FILE", help='A saved detector, or "faces" or "people".')
]
Smallest = Annotated[
    float | None, typer.Option(metavar="PIXELS", help="Look for objects from this height up.")
]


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
        typer.Option(help="The least score; lower finds more objects and more mistakes."),
    ] = None,
    model: ModelName = "faces",
    smallest: Smallest = None,
) -> None:
    """Find faces, people or your own object.

    Boxes are x0 y0 x1 y1 in the upright picture, counted from 0, with exclusive ends.
    """
    from dataclasses import replace

    from .._support.batches import map_batches
    from ..detection.detector import FaceDetector
    from ..detection.objects.detector import Detector
    from ..images import load_image

    detector = replace(Detector.load(model), smallest=smallest)
    kind = "faces" if isinstance(detector, FaceDetector) and detector.name == "face" else "objects"
    # The name comes from a file, and must not lead a copy out of its folder.
    tag = kind if kind == "faces" else re.sub(r"\W+", "-", detector.name)[:40].strip("-") or kind
    if threshold is not None:
        detector = replace(detector, threshold=threshold)
    if out:
        out = user_path(out)
        out.mkdir(parents=True, exist_ok=True)

    def examine(photo: Path) -> dict[str, Any]:
        result: dict[str, Any] = {"file": str(photo)}
        if kind == "objects":
            result["name"] = detector.name
        try:
            image = load_image(photo)
            boxes, scores = detector.detect(image)
            result[kind] = [
                {"box": box, "score": round(score, 3)}
                for box, score in zip(boxes.tolist(), scores.tolist(), strict=True)
            ]
            if out:
                result["copy"] = str(_write_copy(image, boxes, out, photo, tag))
        except USER_ERRORS as error:
            result["error"] = error
        return result

    results = []
    for result in map_batches(examine, photos, "Detecting", batch_size=1):
        results.append(result)
        if kind in result and not as_json:
            typer.echo(_as_text(result, kind))
        if "error" in result:
            report(result["error"])
    if as_json:
        typer.echo(json.dumps(results, default=str))
    if any("error" in result for result in results):
        raise typer.Exit(1)


def _as_text(result: dict[str, Any], kind: str) -> str:
    found, name = result[kind], result.get("name", "face")
    # We know the plurals of our own names, but not of a user's.
    total = counted(len(found), name) if name in ("face", "object") else f"{len(found)} × {name}"
    heading = f"{typer.format_filename(result['file'])}: {total}"
    lines = [f"  {' '.join(map(str, one['box']))}  score {one['score']:.2f}" for one in found]
    copy = [f"  drawn in {typer.format_filename(result['copy'])}"] if "copy" in result else []
    return "\n".join([heading, *lines, *copy])


def _write_copy(
    image: "np.ndarray", boxes: "np.ndarray", folder: Path, photo: Path, tag: str
) -> Path:
    """Write an annotated copy under a name that is still free, and return its path."""
    from PIL import Image

    from .._support.storage import atomic_path
    from ..plots.detection import annotate

    suffix = ".png" if photo.suffix.lower() == ".png" else ".jpg"
    picture = Image.fromarray(annotate(image, boxes))
    for number in count(1):
        path = folder / f"{photo.stem}-{tag}{f'-{number}' if number > 1 else ''}{suffix}"
        if not (path.exists() or path.is_symlink()):
            with suppress(FileExistsError):  # another thread may take the name meanwhile
                with atomic_path(path, overwrite=False) as temporary:
                    picture.save(temporary, quality=92, compress_level=1)
                break
    return path
