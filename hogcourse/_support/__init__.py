"""Plumbing that teaches nothing about vision, and that a learner can skip.

``batches``, ``progress``, ``caching`` and ``fingerprints`` run slow work and remember it.
``storage``, ``decoding``, ``weights`` and ``report`` read and write files. ``syllabus``,
``workspace`` and ``kernel_startup`` serve ``hogcourse lab``.
"""
