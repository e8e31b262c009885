"""The code beside the assignments' sources, which is not part of the package."""

import runpy
from functools import cache

from hogcourse._support.storage import notebooks_folder

SOURCES = notebooks_folder() / "assignments"
_variants = runpy.run_path(str(SOURCES / "variants.py"))
fill_in = _variants["fill_in"]


@cache
def variant_of(name, seed):
    """The notebook and the rules of one course's version of an assignment."""
    return _variants["make_variant"](SOURCES / name / f"{name}.ipynb", seed)
