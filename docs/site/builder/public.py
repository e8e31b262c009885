"""Which of the package's names are public: those that the lessons or the manual use."""

import re
from collections.abc import Iterator
from typing import Any

import nbformat

import hogcourse

from . import ROOT

_IMPORT = re.compile(r"from (hogcourse[\w.]*) import (\([^)]*\)|.*)")


def public_paths(package: Any) -> set[str]:
    """The dotted paths of the functions, classes and methods in use, in griffe's `package`."""
    lessons = [
        cell.source
        for path in ROOT.glob("notebooks/*.ipynb")
        for cell in nbformat.read(path, as_version=4).cells
    ]
    # The page for developers names the package's insides, and promises nothing about them.
    pages = [path for path in ROOT.glob("docs/*.md") if path.stem != "developing"]
    manual = [path.read_text("utf-8") for path in [ROOT / "README.md", *pages]]
    text = "\n".join([*lessons, *manual])

    paths = {package[name].final_target.path for name in hogcourse.__all__}
    paths |= {each.path for each in _defined(package["reference"])}  # the lessons show these whole
    for module, names in _IMPORT.findall(text):
        paths |= {f"{module}.{name}" for name in re.findall(r"\w+", names)}
    for page in manual:
        # The manual also names a function in its prose or tables, on a page that names its module.
        words = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", page))))
        paths |= {each.path for each in _defined(package) if {each.name, each.parent.name} <= words}

    attributes = set(re.findall(r"[.`](\w+)", text))
    for each in _defined(package):
        if each.is_class and each.path in paths:
            paths |= {f"{each.path}.{name}" for name in attributes.intersection(each.members)}
    return paths


def _defined(module: Any) -> Iterator[Any]:
    """The functions and classes of a module, and of all the modules inside it."""
    for member in module.members.values():
        if member.is_alias:
            continue
        if member.is_module:
            yield from _defined(member)
        elif not member.is_attribute:
            yield member
