"""Hot loops compiled by Numba. Tests hold each one equal to its readable step.

Other modules import these inside the function that calls them, so Numba loads on first use. A
browser has no Numba, and there the readable steps do the work.
Read ``jit`` first, and then ``blocks``. ``cells`` chooses between ``rows`` and ``eight_bit``.
"""
