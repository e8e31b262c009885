"""Machine learning at its plainest, for a handful of points. Every module needs NumPy alone.

The lessons meet them in this order: ``trees``, ``svm``, ``curves``, ``clusters``, ``mixtures``.
"""
