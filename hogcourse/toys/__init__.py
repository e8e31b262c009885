"""Machine learning at its plainest, for a handful of points. Every module needs NumPy alone."""
