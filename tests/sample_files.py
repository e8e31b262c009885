"""The sample pictures as files, for tests of commands."""

import functools
import tempfile
from pathlib import Path

from PIL import Image

from hogcourse.datasets.samples import load_sample

_FOLDER = tempfile.TemporaryDirectory(prefix="hogcourse-samples-")


@functools.cache
def sample_path(name):
    suffix = ".jpg" if name in ("flower", "rocket", "temple") else ".png"
    path = Path(_FOLDER.name, name + suffix)
    Image.fromarray(load_sample(name)).save(path, quality=95, compress_level=1)
    return path
