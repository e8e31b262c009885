"""The Python that runs a lesson's cells inside the reader's browser. It needs NumPy alone."""
