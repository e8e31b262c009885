"""One module for each step of a descriptor, as pure functions on arrays.

Read the steps in order: ``preprocessing``, ``gradients``, ``orientation``, ``cells``, ``blocks``.
``pipeline`` runs them in a row, and ``descriptor`` is the fast ``hog``. Then come the variants
(``uoctti``, ``dalal_triggs``, ``dense`` with ``poses``), ``color`` and ``texture``, and the ways to
look at a descriptor (``glyphs``, ``similarity``, ``inversion``).
"""
