"""The course in three short files. Read ``hog``, then ``flowers``, then ``faces``."""

from importlib import import_module
from types import ModuleType

from .hog import hog_with_loops as hog_with_loops


def __getattr__(name: str) -> ModuleType:
    # These two load on first use, because they need more than NumPy.
    if name in ("flowers", "faces"):
        return import_module(f".{name}", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
