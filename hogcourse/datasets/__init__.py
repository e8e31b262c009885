"""Sample pictures, the real data sets, practice sets and your own folders.

``samples`` needs no download. ``catalogue`` lists the real sets, ``download`` fetches them, and
``flowers``, ``faces``, ``pedestrians`` and ``blood_cells`` read them; the ``practice_`` modules
stand in for those. For your own pictures, start with ``folder`` or, if they have boxes, ``labels``.
``copies`` finds the related ones among them, by their ``sketches``, for ``splitting`` to use.
"""
