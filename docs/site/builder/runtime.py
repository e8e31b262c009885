"""The files that make a page live: Pyodide, NumPy, the package, the samples and the scripts."""

import hashlib
import io
import json
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from hogcourse.datasets.samples import load_sample

from . import ROOT, SITE
from .tools import call

_PYODIDE = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
]
_PLATFORM = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]

SAMPLES = ["flower", "astronaut", "cat", "coffee", "rocket", "brick", "temple"]
"""The samples that may be republished. The daffodil belongs to the flowers, and so may not."""


def write_runtime(out: Path, work: Path) -> dict[str, Any]:
    """Write Python's files, and return their paths as ``scripts/boot.js`` expects them.

    A file's name changes whenever its contents do, so a browser may keep it for good.
    """
    package = SITE / "node_modules" / "pyodide"
    version = json.loads((package / "package.json").read_text("utf-8"))["version"]
    pyodide = f"runtime/pyodide-{version}"
    (out / pyodide).mkdir(parents=True)
    for name in _PYODIDE:
        shutil.copy(package / name, out / pyodide)
    archives = {"numpy.zip": _numpy(work), "hogcourse.zip": _course()}
    samples = {name: {"pixels.npy": _pixels(name)} for name in SAMPLES}
    paths = [_write_zip(out, name, files) for name, files in archives.items()]
    fetched = [*paths, *(f"{pyodide}/{name}" for name in _PYODIDE if not name.endswith(".mjs"))]
    return {
        "pyodide": pyodide,
        "archives": paths,
        "bytes": sum((out / path).stat().st_size for path in fetched),
        "samples": {name: _write_zip(out, f"{name}.npz", files) for name, files in samples.items()},
    }


def write_assets(out: Path, runtime: Mapping[str, Any]) -> str:
    """Bundle the scripts and the styles, and return a digest that stands for their version."""
    assets = out / "assets"
    bundle = ["--no", "--", "esbuild", "--bundle", "--minify", "--log-level=warning"]
    bundle += [f"--outdir={assets}", "--entry-names=[name]", "--legal-comments=eof"]
    modules = ["scripts/page.js", "scripts/worker.js", "--format=esm", "--splitting"]
    call("npx", *bundle, *modules, f"--define:RUNTIME={json.dumps(runtime)}")
    # Every browser that can run Pyodide reads the first of the fonts' three formats.
    fonts = ["--loader:.woff2=file", "--external:*.woff", "--external:*.ttf"]
    call("npx", *bundle, "scripts/theme.js", "styles/site.css", *fonts)
    shutil.copy(SITE / "styles" / "icon.svg", assets)
    return digest(b"".join(path.read_bytes() for path in sorted(assets.iterdir())))


def digest(content: bytes) -> str:
    """A short name for some bytes."""
    return hashlib.sha256(content).hexdigest()[:12]


def _numpy(work: Path) -> dict[str, bytes]:
    """NumPy's WebAssembly wheel, checked by digest, without its tests and its tools for C."""
    pins = SITE / "wheels.txt"
    folder = work / f"wheels-{digest(pins.read_bytes())}"
    download = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    download += ["--require-hashes", "--only-binary=:all:", *_PLATFORM, f"--dest={folder}"]
    # With the wheel at hand, pip only checks its digest, and needs no network.
    at_hand = ["--no-index", f"--find-links={folder}"] if any(folder.glob("*.whl")) else []
    subprocess.run([*download, *at_hand, f"--requirement={pins}"], check=True)
    with zipfile.ZipFile(next(folder.glob("numpy-*.whl"))) as wheel:
        return {
            name: wheel.read(name)
            for name in wheel.namelist()
            if not {"tests", "f2py", "include"} & set(name.split("/"))
            and not name.endswith((".pyi", ".a", "/"))
        }


def _course() -> dict[str, bytes]:
    """The package's code and its face detector, and the code that runs cells in the browser."""
    patterns = {
        "hogcourse/**/*.py": ROOT,
        "hogcourse/exercises/_engine/*.js": ROOT,
        "hogcourse/pretrained/faces.npz": ROOT,
        "in_browser/*.py": SITE,
    }
    return {
        path.relative_to(home).as_posix(): path.read_bytes()
        for pattern, home in patterns.items()
        for path in home.glob(pattern)
    }


def _pixels(sample: str) -> bytes:
    """A sample as an array, because two JPEG decoders need not give the same numbers."""
    buffer = io.BytesIO()
    np.save(buffer, load_sample(sample))
    return buffer.getvalue()


def _write_zip(out: Path, name: str, files: Mapping[str, bytes]) -> str:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for member in sorted(files):  # a ZipInfo has a fixed date, so the bytes are repeatable
            archive.writestr(zipfile.ZipInfo(member), files[member], zipfile.ZIP_DEFLATED)
    path = f"runtime/{digest(buffer.getvalue())}-{name}"
    (out / path).write_bytes(buffer.getvalue())
    return path
