"""No photo from a data set without a licence gets into the site.

The first tests try every way of showing one, in cells without the tag that clears them. The last
looks for the real photos in the built site's pictures, and so catches a tag that is wrong.
"""

import io
import zipfile

import joblib
import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from PIL import Image

from hogcourse.plots.panels import show_pictures

pytest.importorskip("mdit_py_plugins", reason="needs the site extra")
pytestmark = pytest.mark.slow

START = """
import base64, io, os
import matplotlib.pyplot as plt
import numpy as np
from IPython.display import HTML, SVG, Markdown, display
from matplotlib.offsetbox import AnnotationBbox, OffsetImage
from PIL import Image
from hogcourse import load_image
from hogcourse._support.storage import data_folder
from hogcourse.explorers import Explorer, Picture, View
from hogcourse.plots.panels import show_pictures
from hogcourse.plots.style import Figure
"""
LOAD = """
path = data_folder() / "{}" / "photo.png"
photo = load_image(path)
address = "data:image/png;base64," + base64.b64encode(path.read_bytes()).decode()
"""
SHOW = "show_pictures({'A photo': photo})"
WAYS = [
    SHOW,
    "plt.imshow(photo);",
    "f = Figure(); f.figimage(photo); f",
    "f = Figure(); f.subplots().pcolormesh(photo); f",
    "f = Figure(); f.subplots().inset_axes([0, 0, 1, 1]).imshow(photo); f",
    "f = Figure(); f.subplots().add_artist(AnnotationBbox(OffsetImage(photo), (0.5, 0.5))); f",
    "Explorer('An explorer', lambda: View([Picture('A photo', photo)]), {})",
    "Image.fromarray(photo)",
    "HTML(f'<img src=\"{address}\">')",
    "HTML(f'<div style=\"background: url({address})\"></div>')",
    "Markdown(f'![A photo]({address})')",
    "SVG(f'<svg><image href=\"{address}\"/></svg>')",
]


