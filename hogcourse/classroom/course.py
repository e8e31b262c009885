"""The instructor's folder: their own version of the assignments, which is never overwritten."""

import os
import runpy
import secrets
from pathlib import Path

import nbformat

from .._support.storage import atomic_path, notebooks_folder

CONFIG = "nbgrader_config.py"
SEED = "seed.txt"
_MAKER = "variants.py"


def set_up_course(folder: Path, seed: int | None = None, sources: Path | None = None) -> list[str]:
    """Add to `folder` whichever of the course's files it lacks, and say what was done.

    Parameters
    ----------
    folder : Path
        The course's folder.
    seed : int, optional
        Decides the assignments' rules. By default it is the folder's own, or a new secret one.
    sources : Path, optional
        A checkout's ``notebooks/assignments``. It is needed unless the package runs from one.
    """
    sources = _find_sources(sources)
    kept_seed = _read_seed(folder / SEED)
    if None not in (seed, kept_seed) and seed != kept_seed:
        raise ValueError(
            f"{folder} was made with another seed. Use a new folder for --seed {seed}."
        )
    if seed is None:
        seed = secrets.randbits(63) if kept_seed is None else kept_seed
    make_variant = runpy.run_path(str(sources / _MAKER))["make_variant"]

    news, files = [], {}
    if not os.path.lexists(folder / CONFIG):
        files[Path(CONFIG)] = (sources / CONFIG).read_text(encoding="utf-8")
    for source in sorted(sources.glob("[0-9]*/*.ipynb")):
        name, assignment = "source" / source.relative_to(sources), source.parent.name
        if os.path.lexists(folder / name):
            news.append(f"Kept your {name}")
        elif kept_seed is None and (folder / "release" / assignment).exists():
            news.append(f"Left out {name}: new rules would not fit the notebook in release/.")
        else:
            if kept_seed is None:
                files[Path(SEED)] = f"{seed}\n"
            files[name] = nbformat.writes(make_variant(source, seed)[0]) + "\n"
            # This is where a learning platform's zip goes, for `nbgrader zip_collect`.
            (folder / "downloaded" / assignment / "archive").mkdir(parents=True, exist_ok=True)

    for name, text in files.items():
        with atomic_path(folder / name) as temporary:
            temporary.write_text(text, encoding="utf-8")
        news.append(f"Added {name}")
    if kept_seed is None and any(line.startswith("Kept") for line in news):
        news.append(
            "The assignments that were kept have no seed, so their solutions may be the public "
            "ones. Use a new folder to get rules of your own."
        )
    if b"hogcourse.classroom" not in (folder / CONFIG).read_bytes():
        news.append(
            f"Your {CONFIG} lacks the course's safeguards. End it with the two lines "
            "`from hogcourse.classroom.settings import configure` and `configure(c)`."
        )
    return news


def _find_sources(given: Path | None) -> Path:
    if given:
        places = [given, given / "notebooks/assignments"]
        problem = f"{given} does not hold this release's assignments."
    else:
        places = [notebooks_folder() / "assignments"]
        problem = "The assignments hold their solutions, so the package is installed without them."
    for place in places:
        if (place / _MAKER).is_file():
            return place
    raise ValueError(
        f"{problem} Get a checkout of the hogcourse repository with `git clone`, "
        "and pass --sources CHECKOUT/notebooks/assignments."
    )


def _read_seed(path: Path) -> int | None:
    if not path.exists():
        return None
    try:
        return int(path.read_text(encoding="utf-8-sig"))
    except ValueError:
        raise ValueError(f"{path} should hold the course's seed, a whole number.") from None
