"""The real data sets: what each holds, who made it, and where it is served."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Part:
    """The `count` files in `folder` whose names match the glob `pattern`."""

    folder: str
    pattern: str
    count: int = 1


@dataclass(frozen=True)
class Download:
    """One file to fetch, with the MD5 of its bytes where its server keeps them stable."""

    url: str
    md5: str | None = None


@dataclass(frozen=True)
class Dataset:
    """A data set, and how to recognise a true copy of it.

    Attributes
    ----------
    name : str
        Its folder's name inside the data folder.
    parts : tuple of Part
        The files that the course uses. Nothing else is taken from an archive.
    digest : str
        What `contents.digest` gives for those files.
    mirrors : tuple of tuple of Download
        Places to try in turn. Each lists the files that together make up the set.
    """

    name: str
    title: str
    credit: str
    megabytes: int
    parts: tuple[Part, ...]
    digest: str
    mirrors: tuple[tuple[Download, ...], ...]


def _on_github(repository: str, commit: str) -> tuple[Download]:
    """GitHub builds these archives on demand, so only the files inside have a stable checksum."""
    return (Download(f"https://github.com/{repository}/archive/{commit}.zip"),)


FLOWERS = Dataset(
    name="flowers17",
    title="Oxford 17 Category Flowers",
    credit="Nilsback and Zisserman, 2006",
    megabytes=60,
    parts=(Part("jpg", "image_????.jpg", 1360), Part("", "datasplits.mat")),
    digest="e061475feac4b80b1000e828df33a271d876427110da2f1cd0db0155a5ea34ab",
    mirrors=tuple(
        (
            Download(f"{site}/datasplits.mat", "4828cddfd0d803c5abbdebcb1e148a1e"),
            Download(f"{site}/17flowers.tgz", "b59a65d8d1a99cd66944d474e1289eab"),
        )
        for site in (
            "https://www.robots.ox.ac.uk/~vgg/data/flowers/17",
            "https://thor.robots.ox.ac.uk/flowers/17",
        )
    ),
)

FACES = Dataset(
    name="faces",
    title="Faces and scenes",
    credit="Caltech 10,000 Web Faces, SUN, Wu et al. and CMU+MIT, as prepared by James Hays",
    megabytes=100,
    parts=(
        Part("caltech_faces/Caltech_CropFaces", "*.jpg", 6713),
        Part("train_non_face_scenes", "*.jpg", 274),
        Part("test_scenes/test_jpg", "*.jpg", 130),
        Part("test_scenes", "ground_truth_bboxes.txt"),
    ),
    digest="b1c9da17293ad0dd323deeb1a298c5fa22b30376a674c663ceaf89b0904d8d99",
    mirrors=(
        _on_github("aayush-k/Face-Detection", "60aaa5f2c7ffac8ba986d7a538976adeb3ad7b89"),
        _on_github(
            "gary30404/Face-detection-with-a-sliding-window",
            "3f28c656c485df53405c70aaf0cfaaca7bf6be05",
        ),
    ),
)

PEDESTRIANS = Dataset(
    name="pedestrians",
    title="Penn-Fudan pedestrians",
    credit="Wang, Shi, Song and Shen, 2007",
    megabytes=50,
    parts=(Part("PNGImages", "*Ped?????.png", 170), Part("Annotation", "*Ped?????.txt", 170)),
    digest="c44f39352cf174eb93b42113c44783371a4339df0dfbb0206c225607ea1d8512",
    mirrors=(
        (Download("https://www.cis.upenn.edu/~jshi/ped_html/PennFudanPed.zip"),),
        _on_github("swallan/PennFudanPed", "ec1d4583fb436b14e2062587c8b28a5018668a5e"),
    ),
)

BLOOD_CELLS = Dataset(
    name="blood_cells",
    title="BCCD blood cells",
    credit="The BCCD data set (Shenggan/BCCD_Dataset), MIT licence",
    megabytes=10,
    parts=(
        Part("JPEGImages", "BloodImage_*.jpg", 364),
        Part("Annotations", "BloodImage_*.xml", 364),
        Part("ImageSets/Main", "*.txt", 4),
        Part("", "LICENSE"),
    ),
    digest="ff42f006fb303601a9896750ada30cc30c6503146ca9946d1547dba3562413a0",
    mirrors=(_on_github("Shenggan/BCCD_Dataset", "d272fb14cdff6e473fafeeeba32aba5f560e9e43"),),
)

DATASETS = {dataset.name: dataset for dataset in (FLOWERS, FACES, PEDESTRIANS, BLOOD_CELLS)}


def find_dataset(name: str) -> Dataset:
    """The data set called `name`; "flowers" is short for "flowers17"."""
    key = "flowers17" if name == "flowers" else name
    if key not in DATASETS:
        raise ValueError(f"There is no data set called {name!r}. Use {', '.join(DATASETS)}.")
    return DATASETS[key]