def cleared(source):
    return new_code_cell(source, metadata={"tags": ["no-dataset-photos"]})


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Run cells as a lesson, on data sets whose one photo is magenta. Return each cell's HTML, and
    whether any of its pictures holds that colour."""
    from builder.lessons import page_cells
    from builder.running import run_notebook

    for name in ("flowers17", "a_new_set", "blood_cells"):
        (tmp_path / "data" / name).mkdir(parents=True)
        Image.new("RGB", (40, 40), "magenta").save(tmp_path / "data" / name / "photo.png")
    (tmp_path / "pictures").mkdir()
    monkeypatch.setenv("HOGCOURSE_DATA", str(tmp_path / "data"))

    def shows_photo(html):
        paths = [path for path in tmp_path.glob("pictures/*") if path.name in html]
        pictures = [np.asarray(Image.open(path).convert("RGB"), dtype=int) for path in paths]
        is_magenta = [(abs(pixels - [255, 0, 255]) < 40).all(axis=2).any() for pixels in pictures]
        return "base64" in html or any(is_magenta)

    def run(*cells):
        cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in (START, *cells)]
        nbformat.write(new_notebook(cells=cells), tmp_path / "lesson.ipynb")
        shown = page_cells(run_notebook(tmp_path / "lesson.ipynb"), {}, tmp_path)[1:]
        return [(cell.outputs, shows_photo(cell.outputs)) for cell in shown]

    return run


def test_every_way_of_showing_a_photo_is_withheld_and_explained(publish):
    plot = "f = Figure(); f.subplots(subplot_kw={'xlabel': 'size', 'ylabel': 'AP'}).plot([1, 2]); f"
    blood, _, *rest, (plotted, _), (printed, _) = publish(
        LOAD.format("blood_cells") + SHOW,
        LOAD.format("flowers17"),
        *WAYS,
        *map(cleared, WAYS[:-1]),
        plot,
        "print(path)",
    )
    withheld, controls = rest[: len(WAYS)], rest[len(WAYS) :]
    assert blood[1]
    assert all(shows for _, shows in controls), "this test must be able to see a photo"
    assert not any(shows for _, shows in withheld)
    assert all("Oxford 17" in html and "no licence" in html for html, _ in withheld[:-1])
    assert 'alt="AP against size."' in plotted
    assert "licence" not in plotted
    assert "$HOGCOURSE_DATA/flowers17/photo.png" in printed


def test_practice_faces_unknown_sets_and_photos_from_a_cache_are_withheld(publish):
    magenta = "photo = np.full((9, 9, 3), (255, 0, 255), np.uint8)\n"
    before, listed, faces = publish(
        magenta + SHOW,
        "os.listdir(data_folder() / 'a_new_set')\n" + SHOW,
        "import skimage.data\nskimage.data.lfw_subset()\n" + SHOW,
    )
    assert [before[1], listed[1], faces[1]] == [True, False, False]
    assert "Labeled Faces in the Wild" in faces[0]


def test_the_site_holds_no_file_but_those_that_were_screened(site, pages):
    from builder import ROOT
    from builder.runtime import SAMPLES

    shown = {tag["src"].lstrip("./") for page in pages.values() for tag in page.select("img")}
    pictures = {".webp", ".png", ".jpg", ".jpeg", ".gif", ".svg"}
    for path in site.rglob("*"):
        name = path.relative_to(site).as_posix()
        if path.suffix in pictures:
            assert name in shown
            assert name.startswith(("pictures/", "assets/")) or (ROOT / name).is_file()
        elif path.suffix == ".npz":
            assert path.stem.split("-")[1] in set(SAMPLES) - {"daffodil"}
        elif path.suffix == ".ipynb":
            assert not any(cell.get("outputs") for cell in nbformat.read(path, 4).cells)
        elif path.suffix == ".html":
            assert "base64," not in path.read_text("utf-8")
    with zipfile.ZipFile(next(site.glob("runtime/*-hogcourse.zip"))) as package:
        others = [name for name in package.namelist() if not name.endswith((".py", ".js"))]
    assert others == ["hogcourse/pretrained/faces.npz"]


class Finder:
    """Finds a photo inside figures, at any size, by SIFT keypoints that agree on where it lies."""

    def __init__(self, figures):
        self.cv2 = pytest.importorskip("cv2", reason="needs the bench extra")
        found = [self.keypoints(Image.open(figure)) for figure in figures]
        self.owners = np.repeat(np.arange(len(found)), [len(places) for places, _ in found])
        self.places, self.features = map(np.concatenate, zip(*found, strict=True))
        self.cv2.setRNGSeed(0)
        self.index = self.cv2.flann_Index(self.features, {"algorithm": 1, "trees": 2})

    def keypoints(self, picture):
        points, features = self.cv2.SIFT_create().detectAndCompute(
            np.asarray(picture.convert("L")), None
        )
        places = np.float32([point.pt for point in points]).reshape(-1, 2)
        return places, features if points else np.zeros((0, 128), np.float32)

    def figures_showing(self, photo):
        picture = photo if isinstance(photo, Image.Image) else Image.open(photo)
        picture.thumbnail((144, 144), reducing_gap=1)
        places, features = self.keypoints(picture)
        if len(places) < 4:
            return []
        nearest, squared = (part[:, 0] for part in self.index.knnSearch(features, 1, params={}))
        # SIFT gives some places twice, with two directions. Each counts once.
        once = np.isin(np.arange(len(places)), np.unique(places, axis=0, return_index=True)[1])
        is_close, found = once & (squared < 150**2), []
        for figure in np.flatnonzero(np.bincount(self.owners[nearest[is_close]]) >= 5):
            pairs = is_close & (self.owners[nearest] == figure)
            there = self.places[nearest[pairs]]
            move, agree = self.cv2.estimateAffinePartial2D(places[pairs], there)
            is_upright = move is not None and abs(move[0, 1]) < 0.05 * move[0, 0]
            if is_upright and move[0, 0] > 0.2 and agree.sum() >= 5:
                found.append(figure)
        return found


def test_no_real_photo_is_found_in_the_sites_pictures(
    site, pages, real_flowers, real_faces, real_pedestrians
):
    from skimage.data import lfw_subset

    from hogcourse import load_image
    from hogcourse.plots.detection import mosaic

    sets = {
        "flowers": sorted(real_flowers.glob("jpg/*.jpg")),
        "pedestrians": sorted(real_pedestrians.glob("PNGImages/*.png")),
        "scenes": sorted(real_faces.glob("test_scenes/test_jpg/*.jpg")),
        "backgrounds": sorted(real_faces.glob("train_non_face_scenes/*.jpg")),
        "crops": sorted(real_faces.glob("caltech_faces/*/*.jpg")),
        "practice": [
            Image.fromarray(load_image(face)).resize((50, 50)) for face in lfw_subset()[:100]
        ],
    }
    # One figure for each set is planted among the site's, to show that the search would find it.
    planted = []
    for name, photos in sets.items():
        shown = {str(index): load_image(photo) for index, photo in enumerate(photos[:4])}
        if name in ("crops", "practice"):
            shown = {name: mosaic(np.stack([load_image(photo)[..., 0] for photo in photos[:32]]))}
        planted.append(io.BytesIO())
        show_pictures(shown).savefig(planted[-1], format="webp", dpi=144)
    published = [
        site / figure.img["src"].removeprefix("../")
        for path, page in pages.items()
        for figure in page.select("figure:not(:has(.withheld))")
        if path >= "notebooks/08" and not path.startswith("notebooks/project_1")
    ]
    assert len(published) > 8
    finder = Finder([*planted, *published])
    search = joblib.delayed(finder.figures_showing)
    for index, (name, photos) in enumerate(sets.items()):
        hits = joblib.Parallel(2, prefer="threads")(map(search, photos))
        found = {figure: photo for photo, each in zip(photos, hits, strict=True) for figure in each}
        assert index in found, f"the planted {name} were missed"
        leaks = {published[i - len(planted)].name: found[i] for i in found if i >= len(planted)}
        assert not leaks
