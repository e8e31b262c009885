"""A detector for any object, learned from photos with boxes. Start with ``detector.py``."""
