"""Saving labels as COCO, which nearly every other tool reads."""

import json
import os
from pathlib import Path

from ..._support.storage import atomic_path, user_path
from .photos import Labels
from .placing import stored_shape


def write_coco(labels: Labels, path: str | os.PathLike[str]) -> Path:
    """Write one COCO file, which names each photo by its path from that file's folder."""
    target = user_path(path)
    images, annotations = [], []
    for number, photo in enumerate(labels.photos, 1):
        if not isinstance(photo.picture, str | os.PathLike):
            raise ValueError(f"{photo.name} is not a file, so no label file can name it; save it.")
        file = user_path(photo.picture)
        width, height = stored_shape(file)[0].tolist()
        name = Path(os.path.relpath(file, target.parent)).as_posix()
        images.append({"id": number, "file_name": name, "width": width, "height": height})
        for is_crowd, boxes in enumerate([photo.boxes, photo.ignored]):
            for x0, y0, x1, y1 in boxes.tolist():
                box = [round(value, 1) for value in (x0, y0, x1 - x0, y1 - y0)]
                facts = {"image_id": number, "category_id": 1, "bbox": box, "iscrowd": is_crowd}
                annotations.append({**facts, "area": round(box[2] * box[3], 1)})
    contents = {
        "images": images,
        "annotations": [{"id": number, **facts} for number, facts in enumerate(annotations, 1)],
        "categories": [{"id": 1, "name": labels.name}],
    }
    with atomic_path(target) as temporary:
        temporary.write_text(json.dumps(contents, indent=1), encoding="utf-8")
    return target
