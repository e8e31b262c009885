"""Draw the chosen figures into a folder, and keep its index page and manifest true."""

import json
import platform
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from .._support.storage import atomic_path
from .._support.validation import one_of
from ..datasets.download import DataUnavailableError
from ..images import load_image
from ..plots.style import use_theme
from .catalogue import ANIMATED, NAMES, drawer, group_of
from .files import FORMATS, render_frames, save_animation, save_figure
from .index import SIGNATURE, index_page
from .inputs import Drawing, Inputs, describe_file

_PACKAGES = ("hogcourse", "matplotlib", "numba", "numpy", "pillow", "scikit-image", "scikit-learn")
_OTHERWISE = {"photo": " Or give --photo.", "detections": " Or give --scene."}


def write_figures(
    folder: Path,
    inputs: Inputs,
    names: Sequence[str] = NAMES,
    *,
    file_format: str = "png",
    dpi: int = 200,
    style: str = "light",
    announce: Callable[[Path], object] = lambda path: None,
) -> dict[str, str]:
    """Write figures, ``index.html`` and ``manifest.json``; `announce` hears of each figure's file.

    Figures that an earlier run left in the folder stay listed, each with its own settings.

    Returns
    -------
    dict
        For each figure whose data is missing, its name and the remedy.
    """
    one_of(file_format, FORMATS, "The format")
    (entries, ours), missing = _earlier_run(folder), {}
    _refuse_to_overwrite(folder, inputs, names, file_format, ours)
    # Refuse a bad picture now, not after minutes of other figures.
    if inputs.photo_path:
        _ = inputs.steps
    if inputs.scene_path:
        load_image(inputs.scene_path)
    settings = {"format": file_format, "dpi": dpi, "style": style}
    unavailable: dict[str, str] = {}
    with use_theme(style):
        for name in names:
            # Once a download has failed, do not wait for it again for each figure.
            source = _source_of(name, inputs)
            if source not in unavailable:
                try:
                    entries[name] = _write(drawer(name)(inputs), name, folder, settings)
                except DataUnavailableError as error:
                    unavailable[source] = str(error)
                else:
                    ours |= entries[name]["files"]
            if source in unavailable:
                hint = _OTHERWISE.get("photo" if group_of(name) == "steps" else name, "")
                missing[name] = unavailable[source] + hint
            # After every figure, so that an interrupted run leaves true lists.
            _write_lists(folder, entries, ours, missing)
            for file in [] if name in missing else entries[name]["files"]:
                announce(folder / file)
    return missing


def _refuse_to_overwrite(
    folder: Path, inputs: Inputs, names: Sequence[str], file_format: str, ours: dict[str, str]
) -> None:
    """Stop before any figure would replace an input, or a file that we did not write."""
    given = [path for path in (inputs.photo_path, inputs.scene_path) if path]
    for name in names:
        for path in filter(Path.exists, _paths(folder, name, file_format)):
            if any(map(path.samefile, given)):
                raise ValueError(
                    f"A figure would replace its own input, {path}; use another --out."
                )
            if path.name not in ours:
                raise ValueError(f"{path} is not ours to replace; move it, or use another --out.")


def _paths(folder: Path, name: str, file_format: str) -> list[Path]:
    """Where a figure goes, and where its animation does if it has one."""
    suffixes = [file_format, "gif"] if name in ANIMATED else [file_format]
    return [folder / f"{NAMES.index(name) + 1:02}-{name}.{suffix}" for suffix in suffixes]


def _source_of(name: str, inputs: Inputs) -> str:
    if group_of(name) == "steps":
        return "own" if inputs.photo_path else "flowers"
    return "own" if name == "detections" and inputs.scene_path else group_of(name)


def _write(drawing: Drawing, name: str, folder: Path, settings: dict[str, Any]) -> dict[str, Any]:
    """Save one figure, and return its entry in the manifest."""
    paths = _paths(folder, name, settings["format"])
    frames = render_frames(drawing.frames or [])
    save_figure(drawing.figure, paths[0], settings["dpi"])
    if frames:
        save_animation(frames, paths[1])
    return {
        "number": NAMES.index(name) + 1,
        "name": name,
        "caption": drawing.caption,
        "alt": drawing.alt,
        "files": {path.name: describe_file(path)["sha256"] for path in paths},
        "inputs": drawing.inputs,
        "settings": settings,
        "versions": {"python": platform.python_version()} | {p: version(p) for p in _PACKAGES},
    }


def _earlier_run(folder: Path) -> tuple[dict[str, dict[str, Any]], dict[str, str]]:
    """From our own manifest: the figures, and the files, that are still as we wrote them."""
    manifest = folder / "manifest.json"
    for path in (folder / "index.html", manifest):
        if path.exists() and f'"{SIGNATURE}"'.encode() not in path.read_bytes():
            raise ValueError(f"{path} is not ours to replace; choose another folder with --out.")
    try:
        earlier = json.loads(manifest.read_bytes()) if manifest.exists() else {"figures": []}
        written = dict(earlier.get("written", {}))
        for figure in earlier["figures"]:
            written |= figure["files"]
        ours = {
            name: digest
            for name, digest in written.items()
            if (folder / name).is_file() and describe_file(folder / name)["sha256"] == digest
        }
        return {f["name"]: f for f in earlier["figures"] if set(f["files"]) <= set(ours)}, ours
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError(f"{manifest} is damaged; delete it, or choose another folder.") from error


def _write_lists(
    folder: Path, entries: dict[str, dict[str, Any]], ours: dict[str, str], missing: dict[str, str]
) -> None:
    figures = [entries[name] for name in NAMES if name in entries]
    # The full messages name this machine's folders, and these two files may be published.
    reason = "Its data set was missing: run `hogcourse data`."
    reasons = {name: reason for name in missing if name not in entries}
    manifest = {"generator": SIGNATURE, "figures": figures, "missing": reasons, "written": ours}
    texts = {
        "manifest.json": json.dumps(manifest, indent=2) + "\n",
        "index.html": index_page(figures, reasons),
    }
    for name, text in texts.items():
        with atomic_path(folder / name) as temporary:
            temporary.write_bytes(text.encode(errors="replace"))
