"""Small drawn photos with known boxes, and their labels in each tool's format."""

import json
from xml.sax.saxutils import escape, quoteattr

import numpy as np
from PIL import Image, ImageDraw


def draw_arrow(pen, box, colour, *, left=True):
    x0, y0, x1, y1 = box
    shape = [(0, 0.5), (0.5, 0), (0.5, 0.3), (1, 0.3), (1, 0.7), (0.5, 0.7), (0.5, 1)]
    points = [(x0 + (x if left else 1 - x) * (x1 - x0), y0 + y * (y1 - y0)) for x, y in shape]
    pen.polygon(points, colour)


def arrow_photo(seed, *, decoy="disc"):
    """A 200×120 photo of two left arrows and a decoy, and the arrows' boxes."""
    rng = np.random.default_rng(seed)
    noise = rng.integers(90, 200, (6, 10, 3), dtype=np.uint8)
    picture = Image.fromarray(noise).resize((200, 120), Image.Resampling.BICUBIC)
    pen, boxes = ImageDraw.Draw(picture), []
    for number, column in enumerate(rng.permutation(3)):
        width = rng.integers(36, 52)
        x, y = 66 * column + rng.integers(2, 12), rng.integers(4, 76)
        box = [x, y, x + width, y + width * 3 // 4]
        if number < 2:
            draw_arrow(pen, box, "navy")
            boxes.append(box)
        elif decoy == "disc":
            pen.ellipse(box, "navy")
        else:
            draw_arrow(pen, box, "navy", left=False)
    return np.array(picture), np.array(sorted(boxes), float)


def mirrored(pixels, boxes):
    width = pixels.shape[1]
    return pixels[:, ::-1], boxes[:, [2, 1, 0, 3]] * (-1, 1, -1, 1) + (width, 0, width, 0)


def brightened(pixels, boxes, factor=1.3):
    return (pixels * factor).clip(0, 255).astype(np.uint8), boxes


def panned(pixels, boxes, frames=8, step=3):
    """The frames of a clip in which the camera moves right by `step` pixels at a time."""
    width = pixels.shape[1] - step * (frames - 1)
    return [
        (pixels[:, x : x + width], (boxes - (x, 0, x, 0)).clip(0, (width, len(pixels)) * 2))
        for x in range(0, step * frames, step)
    ]


def write_labels(folder, style, photos, label="arrow"):
    """Save ``{file name: (pixels, boxes)}`` as a tool would, and return the folder."""
    folder.mkdir(parents=True, exist_ok=True)
    images, annotations, imglab = [], [], ""
    for number, (name, (pixels, boxes)) in enumerate(photos.items()):
        Image.fromarray(pixels).save(folder / name)
        (height, width), stem = pixels.shape[:2], name.rpartition(".")[0]
        rows = np.reshape(boxes, (-1, 4)).astype(int).tolist()
        if style == "voc":
            (folder / f"{stem}.xml").write_text(voc_text(name, width, height, rows, label), "utf-8")
        elif style == "yolo":
            shares = np.reshape(rows, (-1, 4)) / [width, height, width, height]
            lines = [f"0 {(a + c) / 2} {(b + d) / 2} {c - a} {d - b}" for a, b, c, d in shares]
            (folder / f"{stem}.txt").write_text("\n".join(lines))
            (folder / "classes.txt").write_text(label, "utf-8")
        elif style == "labelme":
            shapes = [{"label": label, "points": [r[2:], r[:2]]} for r in rows]
            facts = {"imagePath": name, "imageWidth": width, "imageHeight": height}
            (folder / f"{stem}.json").write_text(json.dumps({"shapes": shapes, **facts}))
        images.append({"id": number, "file_name": name, "width": width, "height": height})
        imglab += f"<image file={quoteattr(name)}>"
        for a, b, c, d in rows:
            annotations.append({"image_id": number, "category_id": 7, "bbox": [a, b, c - a, d - b]})
            imglab += f"<box left='{a}' top='{b}' width='{c - a}' height='{d - b}'>"
            imglab += f"<label>{escape(label)}</label></box>"
        imglab += "</image>"
    if style == "coco":
        classes = [{"id": 0, "name": "unused"}, {"id": 7, "name": label}]
        contents = {"images": images, "annotations": annotations, "categories": classes}
        (folder / "labels.json").write_text(json.dumps(contents, indent=1))
    elif style == "imglab":
        (folder / "labels.xml").write_text(f"<dataset><images>{imglab}</images></dataset>", "utf-8")
    return folder


def voc_text(name, width, height, boxes, label="arrow"):
    objects = "".join(
        f"<object><name>{escape(label)}</name><difficult>0</difficult><bndbox><xmin>{a + 1}</xmin>"
        f"<ymin>{b + 1}</ymin><xmax>{c}</xmax><ymax>{d}</ymax></bndbox></object>\n"
        for a, b, c, d in boxes
    )
    return (
        f"<annotation>\n<filename>{escape(name)}</filename><path>C:\\old\\{escape(name)}</path>\n"
        f"<size><width>{width}</width><height>{height}</height></size>\n{objects}</annotation>\n"
    )
