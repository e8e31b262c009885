"""Hot loops compiled by Numba. Tests hold each one equal to its readable step.

Other modules import these inside the function that calls them, so Numba loads on first use.
Read ``jit`` first, and then ``blocks``. ``cells`` chooses between ``rows`` and ``eight_bit``.
"""

from .._support.libraries import is_installed


def is_available() -> bool:
    """Whether Numba is there to compile with. In a browser it is not, and NumPy does the work."""
    return is_installed("numba")
