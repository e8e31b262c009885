"""Which libraries this Python has. The course's web site runs on NumPy alone."""

import functools
from importlib import import_module


@functools.cache
def is_installed(module: str) -> bool:
    """Whether `module` can be imported."""
    try:
        import_module(module)
    except ImportError:
        return False
    return True
