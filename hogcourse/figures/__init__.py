"""Every figure of the course, written to a folder with captions and a manifest.

``catalogue`` names them. The ``of_`` modules turn ``inputs`` into a ``Drawing`` each, and
``writing`` saves those through ``files`` and lists them in ``index``.
"""
